package io.qpsim.streams.internal.network;

import io.qpsim.streams.internal.model.Clock;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;

/** The frames that wait for one link, at a host or in the switch. The network's lock guards it. */
final class EgressQueue<F extends EgressQueue.Queued> {
    private static final int MIN_FRAME_BYTES = 60;
    /** FCS, preamble and inter-frame gap. */
    private static final int FRAME_OVERHEAD_BYTES = 24;

    interface Queued {
        int length();
    }

    private final Clock clock;
    private final long bitsPerSecond;
    private final Consumer<F> depart;
    private final Clock.Timer timer;
    private final ArrayDeque<F> waiting = new ArrayDeque<>(2);
    /** The queues that feed this one, and that it has paused. */
    private final Set<EgressQueue<?>> pausedFeeders = new LinkedHashSet<>(0);

    private long bytes;
    private long busyUntil;
    private int pauses;

    /** {@code depart} gets each frame as its first bit leaves. */
    EgressQueue(Clock clock, long bitsPerSecond, Consumer<F> depart) {
        this.clock = clock;
        this.bitsPerSecond = bitsPerSecond;
        this.depart = depart;
        timer = clock.timer(this::departNext);
    }

    void add(F frame) {
        if (waiting.isEmpty() && pauses == 0 && busyUntil <= clock.now()) {
            send(frame);
            return;
        }
        waiting.add(frame);
        bytes += frame.length();
        if (waiting.size() == 1) {
            schedule();
        }
    }

    /** Once it holds this much, a feeder is paused until it has drained. */
    void pauseIfFull(long limitBytes, EgressQueue<?> feeder) {
        if (bytes >= limitBytes && pausedFeeders.add(feeder)) {
            feeder.pauses++;
            feeder.timer.stop();
        }
    }

    /** Rounded up, so that no two frames of one link ever arrive at the same instant. */
    long nanosToSend(int length) {
        long bits = 8L * (Math.max(length, MIN_FRAME_BYTES) + FRAME_OVERHEAD_BYTES);
        return (bits * 1_000_000_000 - 1) / bitsPerSecond + 1;
    }

    private void departNext() {
        F oldest = waiting.remove();
        bytes -= oldest.length();
        send(oldest);
        schedule();
        if (waiting.isEmpty() && !pausedFeeders.isEmpty()) {
            pausedFeeders.forEach(EgressQueue::resume);
            pausedFeeders.clear();
        }
    }

    private void resume() {
        pauses--;
        schedule();
    }

    private void schedule() {
        if (!waiting.isEmpty() && pauses == 0) {
            timer.startAt(busyUntil);
        }
    }

    private void send(F frame) {
        busyUntil = clock.now() + nanosToSend(frame.length());
        depart.accept(frame);
    }
}
