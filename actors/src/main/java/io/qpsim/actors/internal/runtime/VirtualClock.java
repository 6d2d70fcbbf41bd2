package io.qpsim.actors.internal.runtime;

import io.qpsim.config.internal.Units;
import io.qpsim.streams.internal.model.Clock;
import io.qpsim.streams.internal.model.Clock.Timer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The timers of a run, in a binary heap ordered by deadline and then by when they were started. */
public final class VirtualClock implements Clock {
    static final long NEVER = Long.MAX_VALUE;

    private final List<Entry> heap = new ArrayList<>();
    private volatile long now;
    private long starts;
    private final AtomicInteger daemonTimers = new AtomicInteger();

    /** What a timer is for. */
    public interface Purpose {
        /** For a run that is cut short while the timer is still due. */
        String describe();

        /** If so, the timer counts as stopped. */
        default boolean hasCrashed() {
            return false;
        }

        /** A daemon's timer fires in its turn, but does not keep the run from being idle. */
        default boolean isOfDaemon() {
            return false;
        }
    }

    /** The purpose of a timer that begins or ends an outage. */
    public interface OfOutage extends Purpose {}

    @Override
    public long now() {
        return now;
    }

    @Override
    public Timer timer(Runnable action) {
        return timer(action, () -> "a packet on the link");
    }

    public Timer timer(Runnable action, Purpose purpose) {
        return new Entry(action, purpose);
    }

    /** The first few timers that are running, soonest first. */
    public synchronized List<String> describe(int most) {
        return heap.stream()
                .filter(entry -> !entry.purpose.hasCrashed())
                .sorted(Comparator.<Entry>comparingLong(entry -> entry.deadline)
                        .thenComparingLong(entry -> entry.order))
                .limit(most)
                .map(entry -> entry.purpose.describe() + " at " + Units.format(entry.deadline))
                .toList();
    }

    public synchronized long countBesidesOutages() {
        return heap.stream()
                .filter(entry -> !entry.purpose.hasCrashed() && !(entry.purpose instanceof OfOutage))
                .count();
    }

    public boolean hasOnlyDaemonTimers() {
        if (daemonTimers.get() == 0) {
            return false;
        }
        synchronized (this) {
            return heap.stream().allMatch(entry -> entry.purpose.isOfDaemon() || entry.purpose.hasCrashed());
        }
    }

    public synchronized long nextDeadline() {
        return earliest();
    }

    private long earliest() {
        while (!heap.isEmpty() && heap.get(0).purpose.hasCrashed()) {
            remove(heap.get(0));
        }
        return heap.isEmpty() ? NEVER : heap.get(0).deadline;
    }

    /** For a live run, whose time passes by itself. */
    void moveTo(long time) {
        now = time;
    }

    /** Moves to the next deadline and fires what is due. Actions run outside the lock, for they take other locks. */
    void fireInstant(long deadline) {
        now = deadline;
        for (Entry due = takeDue(); due != null; due = takeDue()) {
            due.action.run();
        }
    }

    private synchronized @Nullable Entry takeDue() {
        if (earliest() > now) {
            return null;
        }
        Entry first = heap.get(0);
        remove(first);
        return first;
    }

    private synchronized void start(Entry entry, long deadline) {
        entry.deadline = Math.max(deadline, now);
        entry.order = starts++;
        if (entry.index < 0) {
            countDaemon(entry, 1);
            heap.add(entry);
            entry.index = heap.size() - 1;
        }
        sift(entry, entry.index);
    }

    private synchronized void stop(Entry entry) {
        remove(entry);
    }

    private void remove(Entry entry) {
        if (entry.index < 0) {
            return;
        }
        countDaemon(entry, -1);
        Entry last = heap.remove(heap.size() - 1);
        if (last != entry) {
            sift(last, entry.index);
        }
        entry.index = -1;
    }

    private void countDaemon(Entry entry, int change) {
        if (entry.purpose.isOfDaemon()) {
            daemonTimers.addAndGet(change);
        }
    }

    /** Puts an entry where it belongs, starting from a hole. */
    private void sift(Entry entry, int start) {
        int hole = start;
        while (hole > 0 && entry.isBefore(heap.get((hole - 1) / 2))) {
            put(heap.get((hole - 1) / 2), hole);
            hole = (hole - 1) / 2;
        }
        for (int child = 2 * hole + 1; child < heap.size(); child = 2 * hole + 1) {
            if (child + 1 < heap.size() && heap.get(child + 1).isBefore(heap.get(child))) {
                child++;
            }
            if (!heap.get(child).isBefore(entry)) {
                break;
            }
            put(heap.get(child), hole);
            hole = child;
        }
        put(entry, hole);
    }

    private void put(Entry entry, int index) {
        heap.set(index, entry);
        entry.index = index;
    }

    /** It knows its place in the heap, so that a stopped timer leaves at once and memory stays flat. */
    private final class Entry implements Timer {
        final Runnable action;
        final Purpose purpose;
        long deadline;
        long order;
        int index = -1;

        Entry(Runnable action, Purpose purpose) {
            this.action = action;
            this.purpose = purpose;
        }

        boolean isBefore(Entry other) {
            return deadline != other.deadline ? deadline < other.deadline : order < other.order;
        }

        @Override
        public void startAt(long time) {
            start(this, time);
        }

        @Override
        public void stop() {
            VirtualClock.this.stop(this);
        }
    }
}
