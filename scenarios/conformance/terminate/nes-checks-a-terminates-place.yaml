qpsim: 1
name: nes checks a Terminate's MSN, then its MO, then its RDMAP version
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
      - emit: {op: terminate, msn: 2, mo: 4}
      - expect_packet: {op: terminate, cause: 1/2/03}
      - tcp_close
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: terminate, mo: 4, rdmap_version: 2}
      - expect_packet: {op: terminate, cause: 1/2/04}
      - tcp_close
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {op: terminate, rdmap_version: 2}
      - expect_packet: {op: terminate, cause: 0/2/05}
      - tcp_close
