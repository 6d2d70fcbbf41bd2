qpsim: 1
name: A graceful close flushes both QPs and leaves them idle, to be connected again
covers: [VB-64]
hosts:
  server:
    profile: cxgb3-t3b
    steps:
      - listen
      - recv: {size: 64}
      - accept
      - expect_recv_wc: {status: WR_FLUSH_ERR}
      - expect_cm: {qp: qp, event: DISCONNECTED, status: 0}
      - expect_qp: {state: INIT}
      - recv: {size: 64}
      - accept
      - expect_recv_wc: {data: again}
  client:
    profile: cxgb3-t3b
    steps:
      - recv: {size: 64}
      - connect: {to: server}
      - disconnect
      - expect_recv_wc: {status: WR_FLUSH_ERR}
      - expect_cm: {event: DISCONNECTED, status: 0}
      - expect_qp: {state: INIT}
      - connect: {to: server}
      - send: {data: again}
expect:
  wire:
    - {from: client, op: fin}
    - {from: server, op: fin}
    - {op: send, msn: 1}
  cpl:
    - {message: TID_RELEASE, count: 2}
