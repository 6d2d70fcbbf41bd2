qpsim: 1
name: The same stale key draws a different Terminate from each adapter
hosts:
  rfc:
    steps: &victim
      - reg_mr: {name: buf, size: 64, access: [local_write, remote_write]}
      - invalidate: {name: buf}
      - listen
      - accept
      - expect_async: {event: QP_ACCESS_ERR}
  intel: {profile: nes, steps: *victim}
  chelsio: {profile: cxgb3-t3b, steps: *victim}
  client:
    steps:
      - create_qp: {name: a}
      - create_qp: {name: b}
      - create_qp: {name: c}
      - connect: {qp: a, to: rfc}
      - connect: {qp: b, to: intel}
      - connect: {qp: c, to: chelsio}
      - write: {qp: a, remote: rfc.buf, size: 8}
      - write: {qp: b, remote: intel.buf, size: 8}
      - write: {qp: c, remote: chelsio.buf, size: 8}
expect:
  wire:
    - {from: rfc, op: terminate, cause: 1/1/00, hdrct: MD, count: 1}
    - {from: intel, op: terminate, cause: 0/1/00, hdrct: MD, count: 1}
    - {from: chelsio, op: terminate, cause: 0/1/00, hdrct: none, count: 1}
