package io.qpsim.actors.internal.runtime;

import io.qpsim.streams.internal.model.Clock;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.List;

/**
 * The wall clock and the sockets of a live run. The engine asks for them only when no message is in flight, and a
 * socket that is ready starts a timer of its actor, so nothing else in a run knows that it is live.
 */
public final class RealTime {
    /** How long open sockets must be silent before a run that waits for nothing is idle. */
    private static final long QUIET_NANOS = 250_000_000;

    /** A selector sleeps for whole milliseconds. Timers as near as the link's are not worth one. */
    private static final long SPIN_NANOS = 100_000;

    private final VirtualClock clock;
    private final long limitNanos;
    private final Selector selector;
    private final long start = System.nanoTime();
    private final long epochNanos = System.currentTimeMillis() * 1_000_000;
    private long lastTraffic;

    RealTime(VirtualClock clock, long limitNanos) {
        this.clock = clock;
        this.limitNanos = limitNanos;
        try {
            selector = Selector.open();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** When the run began, from 1970. */
    public long epochNanos() {
        return epochNanos;
    }

    /** Starts the timer whenever the channel is ready. The run closes the channel, if nothing else does. */
    public SelectionKey watch(SelectableChannel channel, int interest, Clock.Timer onReady) throws IOException {
        return channel.configureBlocking(false).register(selector, interest, onReady);
    }

    /** Something has passed between the host and a peer. */
    public void sawTraffic() {
        lastTraffic = clock.now();
    }

    /** Closes a channel at once: Java would keep its port, and its reset, until the next select. */
    public void release(SelectableChannel channel) {
        try {
            channel.close();
            selector.selectNow(stillReadyNextTime -> {});
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Brings the run's clock up to the wall clock, and says whether the time limit has passed. */
    boolean tick() {
        clock.moveTo(System.nanoTime() - start);
        return clock.now() > limitNanos;
    }

    /**
     * Waits for a socket or a timer, and starts what is due. Returns false, at once, if the run is idle.
     *
     * @param waiting whether the application waits for something
     * @param tornDown whether it has let go, so that timers which resend to a peer that has left no longer count
     */
    boolean advance(boolean waiting, boolean tornDown) {
        long next = clock.nextDeadline();
        boolean open = !selector.keys().isEmpty();
        long quietAt = lastTraffic + QUIET_NANOS;
        boolean busy = tornDown
                ? next <= Math.max(quietAt, clock.now() + SPIN_NANOS)
                : (next <= limitNanos && !clock.hasOnlyDaemonTimers())
                        || (waiting && (open || next != VirtualClock.NEVER))
                        || hasUnsentBytes();
        if (!busy && (!open || clock.now() >= quietAt)) {
            return false;
        }
        select(Math.min(next, busy ? limitNanos : quietAt) - clock.now());
        tick();
        clock.fireInstant(clock.now());
        return true;
    }

    /** Ends a wait. Any thread may call this. */
    void wake() {
        selector.wakeup();
    }

    void close() {
        try (selector) {
            for (SelectionKey key : List.copyOf(selector.keys())) {
                key.channel().close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private boolean hasUnsentBytes() {
        return selector.keys().stream().anyMatch(key -> (key.interestOps() & SelectionKey.OP_WRITE) != 0);
    }

    private void select(long nanos) {
        try {
            if (nanos < SPIN_NANOS) {
                selector.selectNow(this::onReady);
            } else {
                selector.select(this::onReady, nanos / 1_000_000 + 1);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void onReady(SelectionKey key) {
        ((Clock.Timer) key.attachment()).startAt(clock.now());
    }
}
