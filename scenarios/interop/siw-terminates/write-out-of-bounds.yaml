# Start this, and then on Linux: rping -c -a 192.0.2.1 -p 7174 -C 1 -S 32
qpsim: 1
name: siw's Terminate for a Write out of bounds
hosts:
  peer:
    raw: true
    address: 192.0.2.1
    steps:
      - tcp_listen: {port: 7174}
      - tcp_accept
      - expect_packet: mpa_request
      - emit: {op: mpa_reply, crc: true}
      - expect_packet: {op: send, payload: "${?address:16} ${?key:8} 00000020"}
      - emit: {op: write, remote: "${address}", stag: "${key}", size: 33}
      - expect_packet: {op: terminate, payload: "11010300 0021 c140 ${key:8} ${address:16}"}
      - expect_packet: {op: [fin, rst]}
      - tcp_close
