# Start this, and then on Linux: rping -c -a 192.0.2.1 -p 7174 -C 1 -S 32
qpsim: 1
name: siw's Terminate for an untagged segment of DDP version 2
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
      - emit: {op: send, size: 16, ddp_version: 2}
      - expect_packet: {op: terminate, payload: "21060000"}
      - expect_packet: {op: [fin, rst]}
      - tcp_close
