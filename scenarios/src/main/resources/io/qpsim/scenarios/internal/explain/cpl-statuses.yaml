# The status byte of a CPL message. Those that the driver never tests for are explained from their names.
NONE:
  means: No error.
  causes: The request was carried out.
  cures: None is needed.
  scenario: examples/hello.yaml
TCAM_PARITY:
  means: The adapter's table of connections has a parity error.
  causes: A hardware fault.
  cures: Reset the adapter, and replace it if this comes again.
  scenario: conformance/cm/failed-opens-with-a-tid.yaml
TCAM_FULL:
  means: The adapter has no room for another connection.
  causes: Every hwtid is in use, by live connections or by leaked ones.
  cures: Close connections that are idle, and look for a leak in the meter qpsim.tids. In a profile, raise tids.hwtids.
  scenario: conformance/cm/failed-opens-without-a-tid.yaml
CONN_RESET:
  means: The peer reset the connection. On a connect, cxgb3 reports this as ECONNRESET, and not as ECONNREFUSED.
  causes: Nothing listens on the port; or the peer aborted, or restarted and forgot the connection.
  cures: Check the port, and listen before the peer connects. On an open connection, look at why the peer aborted.
  scenario: conformance/cm/nobody-listens.yaml
CONN_EXIST:
  means: A connection or a listener with these addresses and ports exists already.
  causes: The port is taken, or an earlier connection from the same port has not yet gone.
  cures: Use another port, or try again later.
  scenario: conformance/cm/failed-opens-without-a-tid.yaml
ARP_MISS:
  means: The next hop's hardware address is unknown.
  causes: No host has the address, or its link is down.
  cures: Check the address, the route and the link.
  scenario: conformance/cm/failed-opens-without-a-tid.yaml
BAD_SYN:
  means: The adapter found a SYN unacceptable.
  causes: The peer's SYN was malformed, or came where none was due.
  cures: Look at the handshake in a capture.
CONN_TIMEDOUT:
  means: The TCP handshake timed out.
  causes: The peer is down, or something on the path drops the SYN or its answer.
  cures: Check the peer, the link and any firewall. In a profile, tcp.syn_retries sets the patience.
  scenario: conformance/cm/syn-unanswered.yaml
XMIT_TIMEDOUT:
  means: TCP used up its retransmissions on an open connection.
  causes: The peer has died, or the link has been down for minutes.
  cures: Check the peer and the link, and connect again. In a profile, tcp.retries sets the patience.
  scenario: conformance/cm/link-down-for-good.yaml
PERSIST_TIMEDOUT:
  means: TCP gave up probing a closed receive window.
  causes: The peer stopped reading, and then stopped answering.
  cures: Find out why the peer takes no data.
FINWAIT2_TIMEDOUT:
  means: Our FIN was acknowledged, but the peer's never came.
  causes: The peer's application did not close its side.
  cures: Have the peer disconnect when it is told of ours.
KEEPALIVE_TIMEDOUT:
  means: Keep-alive probes went unanswered.
  causes: The peer died while the connection was idle.
  cures: Check the peer, and connect again.
  scenario: conformance/cm/failed-opens-with-a-tid.yaml
RTX_NEG_ADVICE:
  means: >-
    Negative advice: retransmissions suggest that the next hop has gone. It comes in an ABORT_REQ_RSS, but aborts
    nothing.
  causes: Several retransmissions or probes in a row went unanswered.
  cures: >-
    A driver should check the next hop, send no reply, and not count it as one of a pair of aborts. If it goes on, check
    the link.
  scenario: conformance/cm/negative-advice.yaml
PERSIST_NEG_ADVICE:
  means: >-
    Negative advice: window probes suggest that the next hop has gone. It comes in an ABORT_REQ_RSS, but aborts nothing.
  like: RTX_NEG_ADVICE
  scenario: conformance/cm/half-an-abort-pair.yaml
ABORT_FAILED:
  means: An abort could not be carried out.
  causes: The connection had already gone, as when both ends abort at once.
  cures: None is needed. The driver does not read this status.
GENERAL:
  means: An error with no status of its own.
  causes: The adapter says no more.
  cures: Look at the messages before it, with --log-level debug, or in the driver's log.
  scenario: conformance/cm/bad-set-tcb-reply.yaml
