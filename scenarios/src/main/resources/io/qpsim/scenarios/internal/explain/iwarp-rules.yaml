# What MPA, DDP, RDMAP and their extensions require.
default:
  causes: An application cannot break it. It takes a faulty iWARP stack, or in a scenario a raw host or a fault.
  cures: Capture the traffic and run qpsim inspect on it, to see which end is at fault; then fix that stack.
MPA-1:
  means: Start-up begins with the initiator's Request. The responder sends nothing until it has read and checked that.
  like: 2/0/04
  scenario: conformance/mpa/initiator-opens-with-request.yaml
MPA-2:
  means: A start-up frame with the wrong key ends the TCP connection. So does a Request in the place of a Reply.
  like: 2/0/04
  scenario: conformance/mpa/wrong-key.yaml
MPA-3:
  means: A start-up frame of a revision that the receiver cannot use ends the TCP connection.
  like: 2/0/04
  scenario: conformance/mpa/unusable-revision.yaml
MPA-4:
  means: A start-up frame has at most 512 bytes of private data. A longer one ends the TCP connection.
  causes: >-
    The application's private data is too long for the peer. cxgb3 takes only 256 bytes, and revision 2 uses 4 of the
    512 itself.
  cures: Send less, and put the rest in the first message.
  scenario: conformance/mpa/too-much-private-data.yaml
MPA-5:
  means: >-
    Reserved flags of a start-up frame, and the reject flag of a Request, are zero when sent and mean nothing when
    received.
  scenario: conformance/mpa/reserved-flags.yaml
MPA-6:
  means: Each end inserts markers if, and only if, its peer asked for them. The two directions may differ.
  causes: A stack takes its own M flag to govern what it sends.
  cures: Insert markers according to the peer's flag, and expect them according to your own.
  scenario: conformance/mpa/markers-inbound-only.yaml
MPA-7:
  means: If either end asks for CRCs, both ends send and check them.
  causes: A stack goes by its own C flag alone.
  cures: Use CRCs unless both frames have C clear.
  scenario: conformance/mpa/crc-asked-by-initiator.yaml
MPA-8:
  means: With CRCs off, each FPDU still ends in four CRC bytes, whose value does not matter.
  scenario: conformance/mpa/crc-off.yaml
MPA-9:
  means: An end asks for CRCs unless it has been set up not to.
  causes: CRCs were turned off for speed; siw has them off by default.
  cures: Ask for them at one end at least (mpa.crc in a profile).
  scenario: conformance/mpa/responder-waits-for-request.yaml
MPA-10:
  means: After a rejecting Reply neither end speaks MPA any more. Closing TCP is left to the layer above.
  causes: The responder's application rejected the request, and an end went on sending.
  cures: Read the Reply's private data for the reason, and close.
  scenario: conformance/mpa/rejection-at-initiator.yaml
MPA-11:
  means: The responder sends no FPDU, and no marker, until it has received a good FPDU.
  causes: >-
    The accepting side's application sends first. Its Send then waits, and if the peer only listens, both wait for ever.
  cures: >-
    Let the connecting side send first, or agree on a ready-to-receive message with revision 2 (mpa.peer_to_peer in a
    profile).
  scenario: conformance/mpa/responder-speaks-second.yaml
MPA-12:
  means: An FPDU carries exactly one DDP segment, of no more than 64768 bytes.
  like: 1/0/00
  scenario: conformance/mpa/largest-ulpdu.yaml
MPA-13:
  means: >-
    Zero bytes pad an FPDU to a multiple of four. The receiver includes them in the CRC, and otherwise ignores them.
  scenario: conformance/mpa/pad.yaml
MPA-14:
  means: The CRC32c is taken over the length field, the segment, the pad and any markers.
  like: 2/0/02
  scenario: conformance/mpa/crc-asked-by-responder.yaml
MPA-15:
  means: With markers on, one comes before the first FPDU, and another at every 512th byte of the stream.
  like: 2/0/03
  scenario: conformance/mpa/marker-inside-fpdu.yaml
MPA-16:
  means: A marker within an FPDU holds the distance back to that FPDU's length field.
  like: 2/0/03
  scenario: conformance/mpa/marker-points-elsewhere.yaml
MPA-17:
  means: A marker that falls between two FPDUs holds zero, and the CRC of the second covers it.
  like: 2/0/03
  scenario: conformance/mpa/marker-between-fpdus.yaml
MPA-18:
  means: A marker that falls between the pad and the CRC is covered by that CRC.
  like: 2/0/03
  scenario: conformance/mpa/marker-before-crc.yaml
MPA-19:
  means: >-
    The first two bytes of a marker and the low two bits of its pointer are zero when sent, and mean nothing when
    received.
  scenario: conformance/mpa/marker-reserved-bits.yaml
