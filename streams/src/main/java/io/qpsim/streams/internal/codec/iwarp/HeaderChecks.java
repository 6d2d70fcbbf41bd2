package io.qpsim.streams.internal.codec.iwarp;

import io.qpsim.config.internal.Condition;
import io.qpsim.config.internal.Rules;
import io.qpsim.streams.internal.model.ProtocolFault;
import org.jspecify.annotations.Nullable;

/** The checks that need nothing but the segment. */
public final class HeaderChecks {
    private HeaderChecks() {}

    public static @Nullable ProtocolFault check(DdpSegment segment, boolean extensions) {
        if (!segment.hasHeader()) {
            return ProtocolFault.of(Condition.SEGMENT_TOO_SHORT, Rules.MPA_12_ULPDU_SIZE);
        }
        if (segment.length() > MpaMode.MAX_ULPDU) {
            return ProtocolFault.of(Condition.SEGMENT_TOO_LONG, Rules.MPA_12_ULPDU_SIZE);
        }
        Opcode opcode = segment.opcode();
        if (opcode == Opcode.TERMINATE) {
            return checkTerminate(segment);
        }
        if (segment.ddpVersion() != DdpSegment.VERSION) {
            return ProtocolFault.of(Condition.BAD_DDP_VERSION, Rules.DDP_1_VERSION);
        }
        if (!segment.isTagged() && segment.qn() >= (extensions ? Opcode.QUEUES : Opcode.ATOMIC_RESPONSE.queue())) {
            return ProtocolFault.of(Condition.BAD_QN, Rules.DDP_12_UNKNOWN_QN);
        }
        if (segment.rdmapVersion() != DdpSegment.VERSION) {
            return ProtocolFault.of(Condition.BAD_RDMAP_VERSION, Rules.RDMAP_3_OPCODE_AND_VERSION);
        }
        if (opcode == Opcode.RESERVED || !(extensions || opcode.isBasic())) {
            return ProtocolFault.of(Condition.UNEXPECTED_OPCODE, Rules.RDMAP_3_OPCODE_AND_VERSION);
        }
        boolean onItsQueue = segment.isTagged() ? opcode.isTagged() : segment.qn() == opcode.queue();
        return onItsQueue
                ? null
                : ProtocolFault.of(
                        Condition.UNEXPECTED_OPCODE, Rules.RDMAP_1_BUFFER_MODEL, Rules.RDMAP_3_OPCODE_AND_VERSION);
    }

    /** What is wrong with a message that must be one segment of exactly this payload. */
    public static @Nullable ProtocolFault checkFixedSize(DdpSegment segment, int size) {
        if (segment.mo() != 0) {
            return ProtocolFault.of(Condition.BAD_MO, Rules.DDP_14_MO_BOUNDS);
        }
        if (segment.payloadLength() > size) {
            return ProtocolFault.of(Condition.MESSAGE_TOO_LONG, Rules.DDP_14_MO_BOUNDS);
        }
        if (!segment.isLast()) {
            return ProtocolFault.of(Condition.NOT_LAST, Rules.DDP_2_LAST_FLAG);
        }
        return segment.payloadLength() < size
                ? ProtocolFault.of(Condition.BAD_REQUEST, Rules.RDMAP_3_OPCODE_AND_VERSION)
                : null;
    }

    public static @Nullable ProtocolFault check(AtomicRequest atomic) {
        if (atomic.kind() == AtomicRequest.Kind.RESERVED) {
            return ProtocolFault.of(Condition.UNEXPECTED_OPCODE, Rules.EXT_4_ATOMIC_OPCODE);
        }
        if (atomic.offset() % Long.BYTES != 0) {
            return ProtocolFault.of(Condition.MISALIGNED_ATOMIC, Rules.EXT_3_ATOMIC_ALIGNMENT);
        }
        return null;
    }

    /** The RFCs give no order, so this is nes's. */
    private static @Nullable ProtocolFault checkTerminate(DdpSegment segment) {
        if (segment.isTagged() || !segment.isLast()) {
            return ProtocolFault.of(Condition.BAD_TERMINATE, Rules.RDMAP_1_BUFFER_MODEL);
        }
        if (segment.ddpVersion() != DdpSegment.VERSION) {
            return ProtocolFault.of(Condition.BAD_DDP_VERSION, Rules.DDP_1_VERSION);
        }
        if (segment.qn() != Opcode.TERMINATE.queue()) {
            return ProtocolFault.of(Condition.BAD_QN, Rules.RDMAP_1_BUFFER_MODEL);
        }
        if (segment.msn() != 1) {
            return ProtocolFault.of(Condition.MSN_GAP, Rules.DDP_13_NO_BUFFER_FOR_MSN);
        }
        if (segment.mo() != 0) {
            return ProtocolFault.of(Condition.BAD_MO, Rules.DDP_14_MO_BOUNDS);
        }
        if (segment.rdmapVersion() != DdpSegment.VERSION) {
            return ProtocolFault.of(Condition.BAD_RDMAP_VERSION, Rules.RDMAP_3_OPCODE_AND_VERSION);
        }
        return segment.payloadLength() < TerminateMessage.CONTROL
                ? ProtocolFault.of(Condition.BAD_TERMINATE, Rules.RDMAP_3_OPCODE_AND_VERSION)
                : null;
    }
}
