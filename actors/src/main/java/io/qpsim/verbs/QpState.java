package io.qpsim.verbs;

/** {@code ibv_qp_state}. On iWARP, IDLE shows as INIT, CLOSING as SQD and TERMINATE as SQE. */
public enum QpState {
    RESET,
    INIT,
    RTR,
    RTS,
    SQD,
    SQE,
    ERR
}
