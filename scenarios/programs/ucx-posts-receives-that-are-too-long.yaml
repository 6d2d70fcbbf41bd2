# UCX 1.13, src/uct/ib/base/ib_iface.c. uct_ib_iface_prepare_rx_wrs starts a receive rx_hdr_offset bytes into its descriptor,
# but gives it the length of the whole descriptor. So it reaches into the next one, which UCX goes on using. No datagram is
# long enough to do harm. The cure is to take rx_hdr_offset off the length. This fails while the bug is there.
qpsim: 1
name: UCX leaves the buffers of its receives alone
transport: ib
strict: true
hosts:
  server:
    steps:
      - exec: {command: ucx_perftest -t tag_lat -n 10 -w 1, env: &ud {UCX_TLS: ud_verbs}}
  client:
    steps:
      - exec: {command: ucx_perftest -t tag_lat -n 10 -w 1 server, env: *ud}
