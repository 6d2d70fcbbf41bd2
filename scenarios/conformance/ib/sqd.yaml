qpsim: 1
name: SQD finishes the message under way, starts none, serves the peer, and then reports that it has drained
transport: [roce, ib]
covers: [QP-5, QP-2]
dma_delay: 0 # it counts on when a Send begins
hosts:
  client:
    steps:
      - recv
      - pair: {with: server.qp, path_mtu: 256}
      - send: {size: 16KiB}
      - sleep: 100ns
      - modify_qp: {state: SQD, en_sqd_async_notify: true}
      - send: {data: held}
      - expect_async: SQ_DRAINED
      - expect_send_wc: {wr_id: 1, within: 1ns}
      - signal: drained
      - expect_recv_wc: {data: served}
      - expect_quiet: {for: 1ms}
      - modify_qp: RTS
      - expect_send_wc: {wr_id: 2}
  server:
    steps:
      - recv: {size: 16KiB, count: 2}
      - pair: {with: client.qp, path_mtu: 256}
      - expect_recv_wc: {pattern: 16KiB}
      - await: drained
      - send: {data: served}
      - expect_recv_wc: {data: held}
expect:
  wire:
    - {from: server, data: served}
    - {from: client, data: held}
