# First, on Linux: rping -s -a 192.0.2.2 -p 7174 -S 2000 -v. Add -q for MPA revision 1, which tells it no IRD or ORD.
qpsim: 1
name: Pings rping ten times, and checks that each text comes back unchanged
transport: [iwarp, roce]
hosts:
  client:
    address: 192.0.2.1
    steps:
      - recv: {size: 16, count: 20}
      - connect: {to: 192.0.2.2, port: 7174, ird: 1, ord: 1}
      # siw can overlook an FPDU that comes right behind its Reply.
      - sleep: {for: 200ms, only: iwarp}
      - repeat:
          times: 10
          steps:
            - reg_mr:
                name: text
                size: 2000
                access: remote_read
                # More than one packet holds. The server sends back all that comes before the first NUL.
                data: &text >-
                  ping ${i}:
                  ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuv
                  BCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvw
                  CDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwx
                  DEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxy
                  EFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz
                  FGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzA
                  GHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzAB
                  HIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzABC
                  IJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzABCD
                  JKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzABCDE
                  KLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzABCDEF
                  LMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzABCDEFG
                  MNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzABCDEFGH
                  NOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzABCDEFGHI
                  OPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzABCDEFGHIJ
            - send: {hex: "${text.address:16} ${text.rkey:8} 000007d0"}
            - expect_recv_wc: {byte_len: 16}
            - reg_mr: {name: echo, size: 2000, access: [local_write, remote_write]}
            - send: {hex: "${echo.address:16} ${echo.rkey:8} 000007d0"}
            - expect_recv_wc: {byte_len: 16}
            - expect_memory: {local: echo, data: *text}
            - expect_send_wc: {count: 2}
            - dereg_mr: text
            - dereg_mr: echo
      - disconnect
      - expect_cm: DISCONNECTED
