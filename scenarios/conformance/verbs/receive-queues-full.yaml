qpsim: 1
name: A full receive queue or SRQ refuses a post, and so does too long an SGE list
covers: [VB-8]
transport: [iwarp, roce, ib]
hosts:
  host:
    device: {limits: {sge: 1}}
    steps:
      - reg_mr: {name: buf, size: 64}
      - create_qp: {recv_depth: 2}
      - recv: {sges: [{local: buf, size: 1}, {local: buf+1, size: 1}], errno: EINVAL}
      - recv: {size: 64, count: 2}
      - recv: {size: 64, errno: ENOMEM}
      - create_srq: {name: shared, depth: 1}
      - recv: {srq: shared, size: 64}
      - recv: {srq: shared, size: 64, errno: ENOMEM}
