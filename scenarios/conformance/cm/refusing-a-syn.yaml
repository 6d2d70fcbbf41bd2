qpsim: 1
name: A T3A refuses a SYN with PASS_ACCEPT_RPL, and a T3B with TID_RELEASE
hosts:
  old:
    profile: cxgb3-t3a
    device: {tids: {l2t_entries: 1}}
    steps:
      - listen
  new:
    profile: cxgb3-t3b
    device: {tids: {l2t_entries: 1}}
    steps:
      - listen
  client:
    steps:
      - connect: {to: old, expect: {event: REJECTED, status: ECONNREFUSED}}
      - connect: {to: new, expect: {event: REJECTED, status: ECONNREFUSED}}
expect:
  cpl:
    - {host: old, message: PASS_ACCEPT_RPL, opt2: 0, rsvd: 0, opt0h: 0x00010000, opt0l_status: 1, count: 1}
    - {host: old, message: TID_RELEASE, count: 0}
    - {host: new, message: PASS_ACCEPT_RPL, count: 0}
    - {host: new, message: TID_RELEASE, count: 1}
