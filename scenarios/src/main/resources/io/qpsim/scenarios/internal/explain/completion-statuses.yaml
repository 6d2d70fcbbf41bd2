# ibv_wc_status.
SUCCESS:
  printed: success
  means: >-
    The request was carried out. On iWARP, UC and UD, a Send or a Write succeeds once it is on its way, which says
    nothing about the peer.
  causes: Nothing went wrong at this end.
  cures: None is needed. Where it matters that the peer has the data, wait for its answer.
  scenario: examples/hello.yaml
LOC_LEN_ERR:
  printed: local length error
  means: A message is too long for its receive or its transport, or a response has the wrong length.
  causes: >-
    A Send was longer than the receive at the head of the queue, a UD Send was over the MTU, or an atomic's buffer was
    not 8 bytes.
  cures: Make every receive as large as the largest message, and on UD 40 bytes larger. Keep datagrams within the MTU.
  scenario: conformance/verbs/receive-too-small.yaml
LOC_QP_OP_ERR:
  printed: local QP operation error
  means: The local QP cannot carry out the request.
  causes: >-
    The opcode does not suit the QP, as with a Read on UC or UD, or a Read was posted while the QP may have none
    outstanding.
  cures: Use RC for Reads and atomics, with an ORD or max_rd_atomic of 1 or more.
  scenario: conformance/rdmap/ord-of-zero.yaml
LOC_EEC_OP_ERR:
  printed: local EE context operation error
  means: A local end-to-end context could not carry out the request.
  causes: It belongs to the Reliable Datagram service, which qpsim does not model and Linux does not offer.
  cures: Check that the number is really a completion's status, and that the poll returned a completion.
LOC_PROT_ERR:
  printed: local protection error
  means: A local buffer is not in a region that allows the access.
  causes: >-
    The lkey is wrong, stale or of another protection domain; the buffer passes the end of its region; or a buffer to be
    filled lacks local_write.
  cures: >-
    Register the whole buffer in the QP's protection domain, and keep it registered until the completion. On iWARP, a
    Read's buffer needs remote_write too.
  scenario: conformance/verbs/bad-lkey.yaml
WR_FLUSH_ERR:
  printed: Work Request Flushed Error
  means: The QP failed or closed before this request was done. It is a consequence, and never the cause.
  causes: An earlier request failed, the peer sent a Terminate, or the connection was closed with work still posted.
  cures: >-
    Find the first completion with another status, and the async events, at both ends. Receives that are flushed after a
    disconnect are normal.
  scenario: conformance/verbs/failed-request.yaml
MW_BIND_ERR:
  printed: memory management operation error
  means: A window could not be bound, or a key could not be invalidated.
  causes: >-
    The range is outside the region; the region lacks mw_bind or is of another protection domain; or a type 2 window is
    still bound, or bound through another QP. On InfiniBand and RoCE, only a fast-registered region can be invalidated.
  cures: >-
    Register the region with mw_bind, keep the window inside it, and invalidate a type 2 window on its own QP before you
    bind it again.
  scenario: conformance/verbs/bad-posted-binds.yaml
BAD_RESP_ERR:
  printed: bad response error
  means: The peer's response does not fit the request.
  causes: The responder's stack answered with the wrong opcode or, on iWARP, the wrong place or length.
  cures: Capture the traffic and run qpsim inspect on it; then fix the responder.
  scenario: conformance/ib/read-response-to-a-send.yaml
LOC_ACCESS_ERR:
  printed: local access error
  means: This receive was taken by a request of the peer's that broke the protection of local memory.
  causes: A Write with Immediate had a bad rkey or range, or a Send named a key that cannot be invalidated.
  cures: Check the key, the address and the rights that the peer was given.
  scenario: conformance/verbs/write-with-immediate-bad-rkey.yaml
