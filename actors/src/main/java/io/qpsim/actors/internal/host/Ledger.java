package io.qpsim.actors.internal.host;

import io.qpsim.codes.Errno;

/** The application's count of one work queue. It is kept apart from the QP's, and so can check it. */
final class Ledger {
    private final int depth;
    private long posted;
    private long retired;
    private long polled;

    Ledger(int depth) {
        this.depth = depth;
    }

    /** The sequence number of a new request. */
    long post() {
        Checks.require(posted - polled < depth, Errno.ENOMEM, "the work queue is full; poll its completions first");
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
}
