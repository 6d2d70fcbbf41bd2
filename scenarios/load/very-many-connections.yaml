qpsim: 1
name: A thousand clients hold a quarter of a million connections to one server
transport: [iwarp, roce]
hosts:
  server:
    device: {tids: {hwtids: 262144}}
    steps:
      - create_cq: {name: inbox, depth: 262144}
      - listen: {backlog: 1024}
      - repeat:
          times: 250000
          steps:
            - create_qp: {name: "q${i}", recv_cq: inbox}
            - recv: {qp: "q${i}", size: 64}
            - accept: {qp: "q${i}"}
      - expect_recv_wc: {cq: inbox, data: hello, count: 250000}
  client:
    replicas: 1000
    steps:
      - repeat:
          times: 250
          steps:
            - create_qp: {name: "q${i}"}
            - connect: {qp: "q${i}", to: server}
            - send: {qp: "q${i}", data: hello}
            - expect_send_wc: {qp: "q${i}"}
