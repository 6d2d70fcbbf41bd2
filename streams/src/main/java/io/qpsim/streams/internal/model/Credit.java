package io.qpsim.streams.internal.model;

import io.qpsim.trace.EventId;
import java.util.function.Consumer;

/**
 * How much a QP has handed to its port and not had back: packets until they leave, or on iWARP bytes until TCP's peer
 * has them. The QP takes and the port gives back, and the QP is woken only if it has found no room.
 */
public final class Credit {
    private static final long NOT_BLOCKED = Long.MAX_VALUE;

    private final Consumer<EventId> wake;
    private long taken;
    private volatile long returned;
    private long wakeAt = NOT_BLOCKED;

    public Credit(Consumer<EventId> wake) {
        this.wake = wake;
    }

    /** One packet's share, which also tells when the packet left. */
    public final class Ticket {
        private volatile long leftAt = -1;

        public boolean hasLeft() {
            return leftAt >= 0;
        }

        public long leftAt() {
            return leftAt;
        }

        public void onLeft(long now, EventId cause) {
            leftAt = now;
            synchronized (Credit.this) {
                giveBack(returned + 1, cause);
            }
        }
    }

    /** If there is none, the QP is woken once no more than {@code lowWater} is out. */
    public boolean hasRoom(long window, long lowWater) {
        if (taken - returned < window) {
            return true;
        }
        synchronized (this) {
            boolean hasRoom = taken - returned < window;
            wakeAt = hasRoom ? NOT_BLOCKED : taken - lowWater;
            return hasRoom;
        }
    }

    /** Returns the total so far. */
    public long take(long amount) {
        taken += amount;
        return taken;
    }

    public Ticket takeOne() {
        taken++;
        return new Ticket();
    }

    public long returned() {
        return returned;
    }

    public synchronized void giveBackUpTo(long total, EventId cause) {
        giveBack(total, cause);
    }

    private void giveBack(long total, EventId cause) {
        returned = total;
        if (total >= wakeAt) {
            wakeAt = NOT_BLOCKED;
            wake.accept(cause);
        }
    }
}
