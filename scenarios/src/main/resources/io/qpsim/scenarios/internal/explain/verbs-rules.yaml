# What verbs and rdma_cm calls give: on RC over InfiniBand or RoCE, unless a rule says otherwise.
VB-1:
  means: >-
    A send that is posted before RTS is refused with EINVAL. Many real drivers accept it, and then drop or delay it.
  causes: The application sends before the connection is up.
  cures: Wait for ESTABLISHED, or move the QP to RTS first.
  scenario: conformance/verbs/posts-before-rts.yaml
VB-2:
  means: Receives may be posted from INIT on, and wait there. In RESET they are refused.
  causes: The application posts straight after it creates the QP.
  cures: Move the QP to INIT first.
  scenario: conformance/verbs/posts-before-rts.yaml
VB-3:
  means: Work that is posted in ERR is accepted, and completes with WR_FLUSH_ERR.
  like: WR_FLUSH_ERR
  scenario: conformance/verbs/posts-in-err.yaml
VB-4:
  means: A send that is posted in SQD waits, and one in SQE is flushed. Receives work in both.
  causes: The QP is being drained, or an earlier UC or UD send failed.
  cures: Move the QP back to RTS.
  scenario: conformance/verbs/posts-in-sqd.yaml
VB-5:
  means: An illegal move, or a wrong set of attributes, fails with EINVAL and leaves the QP as it was.
  like: QP-1
  scenario: conformance/verbs/illegal-modify.yaml
VB-6:
  means: A QP in RTR serves requests. One in RESET, INIT or ERR ignores them, and the requester gets RETRY_EXC_ERR.
  like: RETRY_EXC_ERR
  scenario: conformance/verbs/peer-not-ready.yaml
VB-7:
  means: A post to a full send queue fails with ENOMEM. What was posted before it stands.
  causes: >-
    More requests are outstanding than the queue is deep. A slot is free only once its completion, or a later one, has
    been polled.
  cures: Count the outstanding requests, signal some of them, and poll before you post more.
  scenario: conformance/verbs/send-queue-full.yaml
VB-8:
  means: A post fails if the receive queue or the SRQ is full, or if the request has too many SGEs.
  causes: The queue was created with too small a depth or too few SGEs.
  cures: Create it larger, or post a receive only for each that has completed.
  scenario: conformance/verbs/receive-queues-full.yaml
VB-9:
  means: A CQ that overruns raises CQ_ERR and cannot be used again. Its QPs get QP_FATAL.
  like: CQ_ERR
  scenario: conformance/verbs/cq-overrun.yaml
VB-10:
  means: An unsignalled request that succeeds has no completion, and holds its slot until a later completion is polled.
  causes: The application never signals, so the send queue fills and posts fail with ENOMEM.
  cures: Signal at least one request in every queue's depth of them, and poll it.
  scenario: conformance/verbs/unsignaled.yaml
VB-11:
  means: An unsignalled request that fails does have a completion.
  causes: The application does not expect completions for these requests.
  cures: Give each request a wr_id that can be looked up, and leave room in the CQ for them all.
  scenario: conformance/verbs/failed-request.yaml
VB-12:
  means: >-
    After a failed request's completion, those behind it are flushed in the order of posting, and so are the receives.
  like: WR_FLUSH_ERR
  scenario: conformance/verbs/failed-request.yaml
VB-13:
  means: In a completion with an error, only wr_id, status, qp_num and vendor_err are valid.
  causes: The application goes by the opcode or byte_len of a failed completion.
  cures: Check the status first, and tell requests apart by wr_id.
  scenario: conformance/verbs/failed-request.yaml
VB-14:
  means: A protection domain, a CQ or an SRQ that is in use cannot be destroyed; the call gives EBUSY.
  causes: A QP, a region or a window still refers to it.
  cures: Destroy objects in the reverse of the order in which they were made.
  scenario: conformance/verbs/objects-in-use.yaml
