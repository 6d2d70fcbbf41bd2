qpsim: 1
name: A fenced Write waits for the Response to an earlier Read, and an unfenced one does not
covers: [VB-41]
hosts:
  server:
    raw: true
    steps:
      - tcp_accept
      - expect_packet: {op: mpa_request}
      - emit: {op: mpa_reply}
      - expect_packet: {op: read_request}
      - expect_packet: {op: write, data: eager}
      - expect_quiet: {for: 1ms}
      - emit: {op: read_response}
      - expect_packet: {op: write, data: fenced}
  client:
    steps:
      - connect: {to: server}
      - read: {rkey: 0x100, size: 8}
      - write: {rkey: 0x100, data: eager}
      - write: {rkey: 0x100, data: fenced, fence: true}
      - expect_send_wc: {count: 3}
