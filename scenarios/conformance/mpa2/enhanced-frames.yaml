qpsim: 1
name: An enhanced Request gets an enhanced Reply, and its first four bytes are depths, not data
covers: [MPA2-1, MPA2-2, MPA2-8, VB-55]
hosts:
  server:
    steps:
      - listen
      - expect_cm: {event: CONNECT_REQUEST, private_data: hi, private_size: 2, ird: 3, ord: 5} # the peer's, swapped
      - accept: {ird: 4, ord: 2, private_data: yes}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {hex: "4d504120494420526571204672616d65 50 02 0006 0005 0003 6869"} # IRD 5, ORD 3
      - expect_packet: {op: mpa_reply, revision: 2, enhanced: true, payload: "0004 0002 796573"}
