qpsim: 1
name: 512 bytes of private data pass each way, and the call refuses one more
covers: [MPA-4]
hosts:
  server:
    steps:
      - listen
      - expect_cm: {event: CONNECT_REQUEST, private_size: 512}
      - accept: {private_size: 513, errno: EINVAL}
      - accept: {private_size: 512}
  client:
    steps:
      - connect: {to: server, private_size: 513, errno: EINVAL}
      - connect: {to: server, private_size: 512, expect: {event: ESTABLISHED, private_size: 512}}
