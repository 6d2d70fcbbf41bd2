qpsim: 1
name: Without the frame, nes calls a bounds violation 0/1/01 and quotes nothing
covers: [0/1/01]
faults:
  - adapter_event: {host: server, event: AMP_BOUNDS_VIOLATION, op: write, frame: false}
hosts:
  server:
    profile: nes
    steps:
      - reg_mr: {name: buf, size: 8, access: [local_write, remote_write]}
      - listen
      - accept
      - expect_async: {event: QP_ACCESS_ERR}
      - expect_memory: {local: buf, zeros: 8}
  client:
    steps:
      - connect: {to: server}
      - write: {remote: server.buf, data: hello}
expect:
  wire:
    - {from: server, op: terminate, payload: "01010000"}
