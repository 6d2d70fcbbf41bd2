# Each cause is layer/etype/code in hex (RFC 5040 4.8, RFC 6580, RFC 6581).
0/0/00:
  means: >-
    RDMAP local catastrophic error. The sender failed by itself; no message of its peer is to blame, and the code
    carries no meaning.
  causes: >-
    One of the sender's own work requests had a bad lkey or length, its CQ overflowed, it posted a Read while its ORD
    was 0, or its application moved the QP to TERMINATE.
  cures: >-
    Look on the host that sent the Terminate, at its first completion that is not WR_FLUSH_ERR and at its async events.
  scenario: conformance/rdmap/cq-overflow.yaml
0/1/00:
  means: >-
    RDMAP remote protection error: invalid STag. A Read or an atomic named an STag that the target does not have. nes
    and cxgb3 also send it for some Writes.
  causes: >-
    The key is stale because its region was deregistered or invalidated; the lkey was sent in place of the rkey; or the
    key's bytes were swapped on the way.
  cures: >-
    Keep the region registered until the peer says that it is done, advertise the new key after each registration, and
    agree on a byte order for keys.
  scenario: conformance/rdmap/read-of-unknown-stag.yaml
0/1/01:
  means: >-
    RDMAP remote protection error: base or bounds violation. A Read or an atomic reaches outside its region.
  causes: >-
    The address plus the length passes the end of the region, or an offset was given where the region's address belongs.
  cures: Advertise the address and the length with the key, and check each request against both.
  scenario: conformance/rdmap/read-out-of-bounds.yaml
0/1/02:
  means: >-
    RDMAP remote protection error: access rights violation. The region or the QP does not allow this kind of access.
  causes: >-
    The region was registered without remote_read, remote_write or remote_atomic, or the QP's access flags lack the
    right.
  cures: >-
    Give the right when you register the region, and in the QP's access flags. remote_write and remote_atomic also need
    local_write.
  scenario: conformance/rdmap/read-without-right.yaml
0/1/03:
  means: >-
    RDMAP remote protection error: the STag is not associated with this stream. The key is valid, but not for this QP.
  causes: >-
    The region is in another protection domain than the QP, or the key is that of a type 2 window bound through another
    QP.
  cures: Register the region in the QP's protection domain, and bind a window on the QP that will use it.
  scenario: conformance/rdmap/read-of-other-domain.yaml
0/1/04:
  means: >-
    RDMAP remote protection error: the tagged offset plus the length wraps past 2^64.
  causes: >-
    The remote address is garbage: never set, sign-extended from 32 bits, or the result of a negative offset.
  cures: Carry addresses as unsigned 64-bit numbers, and check the message that advertised this one.
  scenario: conformance/rdmap/read-that-wraps.yaml
0/1/09:
  means: >-
    RDMAP remote protection error: the STag cannot be invalidated by this peer.
  causes: A Send with Invalidate named a key of another protection domain or of another QP.
  cures: Invalidate only keys that the peer advertised on this connection.
  scenario: conformance/rdmap/invalidate-other-domain.yaml
0/1/FF:
  means: RDMAP remote protection error, with no reason given.
  causes: The adapter refused an access and has no closer code for it.
  cures: >-
    Check the key, the range and the rights of the request whose header the Terminate copies, and read the log of the
    host that sent it.
0/2/05:
  means: >-
    RDMAP remote operation error: invalid RDMAP version.
  causes: The peer speaks version 0, that of the RDMA Consortium, or its stack puts the version in the wrong bits.
  cures: Set both ends to the IETF's protocol, in which the second byte of each segment is 0x40 plus the opcode.
  scenario: conformance/rdmap/version.yaml
0/2/06:
  means: >-
    RDMAP remote operation error: unexpected opcode.
  causes: >-
    An atomic or Immediate Data went to an adapter without RFC 7306; a response came that nothing asked for; or the
    opcode is reserved, or on the wrong queue or buffer model.
  cures: >-
    MPA cannot negotiate atomics or immediate data, so agree on them in private data before you use them. The other
    cases are faults of the sender's stack.
  scenario: conformance/rdmap/reserved-opcode.yaml
0/2/07:
  means: >-
    RDMAP remote operation error: catastrophic, for this stream only.
  causes: >-
    An atomic's target is not 8-byte aligned, or a request or a response is malformed. siw also sends it for more Reads
    than its IRD.
  cures: >-
    Align atomics to 8 bytes, and keep the ORD at or below the peer's IRD. A malformed message is a fault of the
    sender's stack.
  scenario: conformance/ext/misaligned-atomic.yaml