MPA-20:
  means: MPA hands DDP just the segment and its length. Markers, pad and CRC are taken out.
  scenario: conformance/mpa/marker-inside-fpdu.yaml
MPA-21:
  means: The largest segment is what fits one TCP segment beside MPA's own bytes, but never below 128 or above 64768.
  scenario: conformance/mpa/mulpdu-of-a-small-mtu.yaml
MPA-22:
  means: A receiver copes however TCP cuts the stream, and passes on only whole FPDUs that it has checked.
  causes: >-
    A stack expects each FPDU to start a TCP segment. qpsim inspect also notes a wrong TCP checksum under this rule.
  cures: >-
    Parse the byte stream and not its segments. For wrong checksums, check the link, or whether the capture was taken
    before checksum offload.
  scenario: conformance/mpa/any-segmentation.yaml
MPA-23:
  means: MPA detects a lost connection, a wrong CRC, a wrong marker and a bad start-up frame.
  causes: The peer closed inside an FPDU or died, bytes were damaged on the way, or the ends disagree on markers.
  cures: Look up the Terminate's cause, 2/0/01 to 2/0/04. A wrong CRC on the first FPDU draws a close and no Terminate.
  scenario: conformance/mpa/nothing-after-a-bad-crc.yaml
MPA-24:
  means: Once MPA has found an error, it passes on nothing more from that direction.
  causes: More FPDUs were on their way behind a bad one.
  cures: Look at the first error; these drops only follow from it.
  scenario: conformance/mpa/nothing-after-a-bad-crc.yaml
MPA-25:
  means: After a wrong CRC or marker MPA leaves TCP open, so that a Terminate can still be sent.
  scenario: conformance/mpa/nothing-after-a-bad-crc.yaml
MPA2-1:
  means: >-
    An enhanced start-up frame has revision 2 or higher, and its private data begins with four bytes of IRD and ORD.
  scenario: conformance/mpa2/enhanced-without-depths.yaml
MPA2-2:
  means: The Reply is enhanced if the Request was, and plain if it was not. A plain Request must be served.
  scenario: conformance/mpa2/plain-request.yaml
MPA2-3:
  means: A responder that knows only revision 1 closes TCP when an enhanced Request comes.
  causes: The initiator uses revision 2 with an older adapter, such as cxgb3.
  cures: Connect again with revision 1 (mpa.revision in a profile).
  scenario: conformance/mpa2/responder-without-revision-2.yaml
MPA2-4:
  means: An initiator that needs nothing from revision 2 sends a plain Request.
  scenario: conformance/mpa/initiator-opens-with-request.yaml
MPA2-5:
  means: The responder's ORD does not exceed the IRD in the Request.
  like: 2/0/06
  scenario: conformance/mpa2/responder-caps-its-ord.yaml
MPA2-6:
  means: After the Reply, the initiator's IRD is at least the Reply's ORD, and its ORD is at most the Reply's IRD.
  scenario: conformance/mpa2/initiator-adjusts-its-depths.yaml
MPA2-7:
  means: An initiator that cannot raise its IRD to the Reply's ORD sends Terminate 2/0/06.
  like: 2/0/06
  scenario: conformance/mpa2/insufficient-ird.yaml
MPA2-8:
  means: Each application is shown its peer's IRD and ORD, even when the connection is rejected.
  scenario: conformance/mpa2/enhanced-frames.yaml
MPA2-9:
  means: >-
    A depth of 0x3FFF leaves the matter to the applications. The Reply has it in the opposite field, and neither end
    changes that depth.
  scenario: conformance/mpa2/unnegotiated-reply.yaml
MPA2-10:
  means: >-
    The Reply's peer-to-peer flag is the Request's. Without it, the three ready-to-receive flags are zero and mean
    nothing.
  scenario: conformance/mpa2/client-server-model.yaml
MPA2-11:
  means: >-
    In peer-to-peer mode the Request lists every ready-to-receive message that the initiator can send, and the Reply
    lists at least one.
  like: 2/0/07
  scenario: conformance/mpa2/no-shared-rtr.yaml
MPA2-12:
  means: When a ready-to-receive message has been agreed, the initiator sends it before any other FPDU.
  scenario: conformance/mpa2/send-rtr.yaml
MPA2-13:
  means: >-
    An initiator with no usable ready-to-receive message sends Terminate 2/0/07. Any other local failure in set-up is
    2/0/05.
  like: 2/0/07
  scenario: conformance/mpa2/local-failure-in-setup.yaml
DDP-1:
  means: Every segment has DDP version 1. Its reserved bits are zero when sent, and mean nothing when received.
  like: 1/1/04
  scenario: conformance/ddp/tagged-version.yaml
