qpsim: 1
name: siw grants a wish for CRC, and shows its application no IRD or ORD for a Request of revision 1
hosts:
  server:
    profile: siw
    steps:
      - expect_cm: {event: CONNECT_REQUEST, ird: 0, ord: 0}
      - accept
  client:
    steps:
      - connect: server
expect:
  wire:
    - {op: mpa_reply, revision: 1, crc: true}