VB-15:
  means: >-
    A send with an lkey that is wrong, or of another protection domain, fails with LOC_PROT_ERR. The peer's QP stays in
    RTS.
  like: LOC_PROT_ERR
  scenario: conformance/verbs/bad-lkey.yaml
VB-16:
  means: >-
    A Read or an atomic whose buffer lacks local_write fails with LOC_PROT_ERR. The source of a Send or a Write needs no
    right.
  like: LOC_PROT_ERR
  scenario: conformance/verbs/sink-without-local-write.yaml
VB-17:
  means: >-
    A receive whose buffer may not be written fails with LOC_PROT_ERR when a Send comes. The sender gets REM_OP_ERR, and
    both QPs fail.
  like: LOC_PROT_ERR
  scenario: conformance/verbs/receive-in-a-deregistered-region.yaml
VB-18:
  means: A receive that is too small fails with LOC_LEN_ERR. The sender gets REM_INV_REQ_ERR, and both QPs fail.
  like: 1/2/05
  scenario: conformance/verbs/receive-too-small.yaml
VB-19:
  means: >-
    An rkey that is wrong, or of another protection domain, gives the requester REM_ACCESS_ERR and the responder
    QP_ACCESS_ERR. Both QPs fail.
  like: REM_ACCESS_ERR
  scenario: conformance/verbs/bad-rkey.yaml
VB-20:
  means: An access that passes either end of its region, or lacks the remote right, fails with REM_ACCESS_ERR.
  like: REM_ACCESS_ERR
  scenario: conformance/verbs/outside-the-region.yaml
VB-21:
  means: >-
    If the lkey and the rkey are both bad, a Write fails with LOC_PROT_ERR, and a Read or an atomic with REM_ACCESS_ERR.
  causes: The key that is used first fails first, and hides the other. The two may have been swapped.
  cures: Check both keys.
  scenario: conformance/verbs/both-keys-bad.yaml
VB-22:
  means: A region cannot be registered with remote_write or remote_atomic unless it has local_write.
  causes: The access flags name only the remote right.
  cures: Add local_write.
  scenario: conformance/verbs/remote-write-needs-local-write.yaml
VB-23:
  means: A Read or a Write of no bytes succeeds, whatever its rkey and address.
  causes: An application tests a key with an empty request.
  cures: Test it with one byte or more.
  scenario: conformance/verbs/empty-messages.yaml
VB-24:
  means: A Send with no SGEs takes a receive, which completes with a byte_len of 0.
  causes: Empty messages, such as credit updates, were left out of the count of receives.
  cures: Post a receive for each of them too.
  scenario: conformance/verbs/empty-messages.yaml
VB-25:
  means: >-
    The SGEs of a request are gathered or filled in their order. The list is copied by the post, but the data is not.
  causes: The application changes a buffer before the request has completed.
  cures: Reuse the list at once if you wish, but the buffers only after the completion.
  scenario: conformance/verbs/sge-lists.yaml
VB-26:
  means: The data of an inline Send or Write is copied by the post, and its lkey is not checked.
  causes: A bad lkey or a buffer reused too soon goes unnoticed until a message is too long to be inline.
  cures: Test with messages on both sides of the inline limit.
  scenario: conformance/verbs/inline.yaml
VB-27:
  means: A post fails if its inline data is over the QP's limit, or if it is an inline Read.
  causes: The inline flag is set whatever the size or the opcode.
  cures: Set it only on Sends and Writes within the limit (limits.inline in a profile).
  scenario: conformance/verbs/inline.yaml
VB-28:
  means: >-
    A Send with Immediate completes at the peer as a plain receive, with four bytes of immediate data and a flag that
    says so.
  causes: The receiver ignores the flag, or the data's network byte order.
  cures: Test the flag, and convert the value at both ends.
  scenario: conformance/verbs/send-with-immediate.yaml
