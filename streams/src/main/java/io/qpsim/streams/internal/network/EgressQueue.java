package io.qpsim.streams.internal.network;

import io.qpsim.streams.internal.model.Clock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The frames that wait for one link, at a host or in a switch. The network's lock guards it. */
final class EgressQueue<F extends EgressQueue.Queued> {
    static final long NEVER = Long.MAX_VALUE;
    /** FCS, preamble and inter-frame gap. */
    static final int FRAME_OVERHEAD_BYTES = 24;

    static final int MIN_FRAME_BYTES = 60;

    interface Queued {
        int length();

        /** Pause frames go first, and then CNPs. Only data, at 0, is ever held back. */
        int priority();
    }

    /** Flow control. Whoever opens it must call {@link #reschedule}. */
    interface Gate {
        /** No data of this length may start before this time. */
        long opensAt(int length);

        /** The gate is now keeping a frame waiting. */
        default void onBlocked() {}
    }

    private final Clock clock;
    private final long bitsPerSecond;
    private final Consumer<F> depart;
    private final Clock.Timer timer;
    private final ArrayDeque<F> data = new ArrayDeque<>(2);
    /** By falling priority. It is short. */
    private final List<F> urgent = new ArrayList<>(0);

    private Gate gate = length -> 0;
    private long bytes;
    private long busyUntil;

    /** {@code depart} gets each frame as its first bit leaves. */
    EgressQueue(Clock clock, long bitsPerSecond, Consumer<F> depart) {
        this.clock = clock;
        this.bitsPerSecond = bitsPerSecond;
        this.depart = depart;
        timer = clock.timer(this::departNext);
    }

    void obey(Gate flowControl) {
        gate = flowControl;
    }

    void add(F frame) {
        boolean isData = frame.priority() == 0;
        if (busyUntil <= clock.now()
                && urgent.isEmpty()
                && (!isData || (data.isEmpty() && gate.opensAt(frame.length()) <= clock.now()))) {
            send(frame);
        } else if (isData) {
            data.add(frame);
            bytes += frame.length();
            if (data.size() == 1) {
                reschedule();
            }
        } else {
            int place = urgent.size();
            while (place > 0 && urgent.get(place - 1).priority() < frame.priority()) {
                place--;
            }
            urgent.add(place, frame);
            reschedule();
        }
    }

    /** Of the data that waits. */
    long bytes() {
        return bytes;
    }

    Stream<F> waiting() {
        return Stream.concat(urgent.stream(), data.stream());
    }

    boolean isBlocked() {
        return !data.isEmpty() && gate.opensAt(data.element().length()) > clock.now();
    }

    /** Takes out all the data that waits. */
    List<F> drain() {
        List<F> all = List.copyOf(data);
        data.clear();
        bytes = 0;
        reschedule();
        return all;
    }

    /** Rounded up, so that no two frames of one link ever arrive at the same instant. */
    long nanosToSend(int length) {
        long bits = 8L * (Math.max(length, MIN_FRAME_BYTES) + FRAME_OVERHEAD_BYTES);
        return (bits * 1_000_000_000 - 1) / bitsPerSecond + 1;
    }

    /** When the last bit of the latest frame leaves. */
    long busyUntil() {
        return busyUntil;
    }

    void reschedule() {
        long opens = data.isEmpty() ? NEVER : gate.opensAt(data.element().length());
        if (!data.isEmpty() && opens > Math.max(busyUntil, clock.now())) {
            gate.onBlocked();
        }
        if (!urgent.isEmpty()) {
            timer.startAt(busyUntil);
        } else if (opens != NEVER) {
            timer.startAt(Math.max(busyUntil, opens));
        } else {
            timer.stop();
        }
    }

    private void departNext() {
        if (!urgent.isEmpty()) {
            send(urgent.remove(0));
        } else if (!isBlocked()) {
            F oldest = data.remove();
            bytes -= oldest.length();
            send(oldest);
        }
        reschedule();
    }

    private void send(F frame) {
        busyUntil = clock.now() + nanosToSend(frame.length());
        depart.accept(frame);
    }
}
