package io.qpsim.streams.internal.model;

import io.qpsim.trace.Event;

/**
 * The first event of a live run.
 *
 * @param epochNanos the run's time 0, from 1970
 * @param madeUp which parts of the frames the kernel does not show
 */
public record WentLive(long epochNanos, String madeUp) implements Event.Detail {
    @Override
    public String describe() {
        return "live run: " + madeUp;
    }
}