REM_INV_REQ_ERR:
  printed: remote invalid request error
  means: The responder found the request invalid, and both QPs have failed.
  causes: >-
    The Send was longer than its receive, an atomic was not 8-byte aligned, the responder's QP does not enable the
    operation, there were more Reads than its max_dest_rd_atomic, or an XRC request named a bad SRQ.
  cures: >-
    Check the size of the peer's receives and its qp_access_flags, align atomics, and keep max_rd_atomic at or below the
    peer's max_dest_rd_atomic.
  scenario: conformance/verbs/receive-too-small.yaml
REM_ACCESS_ERR:
  printed: remote access error
  means: The responder refused the key, the range or the access, and both QPs have failed.
  causes: >-
    The rkey is stale or of another protection domain, the access passes an end of the region, or the region lacks the
    remote right.
  cures: >-
    Keep the region registered until the peer is done, check the address and the length against those advertised, and
    register it with the rights that the peer needs.
  scenario: conformance/verbs/bad-rkey.yaml
REM_OP_ERR:
  printed: remote operation error
  means: The responder could not carry out a valid request, through a fault of its own.
  causes: Its receive has a bad lkey or range, lacks local_write, or lies in a region that has been deregistered.
  cures: Look at the failed receive on the peer, and fix its buffer.
  scenario: conformance/ib/receive-with-a-bad-l-key.yaml
RETRY_EXC_ERR:
  printed: transport retry counter exceeded
  means: The request and retry_cnt resends went unanswered. The peer's QP is not told.
  causes: >-
    The peer has gone, or its QP is not yet in RTR or already in ERR; the address, QP number or first PSN is wrong; or
    the link loses too much.
  cures: >-
    If it is the first request, check what the ends exchanged, and send only once the peer is in RTR. Otherwise check
    the peer and the link, and raise timeout or retry_cnt.
  scenario: conformance/verbs/no-answer.yaml
RNR_RETRY_EXC_ERR:
  printed: RNR retry counter exceeded
  means: The peer had no receive for the request, nor for rnr_retry resends. The peer's QP is unharmed.
  causes: The peer posts its receives too late or too few, or its SRQ is empty; with rnr_retry 0, once is enough.
  cures: >-
    Post receives before you connect, and let the peer send only against credits. Raise rnr_retry, of which 7 never
    gives up; through rdma_cm, it is the peer's value that counts.
  scenario: conformance/ib/rnr-retries-run-out.yaml
LOC_RDD_VIOL_ERR:
  printed: local RDD violation error
  means: The QP and its end-to-end context are in different reliable datagram domains.
  like: LOC_EEC_OP_ERR
REM_INV_RD_REQ_ERR:
  printed: remote invalid RD request
  means: The responder found a Reliable Datagram request invalid.
  like: LOC_EEC_OP_ERR
REM_ABORT_ERR:
  printed: aborted error
  means: The peer's message broke off after it had taken this receive.
  causes: A packet of a UC message was lost, and the receive came from an SRQ.
  cures: Post the receive again. Use RC if messages must not be lost.
  scenario: conformance/ib/uc-gap-on-an-srq.yaml
INV_EECN_ERR:
  printed: invalid EE context number
  means: The request named an invalid end-to-end context.
  like: LOC_EEC_OP_ERR
INV_EEC_STATE_ERR:
  printed: invalid EE context state
  means: The end-to-end context is in the wrong state for the request.
  like: LOC_EEC_OP_ERR
FATAL_ERR:
  printed: fatal error
  means: A fatal error of the adapter or the QP.
  causes: nes gives it for local faults, and for most events that have no Terminate code of their own.
  cures: Look at the adapter event in the log, and at the request that has this status.
  scenario: conformance/terminate/nes-retries-exhausted.yaml
RESP_TIMEOUT_ERR:
  printed: response timeout error
  means: No response came in time. qpsim never gives it.
  causes: Linux gives it to a management datagram that is not answered. A QP's own timeouts show as RETRY_EXC_ERR.
  cures: Check the peer and the subnet manager.
GENERAL_ERR:
  printed: general error
  means: An error that has no status of its own.
  causes: nes gives it for a bad CRC, and for a wrong version, queue, MSN or message offset.
  cures: Look up the cause of the Terminate that this host sent.
  scenario: conformance/terminate/crc.yaml
