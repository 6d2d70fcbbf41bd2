# The numbers are the driver's event ids. What makes the adapter raise an event is inferred from its name.
AMP_UNALLOCATED_STAG:
  number: 0x0102
  means: An access named an STag that was never allocated, or has been freed.
  like: 0/1/00
  scenario: conformance/terminate/write-unallocated-stag.yaml
AMP_INVALID_STAG:
  number: 0x0103
  means: An access named an STag that exists but has been invalidated.
  like: 0/1/00
  scenario: conformance/terminate/write-invalidated-stag.yaml
AMP_BAD_QP:
  number: 0x0104
  means: An access named an STag that is bound to another QP.
  like: 0/1/03
  scenario: conformance/terminate/write-other-qp.yaml
AMP_BAD_PD:
  number: 0x0105
  means: An access named an STag of another protection domain.
  like: 0/1/03
  scenario: conformance/terminate/read-other-domain.yaml
AMP_BAD_STAG_KEY:
  number: 0x0106
  means: The STag's index names a region, but its key byte is not that region's.
  like: 0/1/00
  scenario: conformance/terminate/write-wrong-key.yaml
AMP_BAD_STAG_INDEX:
  number: 0x0107
  means: The STag's index is outside the adapter's table.
  like: 0/1/00
AMP_BOUNDS_VIOLATION:
  number: 0x0108
  means: An access reaches outside its region.
  like: 0/1/01
  scenario: conformance/terminate/write-out-of-bounds.yaml
AMP_RIGHTS_VIOLATION:
  number: 0x0109
  means: The region does not allow this kind of access.
  like: 0/1/02
  scenario: conformance/terminate/write-without-right.yaml
AMP_TO_WRAP:
  number: 0x010A
  means: The tagged offset plus the length wraps past 2^64.
  like: 0/1/04
  scenario: conformance/terminate/write-that-wraps.yaml
AMP_FASTREG_SHARED:
  number: 0x010B
  means: A fast registration named a shared STag.
  causes: The STag was not allocated for fast registration.
  cures: Allocate a region for fast registration, and use its STag.
AMP_FASTREG_VALID_STAG:
  number: 0x010C
  means: A fast registration named an STag that is still valid.
  causes: The region was used again before its last registration had been invalidated.
  cures: Invalidate the STag, locally or by the peer's Send, before you register it again.
AMP_FASTREG_MW_STAG:
  number: 0x010D
  means: A fast registration named a window's STag.
  like: AMP_FASTREG_SHARED
AMP_FASTREG_INVALID_RIGHTS:
  number: 0x010E
  means: A fast registration asked for rights that it cannot have.
  causes: It asked for a remote right without the local one that goes with it.
  cures: Give local_write with remote_write.
AMP_FASTREG_PBL_TABLE_OVERFLOW:
  number: 0x010F
  means: A fast registration's page list does not fit its table.
  causes: The buffer has more pages than the region was allocated for.
  cures: Allocate the region for the longest page list, or split the buffer.
AMP_FASTREG_INVALID_LENGTH:
  number: 0x0110
  means: A fast registration has an invalid length.
  causes: The length does not fit the page list and the offset into its first page.
  cures: Work out the length from the pages that are mapped.
AMP_INVALIDATE_SHARED:
  number: 0x0111
  means: The STag to invalidate is shared by several streams.
  like: 0/2/09
  scenario: conformance/terminate/invalidate-shared-stag.yaml
AMP_INVALIDATE_NO_REMOTE_ACCESS_RIGHTS:
  number: 0x0112
  means: The peer tried to invalidate a region that allows no remote access.
  causes: A Send with Invalidate named a key that is only for local use.
  cures: Invalidate such a region locally, and let the peer name only keys that it was given.
  scenario: conformance/terminate/nes-invalidate-a-local-region.yaml
AMP_INVALIDATE_MR_WITH_BOUND_WINDOWS:
  number: 0x0113
  means: The region to invalidate has windows bound to it.
  causes: The region's key was named in place of the window's, or a window was forgotten.
  cures: Invalidate the windows first.
  scenario: conformance/terminate/invalidate-under-a-window.yaml
AMP_MWBIND_VALID_STAG:
  number: 0x0114
  means: A bind named a window that is still bound.
  like: MW_BIND_ERR
AMP_MWBIND_OF_MR_STAG:
  number: 0x0115
  means: A bind gave a region's STag where the window's belongs.
  causes: The two keys of the bind were swapped.
  cures: Give the window as the thing to bind, and the region as what it is bound to.
