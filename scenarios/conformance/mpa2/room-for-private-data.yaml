qpsim: 1
name: The depths leave the application 508 bytes of private data
covers: [MPA2-1, MPA-4]
hosts:
  server:
    steps:
      - listen
      - expect_cm: {event: CONNECT_REQUEST, private_size: 508}
      - accept: {private_size: 509, errno: EINVAL}
      - accept: {private_size: 508}
  client:
    device: {mpa: {revision: 2}}
    steps:
      - connect: {to: server, private_size: 509, errno: EINVAL}
      - connect: {to: server, private_size: 508, expect: {event: ESTABLISHED, private_size: 508}}
