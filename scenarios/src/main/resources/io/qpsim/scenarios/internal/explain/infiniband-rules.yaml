# What InfiniBand and RoCE require. The specification was not available, so they follow Linux, captures and second-hand
# notes.
default:
  causes: >-
    An application cannot break it. It takes a faulty adapter or stack, or in a scenario a raw host, a script or a
    fault.
  cures: Run qpsim inspect on a capture or the script, to find the packet; then fix its sender.
PKT-1:
  means: A packet has the headers that its opcode calls for, in their order, and no others.
  scenario: conformance/ib/rc-send-opcodes.yaml
PKT-2:
  means: The lengths in the LRH and the GRH, and the BTH's pad count, match the packet's bytes.
  scenario: conformance/ib/pad.yaml
PKT-3:
  means: >-
    A First or Middle packet has exactly the path MTU of payload. A Last has from one byte up to that, and an Only may
    also be empty.
  causes: The two QPs were given different path MTUs.
  cures: Set the same path_mtu at both ends, no larger than the smallest link carries.
  scenario: conformance/ib/short-first.yaml
PKT-4:
  means: The ICRC covers the whole packet, except the fields that switches and routers may change.
  causes: >-
    The packet was damaged, or a box on the path rewrote an address or a port. On RoCEv2 the ICRC also covers the IP
    identification.
  cures: Check the link, and keep NAT off the path.
  scenario: conformance/ib/corrupt-packet.yaml
PKT-5:
  means: >-
    A packet is dropped in silence if its CRC, version or P_Key is wrong, or its QP is unknown, not ready or of another
    service.
  causes: >-
    The sender has the wrong QP number or partition, the receiver is not yet in RTR or has failed, or the link damages
    packets.
  cures: >-
    Check what the two ends exchanged, and send only once the peer is in RTR. The requester sees just RETRY_EXC_ERR.
  scenario: conformance/ib/silent-drops.yaml
PKT-6:
  means: Only the final packet of a Send, or of a Write with Immediate, may have the solicited bit.
  scenario: conformance/ib/solicited-bit.yaml
REQ-1:
  means: Requests are numbered from sq_psn, modulo 2^24. A Read takes one PSN for each packet of its response.
  causes: A sender uses a PSN again, or counts a long Read as one.
  cures: >-
    Advance the PSN by one for each packet, and after a Read by its length in path MTUs, rounded up and at least one.
  scenario: conformance/ib/first-psn-is-sq-psn.yaml
REQ-2:
  means: An ACK completes every Send and Write up to its PSN, in the order of posting.
  scenario: conformance/ib/one-ack-for-many.yaml
REQ-3:
  means: A sequence NAK acknowledges all before its PSN, and the requester resends from there.
  like: SEQUENCE_ERROR
  scenario: conformance/ib/sequence-nak.yaml
REQ-4:
  means: >-
    If a response comes for something later than an unanswered Read or atomic, the requester resends from that request.
  causes: The response to the Read or the atomic was lost.
  cures: None for a rare one. If there are many, look for loss on the way back.
  scenario: conformance/ib/response-passes-an-atomic.yaml
REQ-5:
  means: When part of a Read's response has come, the requester asks again only for the rest.
  like: REQ-4
  scenario: conformance/ib/read-loses-its-end.yaml
REQ-6:
  means: The ACK timer runs for one to four times 4.096 us * 2^timeout. A timeout of 0 turns it off.
  causes: A timeout that is too small resends for nothing, and with 0 a lost last packet stalls the QP for ever.
  cures: Choose a timeout well above the round trip; 14 is 67 ms.
  scenario: conformance/ib/ack-timeout.yaml
REQ-7:
  means: After retry_cnt resends without progress, the next failure gives RETRY_EXC_ERR. Progress restores the count.
  like: RETRY_EXC_ERR
  scenario: conformance/ib/retries-run-out.yaml
REQ-8:
  means: After an RNR NAK the requester waits at least as long as its timer code says. Code 0 is the longest, 655.36 ms.
  causes: A receive was posted late, and the responder's min_rnr_timer is 0, as rdma_cm leaves it.
  cures: Post receives sooner, or set a short min_rnr_timer on the responder; 12 is 0.64 ms.
  scenario: conformance/ib/rnr-delay.yaml
REQ-9:
  means: After rnr_retry resends, the next RNR NAK gives RNR_RETRY_EXC_ERR. A count of 7 never runs out.
  like: RNR_RETRY_EXC_ERR
  scenario: conformance/ib/rnr-retries-run-out.yaml
REQ-10:
  means: The NAKs 0x61, 0x62 and 0x63 are final. The request fails with REM_INV_REQ_ERR, REM_ACCESS_ERR or REM_OP_ERR.
  causes: The responder refused the request.
  cures: Look up the NAK or the status, and the fault that the responder reported.
  scenario: conformance/ib/nak-remote-access.yaml
