qpsim: 1
name: A SIDR_REQ gets the status 1 if nothing listens, and 2 if the application refuses
transport: roce
chaos: false
hosts:
  server:
    profile: rxe
    steps:
      - listen: {port_space: udp}
      - reject
  client:
    profile: rxe
    steps:
      - create_qp: {name: qp, type: ud}
      - connect: {to: server, port: 7000, expect: {event: UNREACHABLE, status: 1}}
      - connect: {to: server, expect: {event: UNREACHABLE, status: 2}}
expect:
  wire:
    - {op: cm_sidr_rep, count: 2}
