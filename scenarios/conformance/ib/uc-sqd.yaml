qpsim: 1
name: SQD lets a UC message that has begun go out whole
transport: [roce, ib]
covers: [QP-5]
dma_delay: 0 # it counts on when a Send begins
hosts:
  client:
    steps:
      - create_qp: {type: uc}
      - pair: {with: server.qp, path_mtu: 256}
      - send: {size: 16KiB}
      - send: {data: held}
      - sleep: 100ns
      - modify_qp: {state: SQD, en_sqd_async_notify: true}
      - expect_async: SQ_DRAINED
      - expect_send_wc: {wr_id: 1, within: 1ns}
      - expect_quiet: {for: 1ms}
      - modify_qp: RTS
      - expect_send_wc: {wr_id: 2}
  server:
    steps:
      - create_qp: {type: uc}
      - recv: {size: 16KiB, count: 2}
      - pair: {with: client.qp, path_mtu: 256}
      - expect_recv_wc: {pattern: 16KiB}
      - expect_quiet: {for: 900us}
      - expect_recv_wc: {data: held}
