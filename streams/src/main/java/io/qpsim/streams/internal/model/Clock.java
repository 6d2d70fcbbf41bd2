package io.qpsim.streams.internal.model;

/** Virtual time, in nanoseconds from the start of the run. */
public interface Clock {
    long now();

    /** Makes a timer that is not running. */
    Timer timer(Runnable action);

    /** Fires once for each start. A stopped timer does not keep the run from being idle. */
    interface Timer {
        /** Replaces any earlier deadline. */
        void startAt(long deadline);

        void stop();
    }
}