0/2/08:
  means: >-
    RDMAP remote operation error: catastrophic, for every stream of the adapter.
  causes: The adapter that sent it has failed as a whole.
  cures: Read that host's kernel log, and reset its adapter before you connect again.
0/2/09:
  means: >-
    RDMAP remote operation error: the STag cannot be invalidated.
  causes: >-
    A Send with Invalidate named a key that is unknown or already invalid, that several streams share, or whose region
    has windows bound to it.
  cures: >-
    Invalidate each key once and from one side only. Give each connection a key of its own, such as a type 2 window's.
  scenario: conformance/rdmap/invalidate-shared-stag.yaml
0/2/FF:
  means: RDMAP remote operation error, with no reason given.
  causes: >-
    nes sends it for every event that has no code of its own, among them local faults, a bad close and TCP's retries
    running out.
  cures: The wire says no more. Look at the adapter event and the first failed completion on the host that sent it.
  scenario: conformance/terminate/invalidate-under-a-window.yaml
1/0/00:
  means: DDP local catastrophic error. It also serves for malformed segments that have no code of their own.
  causes: >-
    A segment is shorter than its header or longer than MPA allows, a one-segment message lacks the last flag, or a
    Terminate is malformed.
  cures: >-
    Capture the traffic and run qpsim inspect on it, to find the segment. With CRC off, turn it on, since a damaged
    length looks the same.
  scenario: conformance/ddp/read-request-not-last.yaml
1/1/00:
  means: >-
    DDP tagged buffer error: invalid STag. A Write or a Read Response named an STag that the target does not have, or
    may not write to.
  causes: >-
    The key is stale because its region was deregistered or invalidated, or the region lacks remote_write. On iWARP the
    buffer that a Read fills needs remote_write too.
  cures: >-
    Keep the region registered until the peer says that it is done, and register targets of Writes and buffers of Reads
    with local_write and remote_write.
  scenario: conformance/ddp/write-to-freed-region.yaml
1/1/01:
  means: >-
    DDP tagged buffer error: base or bounds violation. A Write or a Read Response reaches outside its region. nes also
    sends it for a Read Request.
  like: 0/1/01
  scenario: conformance/ddp/write-out-of-bounds.yaml
1/1/02:
  means: >-
    DDP tagged buffer error: the STag is not associated with this stream. The key is valid, but not for this QP.
  like: 0/1/03
  scenario: conformance/ddp/write-to-other-domain.yaml
1/1/03:
  means: >-
    DDP tagged buffer error: the tagged offset plus the length wraps past 2^64.
  like: 0/1/04
  scenario: conformance/ddp/write-that-wraps.yaml
1/1/04:
  means: >-
    DDP tagged buffer error: invalid DDP version.
  causes: >-
    The peer speaks version 0, that of the RDMA Consortium, or the receiver has lost the framing and takes payload for a
    header.
  cures: Set both ends to the IETF's protocol, and turn CRC on so that lost framing shows as such.
  scenario: conformance/ddp/tagged-version.yaml
1/2/01:
  means: >-
    DDP untagged buffer error: invalid queue number. nes also sends it for an STag that is bound to another QP.
  causes: >-
    The segment names a queue that the receiver lacks. Sends use 0, Read and atomic requests 1, Terminates 2, and atomic
    responses 3.
  cures: Fix the sender's stack. From nes, first check that the key belongs to this QP.
  scenario: conformance/ddp/unknown-queue.yaml
1/2/02:
  means: >-
    DDP untagged buffer error: no buffer for this MSN. iWARP has no receiver-not-ready reply, so this ends the
    connection.
  causes: >-
    A Send came while no receive was posted, or more Reads and atomics were outstanding than the receiver's IRD. siw
    also sends it for a Send that is too long.
  cures: >-
    Post receives before you connect or accept, and let the peer send only against credits that you give after
    reposting. Keep the ORD at or below the peer's IRD.
  scenario: conformance/ddp/no-buffer.yaml
1/2/03:
  means: >-
    DDP untagged buffer error: the MSN is out of range.
  causes: The sender skipped or repeated an MSN, or did not start at 1. cxgb3 also sends it for more Reads than its IRD.
  cures: Count MSNs from 1, apart for each queue and direction. Against cxgb3, keep the ORD at or below its IRD.
  scenario: conformance/ddp/msn-beyond-the-buffers.yaml
