qpsim: 1
name: A UD QP that connects learns the QP behind a port, and sends to it
transport: [roce, ib]
hosts:
  server:
    steps:
      - create_qp: {name: spare}
      - create_qp: {type: ud}
      - recv
      - listen: {port_space: udp}
      - expect_cm: {event: CONNECT_REQUEST, private_data: who}
      - accept: {private_data: me}
      - expect_recv_wc: {data: hello}
  client:
    steps:
      - create_qp: {type: ud}
      - connect: {to: server, private_data: who, expect: {event: ESTABLISHED, private_data: me}}
      - send: {data: hello}
      - expect_send_wc
expect:
  wire:
    - {from: client, op: cm_sidr_req}
    - {from: server, op: cm_sidr_rep}
    - {op: cm_req, count: 0}
