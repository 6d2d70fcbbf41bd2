qpsim: 1
name: Private data has 56 bytes on connect, 196 on accept and 148 on reject, and arrives padded
covers: [VB-57]
transport: [roce, ib]
hosts:
  server:
    steps:
      - expect_cm: {event: CONNECT_REQUEST, private_data: "hi\0\0\0", private_size: 56}
      - reject: {private_size: 149, errno: EINVAL}
      - reject: {private_size: 148}
      - accept: {private_size: 197, errno: EINVAL}
      - accept: {private_size: 196}
  client:
    steps:
      - create_qp: {name: b}
      - connect: {to: server, private_size: 57, errno: EINVAL}
      - connect: {to: server, private_data: hi, expect: {event: REJECTED, private_size: 148}}
      - connect: {qp: b, to: server, private_size: 56, expect: {event: ESTABLISHED, private_size: 196}}
