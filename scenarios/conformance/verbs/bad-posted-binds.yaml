qpsim: 1
name: A posted bind that is not allowed completes with MW_BIND_ERR
covers: [VB-36]
transport: [roce, ib]
hosts:
  server:
    steps:
      - create_qp: {type: uc}
      - pair: client.qp
  client:
    steps:
      - alloc_pd: {name: other}
      - reg_mr: {name: buf, size: 64, access: [local_write, mw_bind]}
      - reg_mr: {name: plain, size: 64}
      - reg_mr: {name: foreign, size: 64, pd: other, access: [local_write, mw_bind]}
      - alloc_mw: {name: window}
      - create_qp: {type: uc} # which can go back to RTS after each error
      - pair: server.qp
      - bind_mw: {name: window, local: buf+1, size: 64}
      - expect_send_wc: {status: MW_BIND_ERR}
      - modify_qp: {state: RTS}
      - bind_mw: {name: window, local: plain}
      - expect_send_wc: {status: MW_BIND_ERR}
      - modify_qp: {state: RTS}
      - bind_mw: {name: window, local: foreign}
      - expect_send_wc: {status: MW_BIND_ERR}
      - modify_qp: {state: RTS}
      - bind_mw: {name: window, local: buf, size: 0}
      - expect_send_wc: {status: MW_BIND_ERR}
      - modify_qp: {state: RTS}
      - bind_mw: {name: window, local: buf, signaled: true}
      - bind_mw: {name: window, local: buf}
      - expect_send_wc: {opcode: BIND_MW}
      - expect_send_wc: {status: MW_BIND_ERR}
