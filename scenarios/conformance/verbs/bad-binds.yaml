qpsim: 1
name: A window binds only inside a region of its domain that allows it, and only once
covers: [VB-36]
transport: [iwarp, roce, ib]
hosts:
  host:
    steps:
      - alloc_pd: {name: other}
      - reg_mr: {name: buf, size: 64, access: [local_write, mw_bind]}
      - reg_mr: {name: plain, size: 64}
      - reg_mr: {name: foreign, size: 64, pd: other, access: [local_write, mw_bind]}
      - alloc_mw: {name: window}
      - bind_mw: {name: window, local: buf+1, size: 64, errno: EINVAL}
      - bind_mw: {name: window, local: plain, errno: EINVAL}
      - bind_mw: {name: window, local: foreign, errno: EINVAL}
      - bind_mw: {name: window, local: buf, size: 0, errno: EINVAL}
      - bind_mw: {name: window, local: buf}
      - bind_mw: {name: window, local: buf, errno: EINVAL}
