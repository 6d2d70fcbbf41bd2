qpsim: 1
name: A Write may end at the region's end, but one past it is refused with all that follows
covers: [DDP-16, DDP-17, 1/1/01]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 16, access: [local_write, remote_write]}
      - listen
      - recv: {size: 64}
      - accept
      - expect_async: {event: QP_ACCESS_ERR}
      - expect_recv_wc: {status: WR_FLUSH_ERR}
      - expect_memory: {local: buf, hex: "00000000 00000000 00000000 676f6f64"}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: write, remote: server.buf+12, data: good}
      - emit: {op: write, remote: server.buf+13, data: over}
      - emit: {op: write, remote: server.buf, data: late}
      - emit: {op: send, qn: 9} # a second fault draws no second Terminate
      - expect_packet: {op: terminate, cause: 1/1/01, hdrct: MD}
      - expect_packet: {op: fin}
      - tcp_close
