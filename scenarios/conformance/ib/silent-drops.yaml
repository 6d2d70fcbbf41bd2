qpsim: 1
name: A bad CRC, TVer, P_Key, QP number or service means a drop that changes nothing
transport: [roce, ib]
covers: [PKT-5, PKT-4]
hosts:
  server:
    steps:
      - recv
      - pair: {with: peer.qp}
      - expect_recv_wc: {data: sound}
  peer:
    raw: true
    steps:
      - pair: {with: server.qp}
      - emit: {op: send, psn: 0, data: crc, crc: false}
      - emit: {op: send, psn: 0, data: tver, tver: 1}
      - emit: {op: send, psn: 0, data: partition, pkey: 0x8002}
      - emit: {op: send, psn: 0, data: invalid, pkey: 0x8000}
      - emit: {op: send, psn: 0, data: nobody, dest_qp: 0xABCDE}
      - emit: {opcode: 0x24, psn: 0, data: uc}
      - emit: {opcode: 0x64, psn: 0, data: ud}
      - emit: {opcode: 0xA4, psn: 0, data: xrc}
      - expect_quiet: {for: 1ms}
      # A limited member of the partition may talk to a full one.
      - emit: {op: send, psn: 0, data: sound, pkey: 0x7FFF}
      - expect_packet: {op: ack, psn: 0, msn: 1}
