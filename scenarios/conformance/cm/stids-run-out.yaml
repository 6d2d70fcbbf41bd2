qpsim: 1
name: A listen fails without a free stid or port, and works once another listener has closed
hosts:
  server:
    profile: cxgb3-t3b
    device: {tids: {stids: 2}}
    steps:
      - listen: {name: a, port: 1}
      - listen: {name: again, port: 1, errno: EADDRINUSE}
      - listen: {name: b, port: 2}
      - listen: {name: c, port: 3, errno: ENOMEM}
      - unlisten: {name: a}
      - listen: {name: d, port: 3}
expect:
  cpl:
    - {message: CLOSE_LISTSRV_RPL, tid: 65536}
    - {message: PASS_OPEN_REQ, tid: 65536, local_port: 3}
