# The messages between the Chelsio connection manager and its adapter. What the adapter does is inferred from the
# driver.
PASS_OPEN_REQ:
  means: Asks the adapter to listen on an address and port, under an stid that the host chose.
  causes: The application listens.
  cures: None is needed. PASS_OPEN_RPL tells how it went.
  scenario: examples/hello.yaml
PASS_OPEN_RPL:
  means: Answers PASS_OPEN_REQ. The listen call returns the errno of its status.
  causes: Every listen. With the status CONN_EXIST, the port is taken.
  cures: If the status is not NONE, look that up; the host has freed the stid.
  scenario: conformance/cm/failed-listen.yaml
PASS_ACCEPT_REQ:
  means: A SYN has come for a listener. The adapter has chosen a hwtid, and asks whether to accept.
  causes: A peer connects.
  cures: None is needed. The host answers with PASS_ACCEPT_RPL, or refuses.
  scenario: conformance/cm/accepting-a-syn.yaml
PASS_ACCEPT_RPL:
  means: >-
    Accepts a SYN, with the connection's TCP options; rsvd repeats opt2, for the sake of a hardware bug. On a T3A,
    status 1 refuses the SYN.
  causes: >-
    Every PASS_ACCEPT_REQ that the host accepts. It refuses if the listener has gone, or it has no route or next-hop
    entry.
  cures: None for an accept. After a refusal, check the listener, the route and tids.l2t_entries.
  scenario: conformance/cm/accepting-a-syn.yaml
PASS_ESTABLISH:
  means: The TCP handshake of an accepted connection is over. The host starts its timer and waits for the MPA Request.
  causes: The peer acknowledged the SYN-ACK.
  cures: None is needed.
  scenario: examples/hello.yaml
ACT_OPEN_REQ:
  means: Asks the adapter to open a TCP connection, under an atid that the host chose.
  causes: The application connects.
  cures: None is needed. ACT_ESTABLISH or ACT_OPEN_RPL answers it.
  scenario: examples/hello.yaml
ACT_OPEN_RPL:
  means: An active open has failed. The host frees the atid, and reports the errno of the status.
  causes: Nothing listens (CONN_RESET), the SYN went unanswered (CONN_TIMEDOUT), or the adapter has no room (TCAM_FULL).
  cures: Look up its status.
  scenario: conformance/cm/syn-unanswered.yaml
ACT_ESTABLISH:
  means: The TCP handshake of an active open is over. A hwtid replaces the atid, and the host sends the MPA Request.
  causes: The peer answered the SYN.
  cures: None is needed.
  scenario: examples/hello.yaml
TX_DATA:
  means: >-
    A work request that carries bytes for TCP to send, before the QP takes over: the MPA Request or Reply.
  causes: A connect, an accept or a reject.
  cures: None is needed.
  scenario: conformance/cm/accepting-a-syn.yaml
TX_DMA_ACK:
  means: Acknowledges the MPA frame that the host gave the adapter, or else the QP's move to RTS.
  causes: Each TX_DATA, and each QP that is set up. An accept with receives posted waits for it.
  cures: None is needed. More than 1 credit in it hits an assertion in the driver.
  scenario: conformance/cm/accepting-a-syn.yaml
RX_DATA:
  means: >-
    Bytes that TCP received while the connection was not in RDMA mode: all or part of an MPA frame.
  causes: The peer's Request or Reply. In any other state the host drops the bytes.
  cures: None is needed. Bytes behind the frame end the connection, so a peer must wait for the Reply.
  scenario: conformance/cm/accepting-a-syn.yaml
RX_DATA_ACK:
  means: Gives the adapter back the receive window that an RX_DATA used.
  causes: Every RX_DATA.
  cures: None is needed.
  scenario: conformance/cm/accepting-a-syn.yaml
SET_TCB_FIELD:
  means: >-
    Changes bits in the adapter's state for one connection. The connection manager's one use is to pause and resume
    receiving.
  causes: The steps quiesce and resume.
  cures: Resume a connection that was paused, or its peer stalls.
  scenario: conformance/cm/quiesce.yaml
