package io.qpsim.actors.internal.iwarp.rdmap;

import io.qpsim.codes.TerminateCause;
import java.util.Optional;

/**
 * The state of an iWARP QP, and what has happened to it.
 *
 * @param flushes how often it has been flushed, by which a post that crossed a flush is known
 */
public record QpStatus(
        IwarpState state, int flushes, Optional<TerminateCause> sent, Optional<TerminateCause> received) {
    public static final QpStatus NEW = new QpStatus(IwarpState.IDLE, 0, Optional.empty(), Optional.empty());
}
