package io.qpsim.actors.internal.ib.transport;

/** The half of a QP that serves its send queue. */
public interface Sender {
    /** Sends what the port has room for. In SQD it finishes messages but begins none. */
    void pump(boolean mayBegin);

    /** Whether every message that has begun is over. */
    boolean isIdle();
}
