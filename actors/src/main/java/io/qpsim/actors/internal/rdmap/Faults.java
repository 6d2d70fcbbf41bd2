package io.qpsim.actors.internal.rdmap;

import io.qpsim.actors.internal.memory.Refusal;
import io.qpsim.codes.Rule;
import io.qpsim.codes.WcStatus;
import io.qpsim.codes.WorkQueue;
import io.qpsim.config.internal.Condition;
import io.qpsim.config.internal.Rules;
import io.qpsim.streams.internal.iwarp.ProtocolFault;

/** Faults that several parts of a stream raise. */
final class Faults {
    private Faults() {}

    static ProtocolFault local(WorkQueue queue, WcStatus status, String why) {
        return ProtocolFault.of(Condition.LOCAL_ERROR).failing(queue, status).namely(why);
    }

    /** A tagged segment was refused. */
    static ProtocolFault ofPlacement(Refusal refusal) {
        return isAboutRange(refusal.condition())
                ? of(refusal, Rules.ddp(16))
                : of(refusal, Rules.ddp(15), Rules.rdmap(13));
    }

    /** The source of a Read, or the target of an atomic, was refused. */
    static ProtocolFault ofRequest(Refusal refusal) {
        return isAboutRange(refusal.condition())
                ? of(refusal, Rules.rdmap(6))
                : of(refusal, Rules.rdmap(6), Rules.rdmap(13));
    }

    /** The STag of a Send with Invalidate was refused. */
    static ProtocolFault ofInvalidation(Refusal refusal) {
        return of(refusal, Rules.rdmap(refusal.condition() == Condition.SHARED_STAG ? 12 : 11));
    }

    /** An MSN that is not the one due, on a queue with this many buffers. */
    static ProtocolFault ofMsn(int ahead, int buffers) {
        return ProtocolFault.of(
                ahead > 0 && ahead < buffers ? Condition.MSN_GAP : Condition.MSN_OUT_OF_RANGE, Rules.ddp(13));
    }

    private static ProtocolFault of(Refusal refusal, Rule... rules) {
        return ProtocolFault.of(refusal.condition(), rules).namely(refusal.particulars());
    }

    private static boolean isAboutRange(Condition condition) {
        return condition == Condition.OUT_OF_BOUNDS || condition == Condition.OFFSET_WRAP;
    }
}