REQ-11:
  means: A response that is old, answers nothing, or has a reserved syndrome completes no request.
  causes: The network duplicated or delayed a response, or a resend crossed its answer.
  cures: None for a rare one. If there are many, raise timeout.
  scenario: conformance/ib/stray-responses.yaml
REQ-12:
  means: No more than max_rd_atomic Reads and atomics are outstanding, and a fenced request waits until there are none.
  causes: Reads queue up behind a small max_rd_atomic.
  cures: Raise it, together with the peer's max_dest_rd_atomic.
  scenario: conformance/ib/max-rd-atomic.yaml
REQ-13:
  means: A requester that has run out of credits still sends, one packet at a time.
  causes: The responder has few receives posted.
  cures: Post more of them ahead.
  scenario: conformance/ib/no-credits.yaml
REQ-14:
  means: A request that fails gets a completion, signalled or not. Those behind it are flushed in order.
  causes: A local key, length or opcode was wrong, or the response did not fit.
  cures: Look up the status of the first failed completion.
  scenario: conformance/ib/read-response-to-a-send.yaml
RSP-1:
  means: The responder answers a gap in the PSNs with a single NAK, which names the PSN that it expects.
  like: SEQUENCE_ERROR
  scenario: conformance/ib/one-nak-for-a-gap.yaml
RSP-2:
  means: A packet that asks for an acknowledgement gets one, and responses go out in the order of their PSNs.
  scenario: conformance/ib/ack-req-in-mid-message.yaml
RSP-3:
  means: The responder's MSN counts the messages that it has completed. Duplicates do not count.
  scenario: conformance/ib/msn.yaml
RSP-4:
  means: A Send or a Write that comes again is acknowledged, but not carried out again.
  causes: An acknowledgement was lost or late, so the requester resent; or the network duplicated the packet.
  cures: None for a rare one. If there are many, look for loss on the way back, or raise timeout.
  scenario: conformance/ib/duplicate-send-and-write.yaml
RSP-5:
  means: >-
    A Read that comes again is answered from memory as it is now, if the responder still remembers it, and is otherwise
    dropped.
  like: RSP-4
  scenario: conformance/ib/duplicate-read.yaml
RSP-6:
  means: An atomic that comes again gets the value that was saved the first time, and changes nothing.
  like: RSP-4
  scenario: conformance/ib/duplicate-atomic.yaml
RSP-7:
  means: A request that finds no receive draws an RNR NAK with the responder's min_rnr_timer. The expected PSN stays.
  like: RNR_RETRY_EXC_ERR
  scenario: conformance/ib/no-receive.yaml
RSP-8:
  means: >-
    A request with a bad opcode, length, alignment or key, or one that meets a bad receive, draws a fatal NAK. The
    responder reports it, and its QP enters ERR.
  causes: >-
    A stale rkey, an access outside the region or without the right, a Send longer than its receive, a misaligned
    atomic, or too many Reads.
  cures: Look up the NAK, 0x61 to 0x63, or the status of the requester's completion.
  scenario: conformance/ib/write-out-of-range.yaml
RSP-9:
  means: The R_Key of an empty Read or Write is not checked.
  scenario: conformance/ib/empty-read-and-write.yaml
RSP-10:
  means: A Write with Immediate takes a receive. A plain Write, a Read and an atomic take none.
  like: RNR_RETRY_EXC_ERR
  scenario: conformance/ib/what-uses-a-receive.yaml
RSP-11:
  means: >-
    An ACK's credit code never claims more receives than are posted. With an SRQ or XRC it is 0x1F, which says nothing.
  scenario: conformance/ib/credits-round-down.yaml
RSP-12:
  means: A Send with Invalidate revokes its key, and the receive's completion names that key.
  causes: The Send named a key that is unknown, of a type 1 window, or bound through another QP.
  cures: Invalidate only keys that the peer advertised for that purpose on this QP.
  scenario: conformance/ib/send-with-invalidate.yaml
UNR-1:
  means: On UC and UD nothing is acknowledged, and nothing is sent again.
  causes: An application takes a send's success as proof of delivery.
  cures: Acknowledge and resend in the application, or use RC.
  scenario: conformance/ib/uc-never-resends.yaml
UNR-2:
  means: On UC a missing packet costs its whole message. The responder starts afresh at the next First or Only.
  causes: A packet was lost or overtaken. A missing receive or a bad key also drops the message in silence.
  cures: Number your messages to notice a loss, or use RC.
  scenario: conformance/ib/uc-gap.yaml
