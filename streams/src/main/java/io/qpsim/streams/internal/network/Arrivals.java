package io.qpsim.streams.internal.network;

import io.qpsim.streams.internal.model.Clock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * The frames on their way to one port. Like an adapter that moderates its interrupts, a port that has been busy for a
 * while hands them over in trains. The last packet of a message always ends a train, so no completion comes late.
 */
final class Arrivals {
    /** Shorter bursts arrive one by one, so that a small scenario has every order of events open to it. */
    private static final int BURST = 32;

    private static final long LONGEST_GAP_NANOS = 1000;
    private static final long LONGEST_HOLD_NANOS = 4000;

    /** The frames that are handed over together, when the last of them has arrived. */
    private static final class Train {
        final List<Frame> frames = new ArrayList<>(1);
        final long start;
        long end;
        boolean open;

        Train(long start) {
            this.start = start;
        }
    }

    private final Clock clock;
    private final Clock.Timer timer;
    private final ArrayDeque<Train> trains = new ArrayDeque<>(2);
    private long latest;
    private long burst;

    Arrivals(Clock clock, Consumer<List<Frame>> receiver) {
        this.clock = clock;
        timer = clock.timer(() -> handOver(receiver));
    }

    /** Times must rise. */
    void add(Frame frame, long time, boolean endsMessage) {
        burst = time - latest <= LONGEST_GAP_NANOS ? burst + 1 : 0;
        latest = time;
        Train train = trains.peekLast();
        if (train == null) {
            timer.startAt(time);
        }
        if (train == null || !train.open || burst == 0 || time - train.start > LONGEST_HOLD_NANOS) {
            train = new Train(time);
            trains.add(train);
        }
        train.frames.add(frame);
        train.end = time;
        train.open = burst >= BURST && !endsMessage;
    }

    /** The train may have grown since the timer was set. */
    private void handOver(Consumer<List<Frame>> receiver) {
        List<Frame> due = trains.element().end <= clock.now() ? trains.remove().frames : List.of();
        if (!trains.isEmpty()) {
            timer.startAt(trains.element().end);
        }
        if (!due.isEmpty()) {
            receiver.accept(due);
        }
    }
}
