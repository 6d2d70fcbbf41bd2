qpsim: 1
name: A failed listen returns the errno of its status, and frees its stid for the next
faults:
  - cpl: {host: server, message: PASS_OPEN_RPL, status: TCAM_FULL}
hosts:
  server:
    profile: cxgb3-t3b
    device: {tids: {stids: 1}}
    steps:
      - listen: {name: failed, errno: ENOMEM}
      - listen
      - accept
  client:
    steps:
      - connect: {to: server}
expect:
  cpl:
    - {message: PASS_OPEN_REQ, tid: 65536, opt0h: 0x00010001, opt0l: 0x00100000, opt1: 0x00080000, count: 2}
