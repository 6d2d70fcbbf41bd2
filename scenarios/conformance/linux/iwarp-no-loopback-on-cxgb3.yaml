qpsim: 1
name: cxgb3 cannot connect to its own listener
hosts:
  node:
    profile: cxgb3-t3b
    steps:
      - listen
      - connect: {to: node, errno: ENOSYS}
