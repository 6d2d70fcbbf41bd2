# Start this with --live, and then client.yaml. Both also run with --transport roce.
qpsim: 1
name: Lends a region to a real peer
hosts:
  server:
    address: 127.0.0.2
    steps:
      - reg_mr: {name: buf, size: 64KiB, access: [local_write, remote_write]}
      - listen: {port: 7471}
      - recv
      - accept: {private_hex: "${buf.address:16} ${buf.rkey:8}"}
      - expect_recv_wc: {data: written}
      - expect_memory: {local: buf, pattern: 64KiB}
      - expect_cm: DISCONNECTED