VB-29:
  means: >-
    A Write with Immediate takes a receive but leaves its buffer alone. The completion's byte_len is the length of the
    Write.
  causes: No receive was posted for it, or the receiver looks for the data in the receive's buffer.
  cures: Post a receive for each, which may be empty, and read the data where it was written.
  scenario: conformance/verbs/write-with-immediate.yaml
VB-30:
  means: >-
    A Write with Immediate that has a bad rkey fails with REM_ACCESS_ERR, and the peer's receive with LOC_ACCESS_ERR.
  like: REM_ACCESS_ERR
  scenario: conformance/verbs/write-with-immediate-bad-rkey.yaml
VB-31:
  means: >-
    An atomic returns the target's old eight bytes. A compare that does not match still succeeds, and changes nothing.
  causes: The application takes SUCCESS to mean that the swap was made.
  cures: Compare the value returned with the one that you expected.
  scenario: conformance/verbs/atomics.yaml
VB-32:
  means: >-
    An atomic that is not 8-byte aligned fails with REM_INV_REQ_ERR, before its key is looked at. Memory is unchanged,
    and both QPs fail.
  like: EXT-3
  scenario: conformance/verbs/misaligned-atomic-bad-rkey.yaml
VB-33:
  means: An atomic whose local buffer is longer than eight bytes fails with LOC_LEN_ERR. Some real devices let it pass.
  causes: The SGE has the length of the whole buffer.
  cures: Give it a length of 8.
  scenario: conformance/verbs/atomic-too-long.yaml
VB-34:
  means: >-
    A window of type 1 is bound by a call, and serves every QP of its protection domain. Binding it to no bytes revokes
    its key.
  causes: The peer goes on using the key of an earlier bind.
  cures: Advertise the new key after each bind.
  scenario: conformance/verbs/window-of-type-1.yaml
VB-35:
  means: >-
    A window of type 2 is bound by a posted request, and serves only that QP. Through another it gives REM_ACCESS_ERR.
  causes: The key was given to a peer on another connection.
  cures: Bind one window for each QP, or use type 1.
  scenario: conformance/verbs/window-of-type-2.yaml
VB-36:
  means: A bind that its region or its window does not allow fails with MW_BIND_ERR.
  like: MW_BIND_ERR
  scenario: conformance/verbs/bad-binds.yaml
VB-37:
  means: A region cannot be deregistered while a window is bound to it; the call gives EBUSY.
  causes: A window was forgotten.
  cures: Invalidate or free the windows first.
  scenario: conformance/verbs/window-bounds.yaml
VB-38:
  means: >-
    After a window of type 2 is invalidated locally, its key gives REM_ACCESS_ERR. Invalidating it on another QP gives
    MW_BIND_ERR.
  causes: The key was revoked before the peer was done, or through the wrong QP.
  cures: Wait for the peer's word, and post the invalidation on the QP that bound the window.
  scenario: conformance/verbs/local-invalidation.yaml
VB-39:
  means: A Send with Invalidate tells the receiver which key it revoked. That key then gives REM_ACCESS_ERR.
  causes: The sender uses the key again after its own Send with Invalidate.
  cures: Make that Send the last use of the key.
  scenario: conformance/verbs/send-with-invalidate.yaml
VB-40:
  means: >-
    A Send with Invalidate fails the peer's receive if its key is unknown, of type 1, or bound through another QP; on
    InfiniBand and RoCE, also if it is that of a region that is not fast-registered.
  like: RSP-12
  scenario: conformance/verbs/bad-key-to-invalidate.yaml
VB-41:
  means: A fenced request does not start until the Reads and atomics before it have completed.
  causes: >-
    Without a fence, a later Write or Send can change what a Read returns, or send a buffer that the Read has not yet
    filled.
  cures: Fence the request that depends on the Read.
  scenario: conformance/verbs/fence.yaml
VB-42:
  means: >-
    With no receive at the peer, a Send or a Write with Immediate fails with RNR_RETRY_EXC_ERR after rnr_retry resends,
    or with 7 waits for ever.
  like: RNR_RETRY_EXC_ERR
  scenario: conformance/verbs/rnr-retries-run-out.yaml
