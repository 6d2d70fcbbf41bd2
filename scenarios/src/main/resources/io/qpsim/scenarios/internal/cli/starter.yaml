# yaml-language-server: $schema=qpsim.schema.json
# With the line above, an editor that has the YAML language server (such as VS Code with its YAML
# extension) completes and checks this file. First run, in this folder:
#   qpsim schema > qpsim.schema.json

qpsim: 1 # the version of the format
name: A client writes to a server's memory, and says so
transport: iwarp # or roce, or ib, or a list for one run on each

# Each host runs its steps in order, beside the others. Time is virtual.
hosts:
  server:
    # profile: nes # a real iWARP adapter's ways, in place of the RFCs'
    steps:
      - reg_mr: {name: buf, size: 4KiB, access: [local_write, remote_write]}
      - recv: {size: 64} # a Send needs a receive to land in
      - accept
      - expect_recv_wc: {data: done}
      - expect_memory: {local: buf, data: hello}
  client:
    steps:
      - connect: {to: server}
      - write: {remote: server.buf, data: hello} # posts, and does not wait
      - send: {data: done}
      - expect_send_wc: {count: 2} # waits for both to succeed

# What must have crossed the wire, in this order.
expect:
  wire:
    - {from: client, op: write}
    - {from: client, op: send}

# To break a packet, remove the # from the next two lines. Try drop in place of corrupt, too.
# faults:
#   - corrupt: {from: client, op: send, nth: 1}
