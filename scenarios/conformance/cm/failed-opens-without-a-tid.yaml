qpsim: 1
name: Three statuses of a failed open hold no TID, so even a T3B releases none
covers: [VB-62]
faults:
  - cpl: {host: client, message: ACT_OPEN_RPL, status: TCAM_FULL}
  - cpl: {host: client, message: ACT_OPEN_RPL, status: CONN_EXIST}
  - cpl: {host: client, message: ACT_OPEN_RPL, status: ARP_MISS}
hosts:
  server:
    steps:
      - listen
      - accept
  client:
    profile: cxgb3-t3b
    steps:
      - connect: {to: server, expect: {event: CONNECT_ERROR, status: ENOMEM}}
      - connect: {to: server, expect: {event: CONNECT_ERROR, status: EADDRINUSE}}
      - connect: {to: server, expect: {event: CONNECT_ERROR, status: EHOSTUNREACH}}
      - connect: {to: server}
expect:
  cpl:
    - {message: TID_RELEASE, count: 0}
