qpsim: 1
name: A message of 2^32 bytes fails locally, and none of it is sent
covers: [DDP-6]
hosts:
  server:
    steps:
      - listen
      - accept
      - expect_qp: {terminate_received: 0/0/00}
  client:
    steps:
      - connect: {to: server}
      - send: {size: 4GiB}
      - expect_send_wc: {status: LOC_LEN_ERR}
expect:
  wire:
    - {op: send, count: 0}
