qpsim: 1
name: A UC message completes once sent, lost or not, and nothing answers it
transport: [roce, ib]
covers: [UNR-1]
dma_delay: 0 # it counts on when a Send begins
faults:
  - drop: {op: send, nth: 1}
hosts:
  client:
    steps:
      - create_qp: {type: uc}
      - pair: {with: server.qp}
      - send: {data: lost}
      - send: {data: kept}
      - expect_send_wc: {count: 2, within: 1us}
  server:
    steps:
      - create_qp: {type: uc}
      - recv: {count: 2}
      - pair: {with: client.qp}
      - expect_recv_wc: {data: kept}
expect:
  wire:
    - {from: client, count: 2}
    - {ack_req: true, count: 0}
    - {from: server, count: 0}
