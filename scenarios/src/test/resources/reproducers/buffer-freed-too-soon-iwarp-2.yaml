qpsim: 1
name: The client frees its send buffer after some other work, without waiting for the completion
transport: iwarp
seed: 2
strategy: pct
hosts:
  server:
    profile: standard
    steps:
      - recv:
          size: 64
      - accept
  client:
    profile: standard
    steps:
      - reg_mr: {name: buf, size: 5, data: hello}
      - connect:
          to: server
      - send: {local: buf, size: 5}
      - listen: {name: control, port: 7000}
      - dereg_mr:
          name: buf
