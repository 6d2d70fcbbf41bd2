qpsim: 1
name: Reserved flags and R in a Request are ignored, and are not echoed
covers: [MPA-5]
hosts:
  server:
    steps:
      - listen
      - recv: {size: 64}
      - accept
      - expect_recv_wc: {data: hello}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {hex: "4d504120494420526571204672616d65 7f 01 0000"} # every flag but M
      - expect_packet: {op: mpa_reply, reject: false, enhanced: false, revision: 1, size: 0}
      - emit: {op: send, data: hello}
