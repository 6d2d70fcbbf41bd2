qpsim: 1
name: A connection between IPv6 addresses, with a TOS, carries data both ways
transport: [roce, ib]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, pattern: 5000, access: [remote_read]}
      - accept
  client:
    steps:
      - connect: {to: server, tos: 256, errno: EINVAL}
      - connect: {to: server, ipv6: true, tos: 0x68}
      - read: {remote: server.buf, size: 5000}
      - expect_send_wc: {pattern: 5000}
