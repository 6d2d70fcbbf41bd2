qpsim: 1
name: MPA carries up to 512 bytes of private data each way
covers: [VB-63]
hosts:
  server:
    steps:
      - expect_cm: {event: CONNECT_REQUEST, private_size: 512}
      - reject: {private_size: 513, errno: EINVAL}
      - accept: {private_size: 513, errno: EINVAL}
      - accept: {private_size: 512}
  client:
    steps:
      - connect: {to: server, private_size: 513, errno: EINVAL}
      - connect: {to: server, private_size: 512, expect: {event: ESTABLISHED, private_size: 512}}
