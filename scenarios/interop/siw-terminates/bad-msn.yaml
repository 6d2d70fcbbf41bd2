# Start this, and then on Linux: rping -c -a 192.0.2.1 -p 7174 -C 1 -S 32
qpsim: 1
name: siw's Terminate for MSN 5 where 1 is due
hosts:
  peer:
    raw: true
    address: 192.0.2.1
    steps:
      - tcp_listen: {port: 7174}
      - tcp_accept
      - expect_packet: mpa_request
      - emit: {op: mpa_reply, crc: true}
      - expect_packet: {op: send, size: 16}
      - emit: {op: send, size: 16, msn: 5}
      - expect_packet: {op: terminate, payload: "21030300 0010 4143 00000000 00000000 00000005 00000000"}
      - expect_packet: {op: [fin, rst]}
      - tcp_close
