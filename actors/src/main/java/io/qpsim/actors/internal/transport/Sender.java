package io.qpsim.actors.internal.transport;

/** The half of a QP that serves its send queue. */
public sealed interface Sender permits RcRequester, UnreliableSender {
    /** Sends what the port has room for. In SQD it finishes messages but begins none. */
    void pump(boolean mayBegin);

    /** Whether every message that has begun is over. */
    boolean isIdle();
}
