qpsim: 1
name: A requester that keeps to the responder's IRD is never refused, though ACKs are lost
covers: [RDMAP-9]
faults:
  - drop: {from: client, op: tcp_ack, chance: 30%}
hosts:
  server:
    steps:
      - reg_mr: {name: buf, pattern: 8, access: [remote_read]}
      - listen
      - accept: {ird: 2}
  client:
    steps:
      - connect: {to: server, ord: 2}
      - read: {remote: server.buf, size: 8, count: 8}
      - expect_send_wc: {pattern: 8, count: 8}
