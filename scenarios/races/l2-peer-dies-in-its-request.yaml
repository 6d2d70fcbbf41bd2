qpsim: 1
name: A peer that writes its Request in two pieces crashes at some time
covers: [L2]
unobserved_errors: ignore
hosts:
  server:
    steps:
      - listen
      - sleep: 1s
      - unlisten
  peer:
    raw: true
    steps:
      - parallel:
          - - tcp_connect: {to: server}
            - emit: {data: MPA ID Req Frame}
            - sleep: 10us
            - emit: {hex: 40 01 0000}
          - - sleep: 0us..200us
            - inject: {crash: {host: peer}}