VB-43:
  means: A request that gets no answer fails with RETRY_EXC_ERR after retry_cnt resends, and its QP enters ERR.
  like: RETRY_EXC_ERR
  scenario: conformance/verbs/no-answer.yaml
VB-44:
  means: Arming a CQ gives one event, for the next completion that is added. Those already in it give none.
  causes: The application waits for an event while completions lie in the CQ, or forgets to arm it again.
  cures: After each event, arm the CQ and then poll it until it is empty.
VB-45:
  means: >-
    A CQ that is armed for solicited completions fires on a solicited receive or on any error. That does not narrow an
    earlier arming for all.
  causes: The sender does not mark its messages as solicited.
  cures: Set the flag on the Sends that should wake the peer, or arm for all completions.
VB-46:
  means: >-
    A QP on an SRQ takes no receives of its own, and the lkeys of the SRQ's receives must be of the SRQ's protection
    domain.
  causes: Receives are posted to the QP, or their region is in the QP's protection domain.
  cures: Post to the SRQ, from a region in its protection domain.
  scenario: conformance/verbs/srq-lkey.yaml
VB-47:
  means: An SRQ's limit event comes once, when fewer receives than the limit are left. Just as many is not enough.
  like: SRQ_LIMIT_REACHED
  scenario: conformance/verbs/srq-shared-by-two.yaml
VB-48:
  means: When a QP on an SRQ enters ERR, the SRQ keeps its receives, and the QP raises QP_LAST_WQE_REACHED.
  like: QP_LAST_WQE_REACHED
  scenario: conformance/verbs/srq-keeps-its-receives.yaml
VB-49:
  means: >-
    The data of a UD receive starts at byte 40, and byte_len includes those 40. A flag says whether they hold a GRH.
  like: UNR-4
  scenario: conformance/verbs/ud-receive.yaml
VB-50:
  means: >-
    A UD Send succeeds even if the peer drops it for want of a receive, for one too small, or for a wrong Q_Key or QP
    number.
  causes: The receive lacks the 40 bytes for the GRH or was posted late, or the Q_Key or the QP number is wrong.
  cures: Keep receives posted that are 40 bytes longer than the largest datagram, and check the Q_Key and the QP number.
  scenario: conformance/verbs/ud-drops.yaml
VB-51:
  means: >-
    On UD a Send over the MTU fails with LOC_LEN_ERR, and a Read, a Write or an atomic with LOC_QP_OP_ERR. The QP enters
    SQE.
  causes: A datagram is one packet, and only a Send.
  cures: Split the message or use RC, and move the QP back to RTS.
  scenario: conformance/verbs/ud-bad-requests.yaml
VB-52:
  means: >-
    An XRC request names an SRQ in the target QP's domain, whose CQ gets the completion. A bad number gives
    REM_INV_REQ_ERR, and QP_ACCESS_ERR at the target.
  like: INVALID_RD_REQUEST
  scenario: conformance/verbs/xrc-names-its-srq.yaml
VB-53:
  means: >-
    Opening the same file gives the same XRC domain, and an exclusive open fails if it exists. A domain or a target QP
    lasts until its last reference is closed.
  causes: Processes open different files, or the only one that holds the target QP exits.
  cures: Open one file in all of them, and let each open the target QP.
  scenario: conformance/verbs/xrc-sharing.yaml
VB-54:
  means: A connect gives the listener a CONNECT_REQUEST, and after the accept both ends get ESTABLISHED.
  causes: The server does not take its events, or never answers the request.
  cures: Accept or reject each request, and wait for ESTABLISHED before you send.
  scenario: conformance/verbs/connect.yaml
VB-55:
  means: >-
    A connection event shows the peer's read depths swapped, as the values that would suit it. A depth over the
    adapter's limit gives EINVAL.
  causes: The application swaps them again, or passes on a peer's value that its own adapter cannot give.
  cures: Accept with the event's values, capped at your adapter's limits.
  scenario: conformance/verbs/read-depths.yaml
