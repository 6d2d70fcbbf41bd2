qpsim: 1
name: A connect carries at most 56 bytes of private data, and an accept 196
transport: [roce, ib]
covers: [CM-4]
hosts:
  client:
    steps:
      - connect: {to: server, private_size: 57, errno: EINVAL}
      - connect: {to: server, private_size: 56, expect: {event: ESTABLISHED, private_size: 196}}
  server:
    steps:
      - listen
      - expect_cm: {event: CONNECT_REQUEST, private_size: 56}
      - accept: {private_size: 197, errno: EINVAL}
      - accept: {private_size: 196}
expect:
  wire:
    - {op: cm_req, count: 1}
    - {op: cm_rep, count: 1}
