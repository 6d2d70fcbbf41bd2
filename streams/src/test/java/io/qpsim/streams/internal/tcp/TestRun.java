package io.qpsim.streams.internal.tcp;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.streams.internal.model.Recorder;
import io.qpsim.streams.internal.model.Turn;
import io.qpsim.trace.Event;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;

/** A clock and a trace on one thread. Timers that are due together fire in the order of their starts. */
public final class TestRun implements Turn, Recorder {
    private static final int MOST_STEPS = 200_000;

    public final List<Event> events = new ArrayList<>();

    private record Due(long time, long order, Runnable action) {}

    private final TreeSet<Due> due =
            new TreeSet<>(Comparator.comparingLong(Due::time).thenComparingLong(Due::order));
    private long now;
    private long starts;
    private EventId cause = EventId.NONE;

    public void untilIdle() {
        until(Long.MAX_VALUE);
    }

    public void advance(Duration time) {
        long end = now + time.toNanos();
        until(end);
        now = end;
    }

    private void until(long end) {
        int steps = 0;
        while (!due.isEmpty() && due.first().time <= end && ++steps < MOST_STEPS) {
            Due next = due.pollFirst();
            now = next.time;
            next.action.run();
        }
        assertThat(steps).as("steps of a run that should come to rest").isLessThan(MOST_STEPS);
    }

    @Override
    public long now() {
        return now;
    }

    @Override
    public Timer timer(Runnable action) {
        return new Timer() {
            private Due started = new Due(0, 0, action);

            @Override
            public void startAt(long deadline) {
                assertThat(deadline).isGreaterThanOrEqualTo(now);
                stop();
                started = new Due(deadline, ++starts, action);
                due.add(started);
            }

            @Override
            public void stop() {
                due.remove(started);
            }
        };
    }

    @Override
    public EventId record(EventId earlier, Origin origin, Event.Detail detail) {
        EventId id = new EventId(events.size() + 1L);
        events.add(new Event(id, earlier, now, origin, detail));
        return id;
    }

    @Override
    public EventId cause() {
        return cause;
    }

    @Override
    public void causedBy(EventId newCause) {
        cause = newCause;
    }

    @Override
    public EventId emit(Origin origin, Event.Detail detail) {
        cause = record(cause, origin, detail);
        return cause;
    }

    @Override
    public void note(Origin origin, Event.Detail detail) {
        record(cause, origin, detail);
    }
}
