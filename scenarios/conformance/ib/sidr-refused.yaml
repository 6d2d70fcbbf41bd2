qpsim: 1
name: The two port spaces are apart, and a datagram service that refuses gives UNREACHABLE
transport: [roce, ib]
hosts:
  server:
    steps:
      - listen: {name: stream, port: 1}
      - listen: {name: datagrams, port: 2, port_space: udp}
      - signal: up
      - reject: {listener: datagrams}
  client:
    steps:
      - create_qp: {name: ud, type: ud}
      - await: up
      - connect: {to: server, port: 2, expect: {event: REJECTED, status: 8}}
      - connect: {qp: ud, to: server, port: 1, expect: {event: UNREACHABLE, status: 1}}
      - connect: {qp: ud, to: server, port: 2, expect: {event: UNREACHABLE, status: 2}}
