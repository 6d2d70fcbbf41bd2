# rdma-core 44, librdmacm/examples/rdma_client.c. run() checks only what rdma_get_send_comp and rdma_get_recv_comp return,
# which is 1 for a failed completion too. The cure is to check wc.status after each. This passes while the bug is there.
qpsim: 1
name: rdma_client reports success though its Send never arrives
transport: ib
faults:
  - drop: {op: send}
hosts:
  server:
    steps:
      - exec: {command: rdma_server, wait: false}
  client:
    steps:
      - exec: {command: rdma_client -s server, exit: 0, output: "rdma_client: end 0"}
expect:
  metrics:
    qpsim.completions{status=RETRY_EXC_ERR}: 1
    qpsim.completions{status=SUCCESS}: 0
