qpsim: 1
name: A peer in ERR, RESET or INIT does not answer, so the retries run out
covers: [VB-6]
transport: [roce, ib]
hosts:
  server:
    steps:
      - create_qp: {name: b}
      - create_qp: {name: c}
      - pair: client.qp
      - pair: {qp: b, with: client.b}
      - pair: {qp: c, with: client.c}
      - modify_qp: {state: ERR}
      - modify_qp: {qp: b, state: RESET}
      - modify_qp: {qp: c, state: RESET}
      - modify_qp: {qp: c, state: INIT, port_num: 1, pkey_index: 0, qp_access_flags: [remote_write]}
      - signal: moved
  client:
    steps:
      - create_qp: {name: b}
      - create_qp: {name: c}
      - pair: server.qp
      - pair: {qp: b, with: server.b}
      - pair: {qp: c, with: server.c}
      - await: moved
      - write: {rkey: 0x100}
      - write: {qp: b, rkey: 0x100}
      - write: {qp: c, rkey: 0x100}
      - expect_send_wc: {status: RETRY_EXC_ERR, count: 3}
expect:
  wire:
    - {from: server, count: 0}
