package io.qpsim.actors.internal.iwarp.rdmap;

import io.qpsim.codes.WcStatus;
import io.qpsim.codes.WorkQueue;
import io.qpsim.config.internal.Condition;
import io.qpsim.config.internal.FaultKind;
import io.qpsim.config.internal.Rules;
import io.qpsim.streams.internal.model.ProtocolFault;

/** Faults that several parts of a stream raise. */
final class Faults {
    private Faults() {}

    static ProtocolFault local(WorkQueue queue, WcStatus status, String why) {
        return ProtocolFault.of(Condition.LOCAL_ERROR).failing(queue, status).namely(why);
    }

    /** A tagged segment was refused. */
    static ProtocolFault ofPlacement(ProtocolFault refusal) {
        return isAboutRange(refusal.condition())
                ? refusal.under(Rules.DDP_16_TAGGED_BOUNDS)
                : refusal.under(Rules.DDP_15_STAG_VALID, Rules.RDMAP_13_STAG_SCOPE);
    }

    /** The source of a Read, or the target of an atomic, was refused. */
    static ProtocolFault ofRequest(ProtocolFault refusal) {
        return isAboutRange(refusal.condition())
                ? refusal.under(Rules.RDMAP_6_READ_CHECKED)
                : refusal.under(Rules.RDMAP_6_READ_CHECKED, Rules.RDMAP_13_STAG_SCOPE);
    }

    /** The STag of a Send with Invalidate was refused. */
    static ProtocolFault ofInvalidation(ProtocolFault refusal) {
        return refusal.under(
                refusal.condition() == Condition.SHARED_STAG ? Rules.RDMAP_12_SHARED_STAG : Rules.RDMAP_11_INVALIDATE);
    }

    /** An MSN that is not the one due, on a queue with this many buffers. */
    static ProtocolFault ofMsn(int ahead, int buffers) {
        return ProtocolFault.of(
                ahead > 0 && ahead < buffers ? Condition.MSN_GAP : Condition.MSN_OUT_OF_RANGE,
                Rules.DDP_13_NO_BUFFER_FOR_MSN);
    }

    private static boolean isAboutRange(FaultKind condition) {
        return condition == Condition.OUT_OF_BOUNDS || condition == Condition.OFFSET_WRAP;
    }
}
