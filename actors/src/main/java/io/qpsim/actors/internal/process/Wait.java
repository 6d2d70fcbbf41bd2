package io.qpsim.actors.internal.process;

/** A thread's wait, until a deadline or until it is woken. Its reply says which. */
record Wait(Kind kind, long deadline, long tickingFor, boolean readsInput) {
    static final long FOR_EVER = Long.MAX_VALUE;
    private static final long LONG_LOOK_AT_THE_CLOCK = 1_000_000_000;

    /** What may end it early, in the order of {@code enum wait_kind}. */
    enum Kind {
        /** Only another thread, or a signal. */
        WOKEN,
        OUR_DESCRIPTOR,
        /** Also whatever another thread does, since we do not see it write to a pipe. */
        ANY_DESCRIPTOR,
        /** This and the next two are a thread that would go on running: any change ends them. */
        READING_CLOCK,
        POLLING,
        SPINNING,
        ACKNOWLEDGEMENT,
        /** Also whatever another process does, since we do not see it unlock. */
        LOCK;

        boolean isBusy() {
            return this == READING_CLOCK || this == POLLING || this == SPINNING;
        }
    }

    /** A program that measures its clock as it starts is not yet waiting for anyone. */
    boolean isForOthers() {
        return kind != Kind.READING_CLOCK || tickingFor > LONG_LOOK_AT_THE_CLOCK;
    }

    String describe(String call) {
        return switch (kind) {
            case WOKEN, LOCK, OUR_DESCRIPTOR, ANY_DESCRIPTOR -> "waits in " + call;
            case READING_CLOCK, POLLING -> "spins on " + call;
            case SPINNING -> "spins on memory";
            case ACKNOWLEDGEMENT -> "waits in " + call + " for its events to be acknowledged";
        };
    }
}
