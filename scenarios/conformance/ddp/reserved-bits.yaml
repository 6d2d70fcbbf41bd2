qpsim: 1
name: Reserved bits, and the STag of a Send that invalidates nothing, are ignored
covers: [DDP-1, RDMAP-2]
hosts:
  server:
    steps:
      - reg_mr: {name: buf, size: 64, access: [local_write, remote_write]}
      - listen
      - recv: {size: 64, count: 2}
      - accept
      - expect_recv_wc: {data: abcd}
      - expect_recv_wc: {data: efgh}
      - send: {data: back}
  peer:
    raw: true
    steps:
      - tcp_connect: {to: server}
      - emit: {op: mpa_request}
      - expect_packet: {op: mpa_reply, reject: false}
      - emit: {ulpdu: "7d 73 ffffffff 00000000 00000001 00000000 61626364"}
      - emit: {op: send, opcode: 3, invalidate: server.buf, msn: 2, data: efgh}
      - expect_packet: {op: send, ddp_version: 1, rdmap_version: 1, opcode: 3, stag: 0}
      - emit: {op: write, remote: server.buf, size: 8} # the STag is still valid
expect:
  wire:
    - {op: terminate, count: 0}
