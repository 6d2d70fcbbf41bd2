package io.qpsim.actors.internal.iwarp.rdmap;

import io.qpsim.actors.internal.adapter.ReceiveQueue;
import io.qpsim.actors.internal.adapter.Retirement;
import io.qpsim.codes.WcStatus;
import io.qpsim.codes.WorkQueue;
import io.qpsim.config.internal.Condition;
import io.qpsim.config.internal.Rules;
import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.model.ProtocolFault;
import io.qpsim.verbs.MemoryKey;
import io.qpsim.verbs.Sge;
import io.qpsim.verbs.WcOpcode;
import io.qpsim.wire.Op;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Places the peer's Writes, Sends and Immediate Data, and delivers the messages of queue 0 in order (RFC 5041 5.4). */
final class Inbox {
    private static final long NO_WRITE = -1;

    private final Resources qp;
    private final ReceiveQueue queue;
    private int nextMsn = 1;
    private long placedOfWrite;
    /**
     * The length of the Write that was the last message. Immediate Data right behind one stands for a Write with
     * Immediate.
     */
    private long lastWrite = NO_WRITE;

    Inbox(Resources qp) {
        this.qp = qp;
        queue = qp.queues().receives;
    }

    /** A Send that is a ready-to-receive message takes an MSN but no buffer. */
    void skipMsn() {
        nextMsn++;
    }

    /** A Read or an atomic comes between the last Write and any Immediate Data. */
    void forgetWrite() {
        lastWrite = NO_WRITE;
    }

    boolean hasUndelivered() {
        return queue.oldestClaimed() != null;
    }

    /** The STag and offset of an empty segment are not checked (RFC 5041 5.2). */
    @Nullable
    ProtocolFault onWrite(DdpSegment segment) {
        Optional<ProtocolFault> refusal = segment.payloadLength() == 0
                ? Optional.empty()
                : qp.memory().place(qp.accessor(), segment.stag(), segment.taggedOffset(), segment.payload());
        placedOfWrite += segment.payloadLength();
        lastWrite = segment.isLast() ? placedOfWrite : NO_WRITE;
        placedOfWrite = segment.isLast() ? 0 : placedOfWrite;
        return refusal.isEmpty() ? null : Faults.ofPlacement(refusal.get());
    }

    @Nullable
    ProtocolFault onSend(DdpSegment segment) {
        int ahead = segment.msn() - nextMsn;
        // On an SRQ a gap would let one peer take the buffers of all the others.
        boolean gapAllowed = qp.profile().rdmap().msnGaps() && !queue.isShared();
        if (ahead != 0 && !(gapAllowed && ahead > 0 && ahead < queue.available())) {
            return Faults.ofMsn(ahead, queue.available());
        }
        ReceiveQueue.Buffer buffer = queue.claim(ahead);
        if (buffer == null) {
            return ProtocolFault.of(
                    Condition.NO_BUFFER, Rules.DDP_13_NO_BUFFER_FOR_MSN, Rules.RDMAP_10_SEND_TAKES_BUFFER);
        }
        boolean immediate = segment.opcode().op() == Op.IMMEDIATE;
        if (immediate && (segment.payloadLength() != Long.BYTES || segment.mo() != 0 || !segment.isLast())) {
            return ProtocolFault.of(Condition.BAD_REQUEST, Rules.EXT_8_IMMEDIATE_SIZE);
        }
        long written = immediate && ahead == 0 ? lastWrite : NO_WRITE;
        lastWrite = NO_WRITE;
        if (written != NO_WRITE) {
            retire(buffer, segment, WcOpcode.RECV_RDMA_WITH_IMM, written);
            return deliver();
        }
        ProtocolFault fault = place(segment, buffer);
        if (fault == null) {
            return deliver();
        }
        // Only the oldest receive can fail with a status of its own; a later one is flushed.
        return ahead == 0 ? fault : fault.blamingNoRequest();
    }

    private @Nullable ProtocolFault place(DdpSegment segment, ReceiveQueue.Buffer buffer) {
        if (segment.mo() != buffer.filled && !qp.profile().rdmap().moGaps()) {
            return ProtocolFault.of(Condition.BAD_MO, Rules.DDP_14_MO_BOUNDS);
        }
        long end = segment.mo() + segment.payloadLength();
        if (end > buffer.capacity) {
            // A message that fills its buffer exactly and goes on is too long; its offset is not wrong.
            boolean outside = segment.mo() >= buffer.capacity && segment.mo() != buffer.filled;
            return ProtocolFault.of(outside ? Condition.BAD_MO : Condition.MESSAGE_TOO_LONG, Rules.DDP_14_MO_BOUNDS)
                    .failing(WorkQueue.RECV, WcStatus.LOC_LEN_ERR)
                    .namely("the receive has " + buffer.capacity + " bytes");
        }
        List<Sge> sges = buffer.wqe.request().sges();
        if (!qp.memory().scatter(queue.domain(), sges, segment.mo(), segment.payload())) {
            return Faults.local(
                    WorkQueue.RECV, WcStatus.LOC_PROT_ERR, qp.memory().whyUnusable(queue.domain(), sges, true));
        }
        buffer.filled = end;
        buffer.last = segment.isLast() ? segment.bytes() : buffer.last;
        return null;
    }

    private @Nullable ProtocolFault deliver() {
        for (ReceiveQueue.Buffer next = queue.oldestClaimed();
                next != null && next.last != null;
                next = queue.oldestClaimed()) {
            DdpSegment last = new DdpSegment(next.last);
            if (last.opcode().invalidates()) {
                Optional<ProtocolFault> refusal = qp.memory()
                        .invalidateForPeer(
                                qp.accessor(),
                                last.stag(),
                                qp.profile().rdmap().invalidateLocalRegions(),
                                qp.profile().rdmap().invalidateShared());
                if (refusal.isPresent()) {
                    return Faults.ofInvalidation(refusal.get())
                            .in(last.bytes())
                            .failing(WorkQueue.RECV, WcStatus.LOC_PROT_ERR);
                }
            }
            retire(next, last, WcOpcode.RECV, last.mo() + last.payloadLength());
        }
        return null;
    }

    private void retire(ReceiveQueue.Buffer buffer, DdpSegment last, WcOpcode opcode, long length) {
        nextMsn++;
        queue.retireOldest(new Retirement(
                buffer.wqe,
                WcStatus.SUCCESS,
                opcode,
                length,
                last.opcode().op() == Op.IMMEDIATE
                        ? OptionalLong.of(last.payload().i64(0))
                        : OptionalLong.empty(),
                last.opcode().invalidates() ? Optional.of(new MemoryKey(last.stag())) : Optional.empty(),
                last.opcode().isSolicited(),
                Optional.empty()));
    }
}
