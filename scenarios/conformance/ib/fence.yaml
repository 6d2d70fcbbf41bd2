qpsim: 1
name: A fenced Send waits for the Read before it, and so carries what that fetched
transport: [roce, ib]
covers: [REQ-12]
hosts:
  client:
    steps:
      - reg_mr: {name: buf, size: 4}
      - pair: {with: peer.qp}
      - read: {remote: 0x1000, local: buf}
      - send: {data: unfenced}
      - send: {local: buf, size: 4, fence: true}
      - expect_send_wc: {count: 3}
  peer:
    raw: true
    steps:
      - pair: {with: client.qp}
      - expect_packet: read_request
      - expect_packet: {op: send, data: unfenced}
      - expect_quiet: {for: 1ms}
      - emit: {op: read_response, psn: 0, data: four}
      - expect_packet: {op: send, data: four}
      - emit: ack
