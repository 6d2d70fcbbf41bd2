qpsim: 1
name: A bind that is posted in ERR is flushed, and binds nothing
covers: [VB-3]
transport: [roce, ib]
hosts:
  host:
    steps:
      - reg_mr: {name: buf, size: 64, access: [local_write, mw_bind]}
      - alloc_mw: {name: window, type: 1}
      - modify_qp: {state: ERR}
      - bind_mw: {name: window, local: buf, signaled: true}
      - expect_send_wc: {status: WR_FLUSH_ERR}
      - dereg_mr: {name: buf} # EBUSY under a window
