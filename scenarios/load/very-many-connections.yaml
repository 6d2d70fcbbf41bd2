qpsim: 1
name: A thousand clients hold a hundred thousand connections to one server
transport: [iwarp, roce]
hosts:
  server:
    device: {tids: {hwtids: 131072}}
    steps:
      - create_cq: {name: inbox, depth: 131072}
      - listen: {backlog: 1024}
      - repeat:
          times: 100000
          steps:
            - create_qp: {name: "q${i}", recv_cq: inbox}
            - recv: {qp: "q${i}", size: 64}
            - accept: {qp: "q${i}"}
      - expect_recv_wc: {cq: inbox, data: hello, count: 100000}
  client:
    replicas: 1000
    steps:
      - repeat:
          times: 100
          steps:
            - create_qp: {name: "q${i}"}
            - connect: {qp: "q${i}", to: server}
            - send: {qp: "q${i}", data: hello}
            - expect_send_wc: {qp: "q${i}"}