DDP-2:
  means: Only a message's final segment has the last flag. It has the highest offset, and is sent after the others.
  scenario: conformance/ddp/read-request-not-last.yaml
DDP-3:
  means: All segments of a message have the same STag, or queue and MSN, and the same RDMAP bytes.
  scenario: conformance/ddp/tagged-segments.yaml
DDP-4:
  means: On each queue the first message has MSN 1, and each later one the next number, modulo 2^32.
  like: 1/2/03
  scenario: conformance/ddp/msn-per-queue.yaml
DDP-5:
  means: A segment's MO counts the message's bytes before it. Its tagged offset is the message's first plus that count.
  like: 1/2/04
  scenario: conformance/ddp/tagged-segments.yaml
DDP-6:
  means: A segment is no longer than MPA's limit for the connection, and a message is shorter than 4 GiB.
  causes: The application posted 4 GiB or more in one request.
  cures: Split the transfer into several requests.
  scenario: conformance/ddp/message-of-4-gib.yaml
DDP-7:
  means: An empty message is sent as a single segment.
  scenario: conformance/ddp/empty-messages.yaml
DDP-8:
  means: The receiver does not check the STag or the offset of an empty tagged message.
  scenario: conformance/ddp/empty-messages.yaml
DDP-9:
  means: Messages leave in the order in which they were submitted, and each is delivered once, in that order.
  scenario: conformance/ddp/delivered-once.yaml
DDP-10:
  means: A message is delivered only when its last segment has come, and it and all before it are in memory.
  scenario: conformance/ddp/delivery-waits.yaml
DDP-11:
  means: The delivery of an untagged message tells its length.
  scenario: conformance/ddp/placement-out-of-order.yaml
DDP-12:
  means: A segment for a queue that does not exist is refused.
  like: 1/2/01
  scenario: conformance/ddp/unknown-queue.yaml
DDP-13:
  means: An untagged segment is refused if no buffer is posted for its MSN, or the MSN is out of range.
  like: 1/2/02
  scenario: conformance/ddp/no-buffer.yaml
DDP-14:
  means: An untagged segment that starts or ends beyond its buffer is refused.
  like: 1/2/05
  scenario: conformance/ddp/message-too-long.yaml
DDP-15:
  means: A tagged segment is refused unless its STag is valid, belongs to this stream and allows writing.
  like: 1/1/00
  scenario: conformance/ddp/write-to-freed-region.yaml
DDP-16:
  means: A tagged segment that starts or ends outside its region, or whose offset wraps, is refused.
  like: 1/1/01
  scenario: conformance/ddp/write-out-of-bounds.yaml
DDP-17:
  means: Once a segment has been refused, nothing more is placed, and later segments are dropped without a word.
  causes: More segments were on their way behind a bad one.
  cures: Look at the first refusal; these drops only follow from it.
  scenario: conformance/terminate/nes-first-error-wins.yaml
DDP-18:
  means: >-
    Nothing may be posted after this end has begun to close, and a close that leaves a message unfinished aborts the
    stream.
  causes: The application posted after it disconnected, or the peer closed in the middle of a message.
  cures: Agree with the peer on the end, wait for all completions, and then disconnect.
  scenario: conformance/ddp/post-after-close.yaml
DDP-19:
  means: DDP reports a fatal error to the layer above, and leaves it to that layer to end the stream.
  causes: >-
    qpsim inspect notes under this rule a Terminate for a fault of its sender's own, or with an unregistered cause.
  cures: Look up the Terminate's cause, and read the log of the host that sent it.
  scenario: conformance/ddp/error-is-reported-upward.yaml
RDMAP-1:
  means: Writes and Read Responses are tagged. Sends use queue 0, Read Requests queue 1, and Terminates queue 2.
  causes: >-
    A stack sends an opcode on the wrong queue or buffer model. qpsim inspect also notes a vendor's dialect of the
    Terminate under this rule.
  cures: Fix the sender's stack. A dialect needs no cure, only a decoder that knows it.
  scenario: conformance/rdmap/send-on-the-read-queue.yaml
RDMAP-2:
  means: >-
    RDMAP's reserved bits, and the STag of a Send that invalidates nothing, are zero when sent and mean nothing when
    received.
  scenario: conformance/ddp/reserved-bits.yaml
RDMAP-3:
  means: The receiver checks the opcode and the RDMAP version of each message.
  like: 0/2/06
  scenario: conformance/rdmap/reserved-opcode.yaml
RDMAP-4:
  means: The target's application is not told of a good Write or Read Request.
  causes: An application waits for a completion of its peer's Write, and none comes.
  cures: Follow the Write with a Send, or use immediate data.
  scenario: conformance/rdmap/one-sided.yaml
RDMAP-5:
  means: Each Read Request draws one Read Response, to the sink STag and offset that it gave.
  like: BAD_RESP_ERR
  scenario: conformance/rdmap/short-response.yaml
