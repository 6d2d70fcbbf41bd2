qpsim: 1
name: One file gives one XRC domain, and it and its target QP last until their final close
covers: [VB-53]
transport: [roce, ib]
hosts:
  server:
    steps:
      - open_xrcd: {name: mine, file: shared, exclusive: true}
      - open_xrcd: {name: refused, file: shared, exclusive: true, errno: EEXIST}
      - open_xrcd: {name: yours, file: shared}
      - create_qp: {name: target, type: xrc_recv, xrcd: mine}
      - create_srq: {name: inbox, xrcd: yours}
      - recv: {srq: inbox, size: 64}
      - open_qp: {name: same, qp: target, xrcd: yours}
      - pair: {qp: target, with: client.qp}
      - destroy_qp: {name: target}
      - close_xrcd: {name: mine}
      - signal: closed once
      - expect_recv_wc: {srq: inbox, data: still there}
      - destroy_qp: {name: same}
      - destroy_srq: {name: inbox}
      - close_xrcd: {name: yours}
      - open_xrcd: {name: anew, file: shared, exclusive: true}
  client:
    steps:
      - create_qp: {type: xrc_send}
      - pair: server.target
      - await: closed once
      - send: {srq: server.inbox, data: still there}
