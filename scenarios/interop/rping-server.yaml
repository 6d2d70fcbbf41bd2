# Start this, and then on Linux: rping -c -a 192.0.2.1 -p 7174 -C 10 -S 3001 -V -v
qpsim: 1
name: Serves ten pings of rping, which checks that each text comes back unchanged
transport: [iwarp, roce]
hosts:
  server:
    address: 192.0.2.1
    steps:
      - reg_mr: {name: text, size: 64KiB, access: [local_write, remote_write]}
      - listen: {port: 7174}
      - recv: {size: 16, count: 20}
      - accept: {ird: 1, ord: 1}
      - repeat:
          times: 10
          steps:
            - expect_recv_wc: {hex: "${?address:16} ${?key:8} ${?length:8}"}
            - read: {local: text, size: "${length}", remote: "${address}", rkey: "${key}"}
            - expect_send_wc: {opcode: RDMA_READ}
            - expect_memory: {local: text, data: "rdma-ping-${i}: "}
            - send: {hex: "00000000 00000000 00000000 00000000"}
            - expect_recv_wc: {hex: "${?address:16} ${?key:8} ${length:8}"}
            - write: {local: text, size: "${length}", remote: "${address}", rkey: "${key}"}
            - send: {hex: "00000000 00000000 00000000 00000000"}
            - expect_send_wc: {count: 3}
      - expect_cm: DISCONNECTED
