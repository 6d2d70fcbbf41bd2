# An application bug that no sleep shows. Explore it, with any profile.
qpsim: 1
name: The client frees its send buffer after some other work, without waiting for the completion
transport: [iwarp, roce]
hosts:
  server:
    steps:
      - recv: {size: 64}
      - accept
      - expect_recv_wc: {data: hello}
  client:
    steps:
      - reg_mr: {name: buf, size: 5, data: hello}
      - connect: {to: server}
      - send: {local: buf, size: 5}
      - listen: {name: control, port: 7000}
      - listen: {name: status, port: 7001}
      - listen: {name: debug, port: 7002}
      - dereg_mr: {name: buf}
