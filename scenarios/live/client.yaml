# Start server.yaml with --live, and then this.
qpsim: 1
name: Writes into the region of a real peer
hosts:
  client:
    address: 127.0.0.1
    steps:
      - connect:
          to: 127.0.0.2
          port: 7471
          expect: {event: ESTABLISHED, private_hex: "${?address:16} ${?key:8}"}
      - write: {remote: "${address}", rkey: "${key}", size: 64KiB}
      - send: {data: written}
      - expect_send_wc: {count: 2}
      - disconnect
