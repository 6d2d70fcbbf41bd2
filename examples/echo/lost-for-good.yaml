qpsim: 1
name: The client gives up, and says why, when its fourth message never arrives
transport: [roce, ib]
hosts:
  server:
    steps:
      - exec: {command: ./echo, wait: false, exit: any}
  client:
    steps:
      - exec: {command: ./echo server, exit: 1, output: "gave up: transport retry counter exceeded"}
faults:
  - drop: {from: client, op: send, psn: 3}
