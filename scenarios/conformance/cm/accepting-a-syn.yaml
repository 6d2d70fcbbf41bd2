qpsim: 1
name: cxgb3 accepts a SYN with its option words, and repeats opt2 in rsvd
hosts:
  server:
    profile: cxgb3-t3a
    steps:
      - listen
      - recv: {size: 64}
      - accept
  client:
    profile: cxgb3-t3b
    steps:
      - connect: {to: server}
expect:
  cpl:
    - {host: server, message: PASS_ACCEPT_RPL, opt2: 0x8C00, rsvd: 0x8C00, peer_ip: 10.0.0.2, opt0h: 0x804D0010, opt0l_status: 0x00100000}
    - {host: server, message: RX_DATA, len: 20}
    - {host: server, message: RX_DATA_ACK, credit_dack: 0x10000014, count: 1}
    - {host: server, message: TX_DMA_ACK} # with receives posted, the Reply waits for the QP's set-up
    - {host: server, message: TX_DATA, len: 20}