AMP_MWBIND_TO_ZERO_BASED_STAG:
  number: 0x0116
  means: A bind's region is addressed from zero.
  causes: The region was registered as zero-based.
  cures: Bind windows to a region that is addressed by virtual address.
AMP_MWBIND_TO_MW_STAG:
  number: 0x0117
  means: A bind gave a window's STag where the region's belongs.
  like: AMP_MWBIND_OF_MR_STAG
AMP_MWBIND_INVALID_RIGHTS:
  number: 0x0118
  means: A bind asked for rights that its region cannot give.
  causes: The window allows remote writes, but its region lacks local_write.
  cures: Register the region with local_write.
AMP_MWBIND_INVALID_BOUNDS:
  number: 0x0119
  means: A bind's range is not inside its region.
  like: MW_BIND_ERR
AMP_MWBIND_TO_INVALID_PARENT:
  number: 0x011A
  means: A bind's region is not valid.
  causes: The region was deregistered or invalidated before the bind ran.
  cures: Keep the region valid for as long as its windows are in use.
AMP_MWBIND_BIND_DISABLED:
  number: 0x011B
  means: Binding is not allowed on this region or QP.
  like: MW_BIND_ERR
BAD_CLOSE:
  number: 0x0201
  means: A close began while the QP could not close cleanly.
  causes: The connection was closed with work still outstanding.
  cures: Agree with the peer on the end, wait for all completions, and then disconnect.
  scenario: conformance/terminate/nes-fatal-error-after-fin.yaml
RDMAP_ROE_BAD_LLP_CLOSE:
  number: 0x0202
  means: The peer closed TCP in the middle of an FPDU or a message.
  like: 2/0/01
CQ_OPERATION_ERROR:
  number: 0x0203
  means: A completion queue failed. The driver raises CQ_ERR, and sends no Terminate.
  like: CQ_ERR
PRIV_OPERATION_DENIED:
  number: 0x0204
  means: A QP without the privilege tried a privileged operation.
  causes: A user's QP used what only the kernel's may, such as STag 0 or fast registration.
  cures: Register the memory in the ordinary way, and use its key.
RDMA_READ_WHILE_ORD_ZERO:
  number: 0x0205
  means: A Read was posted while the QP's ORD is 0.
  causes: The connection was made with an initiator depth of 0, often from parameters that were left zeroed.
  cures: Connect or accept with an ORD of 1 or more, and give the peer an IRD to match.
STAG_ZERO_INVALID:
  number: 0x0206
  means: An access named STag 0 where that is not allowed.
  causes: The key was never filled in, or was used before the peer's advertisement had come.
  cures: Wait for the peer's key before you post.
DDP_INVALID_MSN_GAP_IN_MSN:
  number: 0x0301
  means: A message's MSN is not the next one.
  like: 1/2/03
  scenario: conformance/terminate/msn-gap.yaml
DDP_INVALID_MSN_RANGE_IS_NOT_VALID:
  number: 0x0302
  means: A message's MSN belongs to no available buffer.
  like: 1/2/03
DDP_UBE_DDP_MESSAGE_TOO_LONG_FOR_AVAILABLE_BUFFER:
  number: 0x0303
  means: A Send is longer than its receive.
  like: 1/2/05
  scenario: conformance/terminate/send-too-long.yaml
DDP_UBE_INVALID_DDP_VERSION:
  number: 0x0304
  means: A segment's DDP version is not 1.
  like: 1/1/04
  scenario: conformance/terminate/tagged-version.yaml
DDP_UBE_INVALID_MO:
  number: 0x0305
  means: A segment's message offset is not in its buffer.
  like: 1/2/04
  scenario: conformance/terminate/bad-offset.yaml
DDP_UBE_INVALID_MSN_NO_BUFFER_AVAILABLE:
  number: 0x0306
  means: An untagged message found no buffer.
  like: 1/2/02
  scenario: conformance/terminate/no-buffer.yaml
DDP_UBE_INVALID_QN:
  number: 0x0307
  means: A segment names a queue that does not exist.
  like: 1/2/01
  scenario: conformance/terminate/nes-is-reset-while-it-waits.yaml
DDP_NO_L_BIT:
  number: 0x0308
  means: A message that must be one segment lacks the last flag.
  like: 1/0/00
RDMAP_ROE_INVALID_RDMAP_VERSION:
  number: 0x0311
  means: A message's RDMAP version is not 1.
  like: 0/2/05
  scenario: conformance/terminate/nes-checks-a-terminates-place.yaml
RDMAP_ROE_UNEXPECTED_OPCODE:
  number: 0x0312
  means: A message's opcode is unknown, unasked for, or on the wrong queue.
  like: 0/2/06
