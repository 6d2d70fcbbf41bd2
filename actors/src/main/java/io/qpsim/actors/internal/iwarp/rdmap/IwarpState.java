package io.qpsim.actors.internal.iwarp.rdmap;

import io.qpsim.verbs.QpState;

/** The states of an iWARP QP. */
public enum IwarpState {
    IDLE(QpState.INIT),
    RTS(QpState.RTS),
    CLOSING(QpState.SQD),
    TERMINATE(QpState.SQE),
    ERROR(QpState.ERR);

    private final QpState inVerbs;

    IwarpState(QpState inVerbs) {
        this.inVerbs = inVerbs;
    }

    public QpState inVerbs() {
        return inVerbs;
    }
}
