qpsim: 1
name: A fenced Write waits for the Response to an earlier atomic, and so can send its result
covers: [VB-41]
transport: [iwarp, roce, ib]
dma_delay: 0
hosts:
  server:
    steps:
      - reg_mr: {name: word, data: original, access: [local_write, remote_atomic]}
      - reg_mr: {name: copies, size: 16, access: [local_write, remote_write]}
      - recv: {size: 8}
      - accept
      - expect_recv_wc
      - expect_memory: {local: copies, data: [untimelyoriginal, originaloriginal]}
  client:
    steps:
      - reg_mr: {name: result, data: untimely}
      - connect: {to: server}
      - fetch_add: {remote: server.word, local: result, add: 1}
      - write: {remote: server.copies, local: result}
      - write: {remote: server.copies+8, local: result, fence: true}
      - send
expect:
  wire: # The unfenced Write does not wait, and so has the result only if it is sent again.
    - {op: write, data: untimely}
    - {op: write, data: original}
