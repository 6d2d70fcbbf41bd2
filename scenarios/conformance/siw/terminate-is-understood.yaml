qpsim: 1
name: A Terminate in siw's bit order is read as siw meant it
hosts:
  server:
    profile: siw
    steps:
      - recv: {size: 4}
      - accept
      - expect_recv_wc: LOC_LEN_ERR
      - expect_qp: {terminate_sent: 1/2/02}
  client:
    steps:
      - connect: server
      - send: {size: 5}
      - expect_qp: {terminate_received: 1/2/02}
expect:
  wire:
    - {op: terminate, cause: 1/2/02, hdrct: MD, payload: "21020300 0005 4143 00000000 00000000 00000001 00000000"}
