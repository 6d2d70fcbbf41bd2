# perftest 4.5, src/perftest_communication.c. When a connect is rejected, rdma_cm_client_connection calls rdma_cm_destroy_cma,
# which destroys the ids and their channel. It then tries again without making new ones, and passes rdma_resolve_addr a
# pointer from freed memory. A client that is quicker than its server meets this with no fault at all. The cure is to make the
# channel and the ids again for each try. This fails while the bug is there.
qpsim: 1
name: perftest connects again after a rejection
transport: iwarp
faults:
  - reset: {op: syn, nth: 2}
hosts:
  server:
    steps:
      - exec: ib_send_lat -R -n 5
  client:
    steps:
      - exec: ib_send_lat -R -n 5 server
