package io.qpsim.scenarios.internal.report;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One rung of a ladder.
 *
 * @param id its place among all rows, kept or not, from 1
 * @param cause the id of the row that led to it, or 0
 * @param when a time, or a place in a file
 * @param lane empty if it belongs to no one host
 * @param to the lane that a packet goes to
 * @param about the QP, connection or frame, or empty
 */
public record Row(
        long id,
        long cause,
        String when,
        Layer layer,
        Tone tone,
        String lane,
        @Nullable String to,
        String about,
        String title,
        String detail,
        @Nullable Dissection dissection) {
    /** What a reader switches on and off. */
    public enum Layer {
        CALLS,
        CPL,
        PACKETS,
        ACKS,
        DROPS,
        STATES,
        COMPLETIONS,
        EVENTS,
        FAULTS,
        RESOURCES;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public enum Tone {
        PLAIN,
        /** Out of the ordinary, but a connection may survive it. */
        WARNING,
        ERROR;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
