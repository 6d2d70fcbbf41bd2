qpsim: 1
name: By the standard a refused connect is ECONNREFUSED
covers: [VB-62]
hosts:
  server:
    steps: []
  client:
    steps:
      - connect: {to: server, port: 9, expect: {event: REJECTED, status: ECONNREFUSED}}
