# The first byte of an AETH.
ACK:
  means: >-
    Acknowledges every request up to its PSN. The low five bits tell how many receives are posted, unless all are set.
  causes: A request asked for it, or a duplicate came.
  cures: None is needed. Zero credits slow a sender, but never stop it.
  scenario: conformance/ib/credits-round-down.yaml
RNR_NAK:
  means: >-
    Receiver not ready: a Send or a Write with Immediate found no receive. The low five bits tell how long to wait
    before the resend.
  like: RNR_RETRY_EXC_ERR
  scenario: conformance/ib/no-receive.yaml
SEQUENCE_ERROR:
  means: >-
    NAK: a packet came ahead of the PSN that the responder expects. The requester resends from that PSN, at the cost of
    one retry.
  causes: A packet was lost, damaged or overtaken; or, if it is the first, sq_psn is not the peer's rq_psn.
  cures: >-
    None for a rare one. If there are many, look for loss and congestion on the link. Make each sq_psn the peer's
    rq_psn.
  scenario: conformance/ib/sequence-nak.yaml
INVALID_REQUEST:
  means: >-
    NAK: the responder refused the request's opcode, length or alignment. It is not retried, and the request completes
    with REM_INV_REQ_ERR.
  like: REM_INV_REQ_ERR
  scenario: conformance/ib/send-too-long.yaml
REMOTE_ACCESS_ERROR:
  means: >-
    NAK: the responder refused the request's key, range or rights. It is not retried, and the request completes with
    REM_ACCESS_ERR.
  like: REM_ACCESS_ERR
  scenario: conformance/ib/write-out-of-range.yaml
REMOTE_OPERATION_ERROR:
  means: >-
    NAK: a fault of the responder's own stopped the request. It is not retried, and the request completes with
    REM_OP_ERR.
  like: REM_OP_ERR
  scenario: conformance/ib/receive-with-a-bad-l-key.yaml
INVALID_RD_REQUEST:
  means: >-
    NAK: an invalid Reliable Datagram request. qpsim also sends it for a bad XRC SRQ, where sources differ, and the
    request completes with REM_INV_REQ_ERR.
  causes: The XRC request named an SRQ that does not exist, or is in another domain than the target QP.
  cures: >-
    Use the SRQ number that the receiving process advertised, and open the same XRC domain for the SRQ and the target
    QP.
  scenario: conformance/ib/xrc-srq-missing.yaml
RESERVED:
  means: No meaning is defined. The requester drops the packet.
  causes: The responder's stack is faulty, or the byte was read from the wrong offset.
  cures: Check that this is the first byte of an AETH, which follows the 12 bytes of the BTH.
  scenario: conformance/ib/stray-responses.yaml
