qpsim: 1
name: A datagram lands 40 bytes into its receive, which must have room for both
transport: [roce, ib]
covers: [UNR-4]
hosts:
  client:
    steps:
      - create_qp: {type: ud}
      - pair: {with: server.qp}
      - send: {data: sixsix}
      - send: {data: hello}
  server:
    steps:
      - create_qp: {type: ud}
      - reg_mr: {name: buf, size: 45}
      - recv: {local: buf}
      - pair: {with: client.qp}
      - expect_recv_wc: {byte_len: 45, grh: true, only: roce}
      - expect_recv_wc: {byte_len: 45, grh: false, only: ib}
      - expect_memory: {local: buf+40, data: hello}
      # The IPv4 header is in the second half.
      - expect_memory: {local: buf+20, hex: "45", only: roce}
      - expect_memory: {local: buf+32, hex: "0a000001 0a000002", only: roce}
