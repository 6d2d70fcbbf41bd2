qpsim: 1
name: A GID's index gives a datagram a GRH on InfiniBand too, and a pair of QPs their path
transport: [roce, ib]
hosts:
  server:
    steps:
      - create_qp: {name: ud, type: ud}
      - recv: {qp: ud, count: 2}
      - recv
      - pair: {qp: ud}
      - pair: {with: client.qp, gid_index: 0}
      - expect_recv_wc: {qp: ud, data: plain, grh: false, only: ib}
      - expect_recv_wc: {qp: ud, data: plain, grh: true, only: roce}
      - expect_recv_wc: {qp: ud, data: global, grh: true}
      - expect_recv_wc: {qp: qp, data: reliable}
  client:
    steps:
      - create_qp: {name: ud, type: ud}
      - pair: {qp: ud, with: server.ud}
      - pair: {with: server.qp, gid_index: 0}
      - send: {qp: ud, data: plain}
      - send: {qp: ud, data: global, gid_index: 0}
      - send: {qp: ud, data: none, gid_index: 3, errno: EINVAL}
      - send: {data: reliable}
