package io.qpsim.streams.internal.capture;

/** Which frame something was seen in, and when. */
public record Stamp(int frame, long timeNanos) {
    public static Stamp of(Frame frame) {
        return new Stamp(frame.number(), frame.timeNanos());
    }
}
