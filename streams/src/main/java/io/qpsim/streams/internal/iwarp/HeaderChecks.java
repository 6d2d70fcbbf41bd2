package io.qpsim.streams.internal.iwarp;

import io.qpsim.config.internal.Condition;
import io.qpsim.config.internal.Rules;
import org.jspecify.annotations.Nullable;

/** The checks that need nothing but the segment. */
public final class HeaderChecks {
    private HeaderChecks() {}

    public static @Nullable ProtocolFault check(DdpSegment segment, boolean extensions) {
        if (!segment.hasHeader()) {
            return ProtocolFault.of(Condition.SEGMENT_TOO_SHORT, Rules.mpa(12));
        }
        if (segment.length() > MpaMode.MAX_ULPDU) {
            return ProtocolFault.of(Condition.SEGMENT_TOO_LONG, Rules.mpa(12));
        }
        Opcode opcode = segment.opcode();
        if (opcode == Opcode.TERMINATE) {
            return checkTerminate(segment);
        }
        if (segment.ddpVersion() != DdpSegment.VERSION) {
            return ProtocolFault.of(Condition.BAD_DDP_VERSION, Rules.ddp(1));
        }
        if (!segment.isTagged() && segment.qn() >= (extensions ? Opcode.QUEUES : Opcode.ATOMIC_RESPONSE.queue())) {
            return ProtocolFault.of(Condition.BAD_QN, Rules.ddp(12));
        }
        if (segment.rdmapVersion() != DdpSegment.VERSION) {
            return ProtocolFault.of(Condition.BAD_RDMAP_VERSION, Rules.rdmap(3));
        }
        if (opcode == Opcode.RESERVED || !(extensions || opcode.isBasic())) {
            return ProtocolFault.of(Condition.UNEXPECTED_OPCODE, Rules.rdmap(3));
        }
        boolean onItsQueue = segment.isTagged() ? opcode.isTagged() : segment.qn() == opcode.queue();
        return onItsQueue ? null : ProtocolFault.of(Condition.UNEXPECTED_OPCODE, Rules.rdmap(1), Rules.rdmap(3));
    }

    /** What is wrong with a message that must be one segment of exactly this payload. */
    public static @Nullable ProtocolFault checkFixedSize(DdpSegment segment, int size) {
        if (segment.mo() != 0) {
            return ProtocolFault.of(Condition.BAD_MO, Rules.ddp(14));
        }
        if (segment.payloadLength() > size) {
            return ProtocolFault.of(Condition.MESSAGE_TOO_LONG, Rules.ddp(14));
        }
        if (!segment.isLast()) {
            return ProtocolFault.of(Condition.NOT_LAST, Rules.ddp(2));
        }
        return segment.payloadLength() < size ? ProtocolFault.of(Condition.BAD_REQUEST, Rules.rdmap(3)) : null;
    }

    public static @Nullable ProtocolFault check(AtomicRequest atomic) {
        if (atomic.opcode() != AtomicRequest.FETCH_ADD && atomic.opcode() != AtomicRequest.CMP_SWAP) {
            return ProtocolFault.of(Condition.UNEXPECTED_OPCODE, Rules.ext(4));
        }
        if (atomic.offset() % Long.BYTES != 0) {
            return ProtocolFault.of(Condition.MISALIGNED_ATOMIC, Rules.ext(3));
        }
        return null;
    }

    /** The RFCs give no order, so this is nes's. */
    private static @Nullable ProtocolFault checkTerminate(DdpSegment segment) {
        if (segment.isTagged() || !segment.isLast()) {
            return ProtocolFault.of(Condition.BAD_TERMINATE, Rules.rdmap(1));
        }
        if (segment.ddpVersion() != DdpSegment.VERSION) {
            return ProtocolFault.of(Condition.BAD_DDP_VERSION, Rules.ddp(1));
        }
        if (segment.qn() != Opcode.TERMINATE.queue()) {
            return ProtocolFault.of(Condition.BAD_QN, Rules.rdmap(1));
        }
        if (segment.msn() != 1) {
            return ProtocolFault.of(Condition.MSN_GAP, Rules.ddp(13));
        }
        if (segment.mo() != 0) {
            return ProtocolFault.of(Condition.BAD_MO, Rules.ddp(14));
        }
        if (segment.rdmapVersion() != DdpSegment.VERSION) {
            return ProtocolFault.of(Condition.BAD_RDMAP_VERSION, Rules.rdmap(3));
        }
        return segment.payloadLength() < TerminateMessage.CONTROL
                ? ProtocolFault.of(Condition.BAD_TERMINATE, Rules.rdmap(3))
                : null;
    }
}
