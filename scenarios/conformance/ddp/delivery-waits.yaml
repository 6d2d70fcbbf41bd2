qpsim: 1
name: A message that is placed early is delivered only after the last segment of the one before
covers: [DDP-9, DDP-10]
hosts:
  server:
    steps:
      - listen
      - recv: {size: 64, count: 3}
      - accept
      - expect_quiet: {for: 1ms}
      - signal: waited
      - expect_recv_wc: {wr_id: 1, data: first}
      - expect_recv_wc: {wr_id: 2, data: second}
      - expect_quiet: {for: 1ms}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: send, msn: 1, data: fir, last: false}
      - emit: {op: send, msn: 2, data: second}
      - await: waited
      - emit: {op: send, msn: 1, mo: 3, data: st}