RDMAP-6:
  means: >-
    A Read of one byte or more is refused unless its STag is valid for the stream and allows it, and its range is in the
    region and does not wrap.
  causes: The key is stale, the range passes an end of the region, or the region lacks remote_read.
  cures: Look up the Terminate's cause, 0/1/00 to 0/1/04, which tells these apart.
  scenario: conformance/rdmap/read-without-right.yaml
RDMAP-7:
  means: A Read of no bytes is not checked, and draws an empty Response.
  scenario: conformance/rdmap/empty-read.yaml
RDMAP-8:
  means: A Read sees all that came before it on the stream, and Reads are answered in their order.
  causes: A Read may also see a later Write or Send, which surprises some applications.
  cures: Fence the later request.
  scenario: conformance/rdmap/responses-in-order.yaml
RDMAP-9:
  means: An end has no more Reads outstanding than its ORD, and accepts no more than its IRD.
  causes: One end's ORD is above the other's IRD, which MPA revision 1 does not check; or the ORD is 0.
  cures: Exchange the depths in private data or use revision 2, and keep each ORD from 1 to the peer's IRD.
  scenario: conformance/rdmap/ird.yaml
RDMAP-10:
  means: Each Send takes one receive, even if it is empty, and Sends are delivered in order.
  like: 1/2/02
  scenario: conformance/rdmap/four-kinds-of-send.yaml
RDMAP-11:
  means: A Send with Invalidate revokes an STag that is valid on this stream. Any other STag ends the stream.
  like: 0/2/09
  scenario: conformance/rdmap/send-with-invalidate.yaml
RDMAP-12:
  means: An STag that several streams share cannot be invalidated by a peer.
  like: 0/2/09
  scenario: conformance/rdmap/invalidate-shared-stag.yaml
RDMAP-13:
  means: An STag works only in its own protection domain or stream, and only until it is revoked.
  causes: The key was used after its region was deregistered or invalidated, or through a QP that it does not belong to.
  cures: Keep the region valid until the peer is done, and register it in the QP's protection domain.
  scenario: conformance/ddp/write-to-freed-region.yaml
RDMAP-14:
  means: A peer should not be able to guess an STag.
  causes: An application assumes that keys are small, consecutive, or the same from run to run.
  cures: Use only the keys that the peer advertises.
RDMAP-15:
  means: Requests start and complete in the order in which they were posted.
  causes: A Send seems late because a Read before it is still unanswered.
  cures: Put work that must not wait on another QP.
  scenario: conformance/rdmap/completion-order.yaml
RDMAP-16:
  means: A Send or a Write completes when the layers below have taken it, and a Read when its Response has come.
  causes: An application takes a Send's or a Write's success as proof that the peer has the data.
  cures: Wait for the peer's answer, or follow the Write with a Read.
  scenario: conformance/rdmap/send-completes-when-tcp-has-it.yaml
RDMAP-17:
  means: When a completion queue overflows, streams that do not use it go on.
  like: CQ_ERR
  scenario: conformance/rdmap/cq-overflow.yaml
EXT-1:
  means: An adapter that has atomics has both FetchAdd and CmpSwap, with their masks.
  like: 0/2/06
  scenario: conformance/ext/cmp-swap.yaml
EXT-2:
  means: Atomic Requests share queue 1, and the IRD and ORD, with Reads. Their Responses use queue 3.
  like: RDMAP-9
  scenario: conformance/ext/atomics-share-ird.yaml
EXT-3:
  means: An atomic whose target is not 8-byte aligned leaves memory alone, and ends the stream.
  causes: The remote address is not a multiple of 8, as in a packed structure.
  cures: Align the target to 8 bytes.
  scenario: conformance/ext/misaligned-atomic.yaml
EXT-4:
  means: An Atomic Request that is neither FetchAdd (0) nor CmpSwap (2) is refused.
  scenario: conformance/ext/unknown-atomic-opcode.yaml
EXT-5:
  means: Atomics are carried out and answered in order, and each completes when its Response has come.
  scenario: conformance/ext/atomics-in-order.yaml
EXT-6:
  means: An adapter carries out one atomic at a time, whichever streams they come from.
  causes: An application expects the same between an atomic and a Write, a CPU's store or another adapter.
  cures: Change the word only by atomics, through one adapter.
  scenario: conformance/ext/two-streams-one-counter.yaml
EXT-7:
  means: Immediate Data takes one receive, as a Send does, and is delivered in order with Sends.
  like: 1/2/02
  scenario: conformance/ext/immediate-data.yaml
EXT-8:
  means: Immediate Data that is not exactly 8 bytes long is refused.
  scenario: conformance/ext/short-immediate-data.yaml
