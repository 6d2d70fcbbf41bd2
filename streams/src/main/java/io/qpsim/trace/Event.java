package io.qpsim.trace;

import io.qpsim.config.internal.Units;

/**
 * Something that happened in a run.
 *
 * @param cause the earlier event that led to this one, on this host or across the link
 */
public record Event(EventId id, EventId cause, long timeNanos, Origin origin, Detail detail) {
    /** What happened. Later versions add kinds, so pass over those that you do not know. */
    public interface Detail {
        /** One line for people. The wording may change. */
        String describe();
    }

    @Override
    public String toString() {
        return Units.format(timeNanos) + " " + origin + ": " + detail.describe();
    }
}
