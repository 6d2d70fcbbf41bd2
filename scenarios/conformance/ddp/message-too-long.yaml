qpsim: 1
name: A Send may fill its buffer, but one byte more fails the receive and places nothing beyond it
covers: [DDP-14, 1/2/05]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 32}
      - listen
      - recv: {size: 16}
      - recv: {local: buf, size: 16}
      - accept
      - expect_recv_wc: {pattern: 16}
      - expect_recv_wc: {status: LOC_LEN_ERR}
      - expect_async: {event: QP_FATAL}
      - expect_memory: {local: buf+16, zeros: 16}
  client:
    steps:
      - connect: {to: server}
      - send: {size: 16}
      - send: {size: 17}
expect:
  wire:
    - {op: terminate, payload: "1205C000 0023 4143 00000000 00000000 00000002 00000000"}