UNR-3:
  means: A datagram with the wrong Q_Key, or one that finds no receive, is dropped in silence.
  causes: The two ends use different Q_Keys, or the receiver posts too late.
  cures: Send with the receiving QP's Q_Key, and keep receives posted ahead.
  scenario: conformance/ib/ud-drops.yaml
UNR-4:
  means: A UD receive begins with 40 bytes for the GRH, whether or not there was one, and byte_len counts them.
  causes: The buffer has room only for the payload, or the application reads from its first byte.
  cures: Make each UD receive 40 bytes larger, and read the data from offset 40.
  scenario: conformance/ib/ud-forty-bytes.yaml
QP-1:
  means: >-
    A QP makes only the moves of the state diagram, each with its required attributes and perhaps its optional ones. A
    refused move changes nothing.
  causes: A state was skipped, or the mask lacks an attribute or has one too many for this type of QP.
  cures: Go from RESET through INIT and RTR to RTS, with the attributes that ibv_modify_qp(3) lists for each move.
  scenario: conformance/ib/moves-of-rc.yaml
QP-2:
  means: A QP takes receives from INIT on, serves packets from RTR on, and sends only in RTS.
  causes: Work was posted, or the peer sent, before the QP was ready or after it had failed.
  cures: Post receives in INIT, and let neither end send until both are in RTR at least.
  scenario: conformance/ib/before-rts.yaml
QP-3:
  means: In ERR all work is flushed, even what is posted later. A move to RESET discards work without completions.
  like: WR_FLUSH_ERR
  scenario: conformance/ib/err-flushes.yaml
QP-4:
  means: A failed send moves an RC or XRC QP to ERR. A UC or UD QP moves to SQE, and still receives.
  causes: A send had a bad lkey, length or opcode.
  cures: Look up the status of its completion. From SQE, move the QP back to RTS.
  scenario: conformance/ib/uc-send-error.yaml
QP-5:
  means: >-
    In SQD a QP finishes the messages that it has begun and starts no others. It then raises SQ_DRAINED, if that was
    asked for.
  causes: Sends that were posted in SQD do not complete.
  cures: Move the QP back to RTS.
  scenario: conformance/ib/sqd.yaml
SRQ-1:
  means: Each setting of an SRQ's limit gives at most one event.
  like: SRQ_LIMIT_REACHED
  scenario: conformance/ib/srq-limit.yaml
SRQ-2:
  means: A QP that fails flushes only the receives that it has taken from its SRQ, and raises QP_LAST_WQE_REACHED.
  like: QP_LAST_WQE_REACHED
  scenario: conformance/ib/srq-outlives-a-qp.yaml
XRC-1:
  means: Every packet of an XRC request has an XRCETH, with the same SRQ throughout the message. Responses have none.
  scenario: conformance/ib/xrc-srq-changes-in-mid-message.yaml
XRC-2:
  means: The SRQ that an XRC request names gives the receive, the protection domain for keys, and the CQ.
  causes: A region was registered in another protection domain than the SRQ's, or the wrong CQ is polled.
  cures: Register regions in the SRQ's protection domain, and poll the SRQ's CQ.
  scenario: conformance/ib/xrc-srq-gives-the-cq.yaml
XRC-3:
  means: An XRC request fails, with both QPs, if its SRQ does not exist or is in another domain.
  like: INVALID_RD_REQUEST
  scenario: conformance/ib/xrc-srq-missing.yaml
XRC-4:
  means: >-
    XRC goes one way: the initiator's QP only sends, and the target's only receives.
  causes: An application tries to answer on the QP that received.
  cures: Make a second pair of QPs for the other direction.
  scenario: conformance/ib/xrc-is-one-way.yaml
CM-1:
  means: >-
    A message of the connection manager is a datagram of 256 bytes between the QPs numbered 1, with the Q_Key
    0x80010000.
  scenario: conformance/ib/cm-datagrams.yaml
CM-2:
  means: The starting PSN in a REQ or a REP is the one that its sender expects to receive, so the peer sends from it.
  causes: A stack takes its own announced PSN as the first to send.
  cures: Use the peer's starting PSN as sq_psn, and your own as rq_psn.
  scenario: conformance/ib/cm-starting-psns.yaml
CM-3:
  means: A REQ is rejected with reason 8 if nothing listens, and with 28 if the application refuses.
  like: REJECTED
  scenario: conformance/ib/cm-no-listener.yaml
CM-4:
  means: Through rdma_cm, private data is at most 56 bytes on a connect, 196 on an accept and 148 on a reject.
  causes: The application passes more, as it may on iWARP.
  cures: Send less, and put the rest in the first message.
  scenario: conformance/ib/cm-private-data.yaml
CM-5:
  means: A REQ that gets no answer is sent again until its retries run out. The application then gets UNREACHABLE.
  like: UNREACHABLE
  scenario: conformance/ib/cm-unreachable.yaml
