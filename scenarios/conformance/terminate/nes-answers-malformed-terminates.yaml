qpsim: 1
name: nes answers a malformed Terminate with one that names the first failing check
covers: [1/0/00]
hosts:
  server:
    profile: nes
    steps:
      - listen
      - repeat:
          times: 3
          steps:
            - create_qp: {name: "qp${i}"}
            - accept: {qp: "qp${i}"}
            - expect_async: {event: QP_FATAL}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: terminate, last: false, ddp_version: 2}
      - expect_packet: {op: terminate, cause: 1/0/00}
      - tcp_close
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: terminate, ddp_version: 2, qn: 0}
      - expect_packet: {op: terminate, cause: 1/2/06}
      - tcp_close
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: terminate, qn: 0, msn: 2}
      - expect_packet: {op: terminate, cause: 1/2/01}
      - tcp_close