ROE_INVALID_RDMA_READ_REQUEST:
  number: 0x0313
  means: A Read Request is malformed.
  causes: The sender's stack built a request whose header is not 28 bytes.
  cures: Capture the traffic and run qpsim inspect on it; then fix the sender.
ROE_INVALID_RDMA_WRITE_OR_READ_RESP:
  number: 0x0314
  means: A Write or a Read Response is invalid.
  like: BAD_RESP_ERR
INVALID_ARP_ENTRY:
  number: 0x0401
  means: The connection's next-hop entry is invalid. The driver only logs it.
  causes: The neighbour's entry was removed while the connection was up.
  cures: Check ARP for the peer or its gateway.
INVALID_TCP_OPTION_RCVD:
  number: 0x0402
  means: A TCP segment had an invalid option. The driver only logs it.
  causes: The peer, or a box on the path, sent an option that the adapter cannot parse.
  cures: Find the option in a capture, and turn it off at its source.
STALE_ARP_ENTRY:
  number: 0x0403
  means: The connection's next-hop entry is stale. The driver only logs it.
  like: INVALID_ARP_ENTRY
LLP_CLOSE_COMPLETE:
  number: 0x0501
  means: TCP has closed in both directions. The driver now flushes the QP and reports any error that it has held back.
  causes: The end of every graceful close, and of a close after a Terminate.
  cures: None is needed.
LLP_CONNECTION_RESET:
  number: 0x0502
  means: The peer reset the TCP connection.
  like: CONN_RESET
  scenario: conformance/terminate/nes-is-reset-while-it-waits.yaml
LLP_FIN_RECEIVED:
  number: 0x0503
  means: The peer's FIN has come. A QP in RTS moves to CLOSING, and the application is told of the disconnect.
  like: PEER_CLOSE
  scenario: conformance/terminate/nes-fatal-error-after-fin.yaml
LLP_RECEIVED_MARKER_AND_LENGTH_FIELDS_DONT_MATCH:
  number: 0x0504
  means: A marker and the length fields disagree on where an FPDU starts.
  like: 2/0/03
  scenario: conformance/terminate/marker.yaml
LLP_RECEIVED_MPA_CRC_ERROR:
  number: 0x0505
  means: An FPDU's CRC is wrong.
  like: 2/0/02
  scenario: conformance/terminate/crc.yaml
LLP_SEGMENT_TOO_LARGE:
  number: 0x0506
  means: A segment is longer than MPA allows.
  like: 1/0/00
LLP_SEGMENT_TOO_SMALL:
  number: 0x0507
  means: A segment is shorter than its header.
  like: 1/0/00
  scenario: conformance/terminate/short-segment.yaml
LLP_SYN_RECEIVED:
  number: 0x0508
  means: A SYN came on an open connection. The driver only logs it.
  causes: The peer restarted and uses the same port again, or an old SYN was delayed.
  cures: Close the old connection, if the peer has forgotten it.
LLP_TERMINATE_RECEIVED:
  number: 0x0509
  means: The peer sent a Terminate. The driver checks its header, discards its cause, closes, and then raises QP_FATAL.
  causes: The peer found a fault in what this host sent, or had one of its own.
  cures: Take the cause from a capture, or from the peer's log, and look that up.
  scenario: conformance/terminate/nes-receives-a-terminate.yaml
LLP_TOO_MANY_RETRIES:
  number: 0x050A
  means: TCP used up its retransmissions.
  like: XMIT_TIMEDOUT
  scenario: conformance/terminate/nes-retries-exhausted.yaml
LLP_TOO_MANY_KEEPALIVE_RETRIES:
  number: 0x050B
  means: Keep-alive probes went unanswered. The driver only logs it.
  like: XMIT_TIMEDOUT
RESET_SENT:
  number: 0x0601
  means: The adapter has sent a TCP reset. The QP moves to ERROR and is flushed.
  causes: The application moved the QP to ERROR, or TCP had not closed within a second of a Terminate.
  cures: None, if the application meant it. Otherwise look at the event before this one.
  scenario: conformance/terminate/nes-resets-after-a-second.yaml
TERMINATE_SENT:
  number: 0x0602
  means: The adapter has sent its Terminate. The driver now sends a FIN.
  causes: An earlier event on this QP made the driver build a Terminate.
  cures: Look at that earlier event.
  scenario: conformance/terminate/nes-reports-after-the-close.yaml
DDP_LCE_LOCAL_CATASTROPHIC:
  number: 0x0700
  means: A fatal error in DDP. The driver also uses it for a received Terminate that is tagged or lacks the last flag.
  like: 1/0/00
  scenario: conformance/terminate/nes-answers-malformed-terminates.yaml
