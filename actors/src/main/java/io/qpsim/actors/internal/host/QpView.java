package io.qpsim.actors.internal.host;

import io.qpsim.codes.TerminateCause;
import io.qpsim.verbs.QpState;
import java.util.Optional;

/**
 * What the application may know of a QP.
 *
 * @param flushes how often an iWARP QP has been flushed, by which a post that crossed a flush is known
 */
public record QpView(QpState state, int flushes, Optional<TerminateCause> sent, Optional<TerminateCause> received) {
    public QpView(QpState state) {
        this(state, 0, Optional.empty(), Optional.empty());
    }
}