1/2/04:
  means: >-
    DDP untagged buffer error: invalid message offset.
  causes: A segment starts beyond the end of its receive or, on siw, not where the one before it ended.
  cures: >-
    Fix the sender's stack: a segment's MO is the number of payload bytes before it in its message.
  scenario: conformance/ddp/offset-outside-the-buffer.yaml
1/2/05:
  means: >-
    DDP untagged buffer error: the message is too long for its buffer.
  causes: The Send is longer than the receive at the head of the queue. Receives are used in order, whatever their size.
  cures: Make every receive as large as the largest message, and move larger data with Writes or Reads.
  scenario: conformance/ddp/message-too-long.yaml
1/2/06:
  means: >-
    DDP untagged buffer error: invalid DDP version.
  like: 1/1/04
  scenario: conformance/ddp/untagged-version.yaml
1/3/00:
  means: DDP's error type for the layer below it. The codes are that layer's to define, and MPA uses layer 2 instead.
  causes: The sender's stack reports a failure of MPA or TCP under DDP's layer.
  cures: Try the code as 2/0/xx, and read the log of the host that sent it.
2/0/01:
  means: >-
    MPA error: the TCP connection was closed, reset or lost.
  causes: >-
    The peer closed in the middle of an FPDU or a message, its process or host died, or TCP used up its retransmissions.
  cures: Check the peer and the link. Wait for your sends to complete before you close.
  scenario: conformance/mpa/close-inside-an-fpdu.yaml
2/0/02:
  means: >-
    MPA error: the FPDU's CRC is wrong.
  causes: >-
    Bytes were damaged in a way that TCP's checksum missed, the ends disagree on markers, or a software sender's buffer
    changed while it was being sent.
  cures: >-
    Leave a buffer alone until its completion. Check the link and any box on the path that rewrites TCP. A new stack
    should check that it writes the CRC32c least significant byte first.
  scenario: conformance/mpa/nothing-after-a-bad-crc.yaml
2/0/03:
  means: >-
    MPA error: a marker and the length fields disagree on where an FPDU starts. siw also sends it for a segment shorter
    than its header.
  causes: >-
    The sender counts the 512 bytes from the wrong place, or points its markers elsewhere than at the length field.
  cures: Count from the first byte after the start-up frame, markers included; or ask for no markers.
  scenario: conformance/mpa/marker-points-elsewhere.yaml
2/0/04:
  means: >-
    MPA error: the Request or Reply is invalid. TCP is closed at once, so this seldom goes on the wire.
  causes: >-
    The peer does not speak MPA, both ends sent a Request, the revision is unusable, or the private data is over 512
    bytes.
  cures: Check the port, and that one end connects while the other accepts. Use revision 1 with an older peer.
2/0/05:
  means: >-
    MPA error: local catastrophic. The sender could not finish setting up an enhanced connection.
  causes: Its QP could not enter RTS, as when it was destroyed or moved to ERR while connecting.
  cures: Leave the QP alone until the connection manager has answered, and look at that host's CM event.
  scenario: conformance/mpa2/local-failure-in-setup.yaml
2/0/06:
  means: >-
    MPA error: insufficient IRD. The initiator cannot serve as many Reads as the Reply's ORD.
  causes: >-
    The responder asked for more than the initiator's adapter allows, in place of capping its ORD at the Request's IRD.
  cures: Accept with an ORD no higher than the connect request shows.
  scenario: conformance/mpa2/insufficient-ird.yaml
2/0/07:
  means: >-
    MPA error: no matching ready-to-receive option.
  causes: In peer-to-peer mode the two ends share none of the empty Send, Write and Read.
  cures: >-
    Enable a kind that both know (mpa.rtr in a profile), or turn peer-to-peer off and let the connecting side send
    first.
  scenario: conformance/mpa2/no-shared-rtr.yaml
2/3/02:
  means: >-
    MPA's CRC error, 2/0/02, as nes and the Chelsio drivers send it: with DDP's error type for the lower layer. No RFC
    registers it.
  like: 2/0/02
  scenario: conformance/terminate/crc.yaml
2/3/03:
  means: >-
    MPA's marker error, 2/0/03, as nes and the Chelsio drivers send it: with DDP's error type for the lower layer. No
    RFC registers it.
  like: 2/0/03
  scenario: conformance/terminate/marker.yaml