SET_TCB_RPL:
  means: Answers SET_TCB_FIELD. A bad status is logged, and nothing more.
  causes: A SET_TCB_FIELD that asked for a reply.
  cures: If the status is not NONE, do not count on the change.
  scenario: conformance/cm/bad-set-tcb-reply.yaml
CLOSE_CON_REQ:
  means: Asks the adapter to send a FIN.
  causes: The application disconnects or rejects, the peer has closed, or a Terminate was sent or received.
  cures: None is needed. If the close takes longer than mpa.timeout, the host aborts.
  scenario: conformance/cm/graceful-close.yaml
CLOSE_CON_RPL:
  means: The peer has acknowledged our FIN. With PEER_CLOSE, it completes a graceful close.
  causes: An earlier CLOSE_CON_REQ.
  cures: None is needed.
  scenario: conformance/cm/graceful-close.yaml
PEER_CLOSE:
  means: The peer's FIN has come. The host closes its own side in turn.
  causes: The peer disconnected, rejected the connection, or closed after a Terminate.
  cures: None, if the peer meant to leave. Otherwise look for a Terminate just before it.
  scenario: conformance/cm/graceful-close.yaml
CLOSE_LISTSRV_REQ:
  means: Asks the adapter to stop listening.
  causes: The application destroys its listener.
  cures: None is needed. Connections that were accepted live on.
  scenario: conformance/cm/stids-run-out.yaml
CLOSE_LISTSRV_RPL:
  means: Answers CLOSE_LISTSRV_REQ. The host frees the stid.
  causes: Every CLOSE_LISTSRV_REQ.
  cures: None is needed.
  scenario: conformance/cm/stids-run-out.yaml
ABORT_REQ:
  means: >-
    Asks the adapter to drop a connection: with a TCP reset if cmd is 0, and in silence if it is 1.
  causes: An abrupt disconnect, an invalid MPA frame, or a start-up or close that timed out.
  cures: If the application did not ask for it, look at the timer or the frame just before it.
  scenario: conformance/cm/close-times-out.yaml
ABORT_RPL_RSS:
  means: Answers ABORT_REQ. It comes twice, and the host releases the endpoint on the second.
  causes: An earlier ABORT_REQ.
  cures: None is needed. Without the second, the endpoint stays in ABORTING for ever.
  scenario: conformance/cm/close-times-out.yaml
ABORT_REQ_RSS:
  means: >-
    The adapter has lost a connection. It comes twice, and the host acts on the second; but with a status of negative
    advice it is a lone hint.
  causes: The peer reset the connection, or TCP used up its retransmissions.
  cures: Look up its status. The application is told ECONNRESET whatever that is.
  scenario: conformance/cm/reset-fault.yaml
ABORT_RPL:
  means: The host's answer to the second ABORT_REQ_RSS.
  causes: A connection that the adapter has lost.
  cures: None is needed. Look at the status of the ABORT_REQ_RSS.
  scenario: conformance/cm/reset-fault.yaml
TID_RELEASE:
  means: Gives a hwtid back to the adapter. A T3A does without it.
  causes: An endpoint is freed, an active open failed while it held a hwtid, or the host refuses a SYN.
  cures: None is needed. If one never comes, the hwtid has leaked; see no_leak.
  scenario: conformance/cm/syn-unanswered.yaml
RDMA_TERMINATE:
  means: >-
    Hands the host the payload of a Terminate from the peer. It is kept on the QP in FPDU_MODE, and otherwise ignored.
  causes: The peer found a fault in what this host sent, or had one of its own.
  cures: Give the payload, in hex, to qpsim explain.
  scenario: conformance/terminate/cxgb3-receives-a-terminate.yaml
RDMA_EC_STATUS:
  means: >-
    Says how the QP's close went. Any status but NONE is a bad close: the QP moves to ERROR and the host aborts.
  causes: A graceful close of a connection in RDMA mode.
  cures: After a bad close, check that both ends had finished their work before they closed.
  scenario: conformance/cm/bad-ec-status.yaml
