package io.qpsim.actors.internal.host;

import io.qpsim.codes.Errno;
import io.qpsim.verbs.VerbsException;

/** The application's count of one work queue. It is kept apart from the QP's, and so can check it. */
final class Ledger {
    private final int depth;
    private long posted;
    private long retired;
    private long polled;
    private long lastSignaled = -1;

    Ledger(int depth) {
        this.depth = depth;
    }

    /** The sequence number of a new request. */
    long post(boolean signaled) {
        if (posted - polled >= depth) {
            throw new VerbsException(
                    Errno.ENOMEM,
                    lastSignaled >= polled
                            ? "the work queue is full (its depth is " + depth + "); poll its completions first"
                            : "the send queue is full of " + depth
                                    + " unsignaled requests, whose slots only the completion of a later one frees; signal some, and poll");
        }
        lastSignaled = signaled ? posted : lastSignaled;
        return posted++;
    }

    /** False unless it is the oldest. */
    boolean retire(long sequence) {
        return sequence == retired++ && retired <= posted;
    }

    void polled(long sequence) {
        polled = Math.max(polled, sequence + 1);
    }

    /** Frees the slots that unsignaled requests of an earlier connection still hold. */
    void forgetRetired() {
        polled = retired;
    }

    long outstanding() {
        return posted - retired;
    }

    long room() {
        return depth - (posted - polled);
    }
}
