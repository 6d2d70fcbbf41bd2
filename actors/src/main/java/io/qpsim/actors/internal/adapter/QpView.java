package io.qpsim.actors.internal.adapter;

import io.qpsim.codes.TerminateCause;
import io.qpsim.verbs.QpState;
import java.util.Optional;

/**
 * What the application may know of a QP.
 *
 * @param flushes how often an iWARP QP has been flushed, by which a post that crossed a flush is known
 * @param isFree whether it has left its connection by itself, and may have another
 * @param agreed the Read depths that MPA start-up has given an iWARP QP
 */
public record QpView(
        QpState state,
        int flushes,
        Optional<TerminateCause> sent,
        Optional<TerminateCause> received,
        boolean isFree,
        Optional<Offer> agreed) {
    public QpView(QpState state) {
        this(state, 0, Optional.empty(), Optional.empty(), false, Optional.empty());
    }
}
