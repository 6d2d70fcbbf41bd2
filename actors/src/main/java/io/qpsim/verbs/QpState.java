package io.qpsim.verbs;

/** {@code ibv_qp_state}. On iWARP, IDLE shows as INIT, CLOSING as SQD and TERMINATE as SQE. */
public enum QpState {
    /** Takes no work. */
    RESET,
    /** Takes receives, but no packets. */
    INIT,
    /** Ready to receive. */
    RTR,
    /** Ready to send. */
    RTS,
    /** Starts no new send. */
    SQD,
    /** A send has failed. */
    SQE,
    /** Has failed, and flushes its work. */
    ERR
}
