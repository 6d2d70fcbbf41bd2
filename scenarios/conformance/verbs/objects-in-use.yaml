qpsim: 1
name: A PD, a CQ or an SRQ cannot be destroyed while something uses it
covers: [VB-14]
transport: [iwarp, roce, ib]
hosts:
  host:
    steps:
      - alloc_pd: {name: domain}
      - create_cq: {name: cq}
      - create_srq: {name: shared, pd: domain}
      - create_qp: {name: user, pd: domain, send_cq: cq, srq: shared}
      - reg_mr: {name: buf, size: 8, pd: domain}
      - destroy_cq: {name: cq, errno: EBUSY}
      - destroy_srq: {name: shared, errno: EBUSY}
      - destroy_qp: {name: user}
      - destroy_cq: {name: cq}
      - dealloc_pd: {name: domain, errno: EBUSY}
      - destroy_srq: {name: shared}
      - dealloc_pd: {name: domain, errno: EBUSY}
      - dereg_mr: {name: buf}
      - dealloc_pd: {name: domain}
