package io.qpsim.trace;

/** The place of an event in its run, from 1. */
public record EventId(long number) {
    /** The cause of whatever starts a run. */
    public static final EventId NONE = new EventId(0);
}
