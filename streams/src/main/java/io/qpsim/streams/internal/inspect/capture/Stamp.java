package io.qpsim.streams.internal.inspect.capture;

import java.util.List;

/** Which frame something was seen in, when, and inside what. */
public record Stamp(int frame, long timeNanos, List<Tunnel> tunnels) {
    public static Stamp of(Frame frame, Carried.Addressed carried) {
        return new Stamp(frame.number(), frame.timeNanos(), carried.tunnels());
    }
}
