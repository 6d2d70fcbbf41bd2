qpsim: 1
name: After an open that fails holding a TID, a T3B releases it and a T3A does not
covers: [VB-62]
faults:
  - cpl: {host: old, message: ACT_OPEN_RPL, status: CONN_TIMEDOUT}
  - cpl: {host: old, message: ACT_OPEN_RPL, status: TCAM_PARITY}
  - cpl: {host: new, message: ACT_OPEN_RPL, status: CONN_TIMEDOUT}
  - cpl: {host: new, message: ACT_OPEN_RPL, status: KEEPALIVE_TIMEDOUT}
hosts:
  nobody:
    steps: []
  old:
    profile: cxgb3-t3a
    steps: &fails
      - connect: {to: nobody, port: 9, expect: {event: UNREACHABLE, status: ETIMEDOUT}}
      - connect: {to: nobody, port: 9, expect: {event: CONNECT_ERROR, status: EIO}}
      - connect: {to: nobody, port: 9, expect: {event: REJECTED, status: ECONNRESET}} # a real reset
  new:
    profile: cxgb3-t3b
    steps: *fails
expect:
  cpl:
    - {host: old, message: TID_RELEASE, count: 0}
    - {host: new, message: TID_RELEASE, count: 3}
    - {message: ACT_OPEN_REQ, tid: 0x10000, opt0l: 0x10100000, count: 6} # the freed atid is the next one used
  metrics:
    qpsim.tids: 0
