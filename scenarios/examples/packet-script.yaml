qpsim: 1
name: A raw peer plays a packet script at an XRC target, which refuses its flawed third packet
transport: [roce, ib]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 64, access: [local_write, remote_write]}
      - open_xrcd: {name: job}
      - create_srq: {name: inbox, xrcd: job}
      - recv: {srq: inbox, size: 64}
      - create_qp: {type: xrc_recv, xrcd: job}
      - pair: {with: peer.qp}
      - expect_recv_wc: {srq: inbox, data: hello, imm: 42}
      - expect_async: {event: QP_ACCESS_ERR}
      - expect_memory: {local: buf, data: good}
  peer:
    raw: true
    steps:
      - pair: {with: server.qp}
      - play: {script: xrc.pkt, to: server.qp, set: {srq: server.inbox, remote: server.buf}}
expect:
  wire:
    - {from: server, op: nak, syndrome: 0x61, psn: 2, msn: 2}
