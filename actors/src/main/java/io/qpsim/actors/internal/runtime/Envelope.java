package io.qpsim.actors.internal.runtime;

import io.qpsim.trace.EventId;
import org.apache.pekko.actor.DeadLetterSuppression;

/** What is really in a mailbox: a message and, beside it, the event that caused it. */
sealed interface Envelope<M> extends DeadLetterSuppression {
    EventId cause();

    record Mail<M>(M message, EventId cause) implements Envelope<M> {}

    /** A timer, or an application's callback. */
    record Task<M>(Runnable action, EventId cause) implements Envelope<M> {}
}
