qpsim: 1
name: A datagram over the MTU, a Read, a Write or an atomic takes a UD QP to SQE
covers: [VB-51]
transport: [roce, ib]
hosts:
  server:
    steps:
      - create_qp: {type: ud}
      - pair
  client:
    steps:
      - create_qp: {type: ud}
      - pair: server.qp
      - send: {size: 1025, only: roce}
      - send: {size: 4097, only: ib}
      - expect_send_wc: {status: LOC_LEN_ERR}
      - modify_qp: {cur_qp_state: SQE, state: RTS}
      - read: {rkey: 0x100, size: 8}
      - expect_send_wc: {status: LOC_QP_OP_ERR}
      - modify_qp: {cur_qp_state: SQE, state: RTS}
      - write: {rkey: 0x100, size: 8}
      - expect_send_wc: {status: LOC_QP_OP_ERR}
      - modify_qp: {cur_qp_state: SQE, state: RTS}
      - fetch_add: {rkey: 0x100, add: 1}
      - expect_send_wc: {status: LOC_QP_OP_ERR}
      - expect_qp: {state: SQE}
expect:
  wire:
    - {from: client, count: 0}
