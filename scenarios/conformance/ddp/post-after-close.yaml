qpsim: 1
name: A graceful close sends what was posted before it, and refuses what comes after
covers: [DDP-18, VB-64]
hosts:
  server:
    steps:
      - listen
      - recv: {size: 64KiB}
      - accept
      - expect_recv_wc: {pattern: 40KiB}
      - expect_cm: {event: DISCONNECTED, status: 0}
  client:
    steps:
      - connect: {to: server}
      - send: {size: 40KiB}
      - disconnect
      - send: {data: late, errno: EINVAL}
      - expect_qp: {state: SQD}
      - expect_send_wc
      - expect_cm: {event: DISCONNECTED, status: 0}
