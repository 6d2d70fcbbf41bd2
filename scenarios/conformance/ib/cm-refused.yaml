qpsim: 1
name: An application's refusal is reason 28, with at most 148 bytes of private data
transport: [roce, ib]
covers: [CM-3, CM-4]
hosts:
  client:
    steps:
      - connect: {to: server, expect: {event: REJECTED, status: 28, private_data: busy, private_size: 148}}
  server:
    steps:
      - listen
      - reject: {private_size: 149, errno: EINVAL}
      - reject: {private_data: busy}
expect:
  wire:
    - {op: cm_rej, reason: 28, count: 1}