VB-56:
  means: >-
    The retry counts are 0 to 7. The connect's retry count serves both ends, and each end's RNR count governs its peer's
    sends.
  causes: The sender sets rnr_retry for itself, while its peer leaves it at 0.
  cures: Set rnr_retry at the end that receives, or at both.
  scenario: conformance/verbs/retry-count-is-for-both.yaml
VB-57:
  means: >-
    Private data is limited to 56 bytes on a connect, 196 on an accept and 148 on a reject, and arrives padded with
    zeros.
  causes: The application passes more, or trusts the length that it receives.
  cures: Send less, and put the true length inside the data.
  scenario: conformance/verbs/private-data-limits.yaml
VB-58:
  means: A refused connect gives REJECTED, with the peer's private data and reason 8 or 28. The QP enters ERR.
  like: REJECTED
  scenario: conformance/verbs/rejection.yaml
VB-59:
  means: A connect that is never answered gives UNREACHABLE, with ETIMEDOUT.
  like: UNREACHABLE
  scenario: conformance/verbs/request-unanswered.yaml
VB-60:
  means: >-
    A disconnect flushes the caller's QP, and both ends get DISCONNECTED and later TIMEWAIT_EXIT. The peer's QP is
    flushed only when it disconnects too.
  causes: The peer waits for flushes that never come, or the caller disconnects with sends outstanding.
  cures: Wait for your sends before you disconnect, and disconnect when you get DISCONNECTED.
  scenario: conformance/verbs/disconnect.yaml
VB-61:
  means: >-
    On iWARP the connecting side sends first, unless a ready-to-receive message was agreed. The other side's posts
    succeed, and wait.
  like: MPA-11
  scenario: conformance/mpa/responder-speaks-second.yaml
VB-62:
  means: >-
    On iWARP a failed connect gives REJECTED for ECONNREFUSED or ECONNRESET, UNREACHABLE for ETIMEDOUT, and otherwise
    CONNECT_ERROR.
  causes: Nothing listens, the peer refused or is down, or MPA's start-up failed.
  cures: Handle all three events, and look up the one that you got.
  scenario: conformance/cm/nobody-listens.yaml
VB-63:
  means: On iWARP, MPA carries up to 512 bytes of private data, but the length field of rdma_cm's calls stops at 255.
  causes: The application passes more than its library or the peer's adapter takes.
  cures: Keep to 255 bytes, or to 56 if the program must also run on InfiniBand or RoCE.
  scenario: conformance/verbs/private-data-of-mpa.yaml
VB-64:
  means: On iWARP a disconnect moves the QP to SQD, which stands for CLOSING, and not to ERR.
  causes: The application waits for ERR, as it would on InfiniBand.
  cures: Wait for DISCONNECTED.
  scenario: conformance/ddp/post-after-close.yaml
VB-65:
  means: >-
    On iWARP a missing receive or a bad STag ends the connection, and the Send or the Write at fault may already have
    succeeded.
  causes: >-
    The application counts on RNR retries, or on an error in the request's own completion, as InfiniBand gives them.
  cures: Send only against credits, and watch the async events.
  scenario: conformance/verbs/bad-rkey.yaml
VB-66:
  means: On iWARP the buffer that a Read fills needs remote_write, because the Response is a tagged message.
  causes: The region has only local_write, which is enough on InfiniBand and RoCE.
  cures: Add remote_write.
  scenario: conformance/verbs/read-sink-needs-remote-write.yaml
VB-67:
  means: >-
    An iWARP adapter without the extensions, such as siw, refuses a post of immediate data or an atomic with EINVAL.
  causes: The program was written for InfiniBand or RoCE.
  cures: Use a Write and then a Send in place of immediate data, and a message in place of an atomic.
  scenario: conformance/verbs/no-extensions.yaml
