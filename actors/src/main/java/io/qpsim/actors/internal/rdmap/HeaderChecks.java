package io.qpsim.actors.internal.rdmap;

import io.qpsim.codes.Condition;
import io.qpsim.codes.Rule;
import io.qpsim.streams.internal.iwarp.DdpSegment;
import io.qpsim.streams.internal.iwarp.MpaMode;
import io.qpsim.streams.internal.iwarp.Opcode;
import io.qpsim.streams.internal.iwarp.ProtocolFault;
import io.qpsim.streams.internal.iwarp.TerminateMessage;
import org.jspecify.annotations.Nullable;

/** The checks that need nothing but the segment. */
final class HeaderChecks {
    private HeaderChecks() {}

    static @Nullable ProtocolFault check(DdpSegment segment, boolean extensions) {
        if (!segment.hasHeader()) {
            return ProtocolFault.of(Condition.SEGMENT_TOO_SHORT, Rule.mpa(12));
        }
        if (segment.length() > MpaMode.MAX_ULPDU) {
            return ProtocolFault.of(Condition.SEGMENT_TOO_LONG, Rule.mpa(12));
        }
        Opcode opcode = segment.opcode();
        if (opcode == Opcode.TERMINATE) {
            return checkTerminate(segment);
        }
        if (segment.ddpVersion() != DdpSegment.VERSION) {
            return ProtocolFault.of(Condition.BAD_DDP_VERSION, Rule.ddp(1));
        }
        if (!segment.isTagged() && segment.qn() >= (extensions ? Opcode.QUEUES : Opcode.ATOMIC_RESPONSE.queue())) {
            return ProtocolFault.of(Condition.BAD_QN, Rule.ddp(12));
        }
        if (segment.rdmapVersion() != DdpSegment.VERSION) {
            return ProtocolFault.of(Condition.BAD_RDMAP_VERSION, Rule.rdmap(3));
        }
        if (opcode == Opcode.RESERVED || !(extensions || opcode.isBasic())) {
            return ProtocolFault.of(Condition.UNEXPECTED_OPCODE, Rule.rdmap(3));
        }
        boolean onItsQueue = segment.isTagged() ? opcode.isTagged() : segment.qn() == opcode.queue();
        return onItsQueue ? null : ProtocolFault.of(Condition.UNEXPECTED_OPCODE, Rule.rdmap(1), Rule.rdmap(3));
    }

    /** The RFCs give no order, so this is nes's. */
    private static @Nullable ProtocolFault checkTerminate(DdpSegment segment) {
        if (segment.isTagged() || !segment.isLast()) {
            return ProtocolFault.of(Condition.BAD_TERMINATE, Rule.rdmap(1));
        }
        if (segment.ddpVersion() != DdpSegment.VERSION) {
            return ProtocolFault.of(Condition.BAD_DDP_VERSION, Rule.ddp(1));
        }
        if (segment.qn() != Opcode.TERMINATE.queue()) {
            return ProtocolFault.of(Condition.BAD_QN, Rule.rdmap(1));
        }
        if (segment.msn() != 1) {
            return ProtocolFault.of(Condition.MSN_GAP, Rule.ddp(13));
        }
        if (segment.mo() != 0) {
            return ProtocolFault.of(Condition.BAD_MO, Rule.ddp(14));
        }
        if (segment.rdmapVersion() != DdpSegment.VERSION) {
            return ProtocolFault.of(Condition.BAD_RDMAP_VERSION, Rule.rdmap(3));
        }
        return segment.payloadLength() < TerminateMessage.CONTROL
                ? ProtocolFault.of(Condition.BAD_TERMINATE, Rule.rdmap(3))
                : null;
    }
}
