qpsim: 1
name: A responder that is busy sending frees a Read's slot as soon as its response has left
covers: [VB-55]
transport: [roce, ib]
link: {rate: 10Gbit}
hosts:
  server:
    steps:
      - reg_mr: {name: buf, data: hello, access: [remote_read]}
      - expect_cm: {event: CONNECT_REQUEST, ird: 1, ord: 8}
      - accept: {ird: 1}
      - write: {remote: client.buf, size: 512KiB}
      - expect_send_wc
  client:
    steps:
      - reg_mr: {name: buf, size: 512KiB, access: [local_write, remote_write]}
      - connect: {to: server, ord: 1, expect: {event: ESTABLISHED, ird: 8, ord: 1}}
      - read: {remote: server.buf, size: 5, count: 3}
      - expect_send_wc: {data: hello, count: 3}
