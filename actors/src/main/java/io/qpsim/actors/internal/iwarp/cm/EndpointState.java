package io.qpsim.actors.internal.iwarp.cm;

/** The driver's states. LISTEN is a {@link IwarpListener}. */
public enum EndpointState {
    IDLE,
    CONNECTING,
    MPA_REQ_WAIT,
    MPA_REQ_SENT,
    MPA_REQ_RCVD,
    MPA_REP_SENT,
    FPDU_MODE,
    ABORTING,
    CLOSING,
    MORIBUND,
    DEAD;

    public boolean isStartup() {
        return compareTo(MPA_REQ_WAIT) >= 0 && compareTo(MPA_REP_SENT) <= 0;
    }
}
