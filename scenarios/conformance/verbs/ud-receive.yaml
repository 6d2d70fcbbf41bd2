qpsim: 1
name: A datagram starts at byte 40 of its receive, whether or not a GRH came with it
covers: [VB-49]
transport: [roce, ib]
hosts:
  server:
    steps:
      - create_qp: {type: ud}
      - reg_mr: {name: buf, size: 45}
      - recv: {local: buf}
      - pair: client.qp
      - expect_recv_wc: {byte_len: 45, grh: true, only: roce}
      - expect_recv_wc: {byte_len: 45, grh: false, only: ib}
      - expect_memory: {local: buf+20, hex: "45", only: roce}
      - expect_memory: {local: buf+40, data: hello}
  client:
    steps:
      - create_qp: {type: ud}
      - pair: server.qp
      - send: {data: hello}
