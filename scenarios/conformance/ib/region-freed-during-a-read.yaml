qpsim: 1
name: A Read whose region goes away in mid-response ends with an access error
transport: [roce, ib]
covers: [RSP-8, RSP-2]
link: {rate: 1Gbit}
hosts:
  client:
    steps:
      - pair: {with: server.qp, path_mtu: 256}
      - read: {remote: server.buf, size: 64KiB}
      - send
      - expect_send_wc: REM_ACCESS_ERR
      - expect_send_wc: WR_FLUSH_ERR
  server:
    steps:
      - reg_mr: {name: buf, size: 64KiB, access: [remote_read]}
      - recv
      - pair: {with: client.qp, path_mtu: 256}
      - sleep: 100us
      - dereg_mr: {name: buf}
      - expect_async: QP_ACCESS_ERR
      - expect_qp: ERR
expect:
  wire:
    - {op: read_response}
    - {op: nak, syndrome: 0x62}
    - {op: read_response, last: true, count: 0}
    - {op: ack, count: 0}
