qpsim: 1
name: A client sends the address and key of its text, and the server reads it, as rping does
transport: [iwarp, roce, ib]
hosts:
  server:
    steps:
      - recv: {size: 16}
      - accept
      # Each ${?name:digits} takes a value out of the message.
      - expect_recv_wc: {hex: "${?address:16} ${?key:8} ${?length:8}"}
      - read: {remote: "${address}", rkey: "${key}", size: "${length}"}
      - expect_send_wc: {data: hello}
      - write: {remote: "${address}+1", rkey: "${key}", data: ELL}
      - send: {data: "read ${length} bytes"}
  client:
    steps:
      - reg_mr: {name: text, data: hello, access: [local_write, remote_read, remote_write]}
      - recv
      - connect: server
      - send: {hex: "${text.address:16} ${text.rkey:8} 00000005"}
      - expect_recv_wc: {data: read 5 bytes}
      - expect_memory: {local: text, data: hELLo}
