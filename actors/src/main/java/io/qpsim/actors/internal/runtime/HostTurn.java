package io.qpsim.actors.internal.runtime;

import static java.util.Objects.requireNonNull;

import io.qpsim.streams.internal.model.Clock.Timer;
import io.qpsim.streams.internal.model.Turn;
import io.qpsim.trace.Event;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import org.jspecify.annotations.Nullable;

/** What an actor and a port's device stage share: the run's time, timers, and the cause of what they are doing. */
public abstract class HostTurn implements Turn {
    final Run run;
    private final @Nullable Site site;
    private EventId cause = EventId.NONE;

    protected HostTurn(Site site) {
        this(site.run(), site);
    }

    /** Only the root of a run is on no host. */
    HostTurn(Run run, @Nullable Site site) {
        this.run = run;
        this.site = site;
    }

    /** Runs an action in a later turn. Any thread may call this. */
    protected abstract void later(Runnable action);

    /** What its timers are, for a run that is cut short while one is due. */
    protected String timerName() {
        return "a timer of the adapter";
    }

    /** If so, it must ignore whatever it is told. */
    protected final boolean isDead() {
        return (site != null && site.hasCrashed()) || run.owner().hasClosed();
    }

    @Override
    public final long now() {
        return run.clock().now();
    }

    @Override
    public final EventId cause() {
        return cause;
    }

    @Override
    public final void causedBy(EventId event) {
        cause = event;
    }

    @Override
    public final EventId emit(Origin origin, Event.Detail detail) {
        cause = run.trace().record(cause, origin, detail);
        return cause;
    }

    @Override
    public final void note(Origin origin, Event.Detail detail) {
        run.trace().record(cause, origin, detail);
    }

    @Override
    public final Timer timer(Runnable action) {
        return new QueuedTimer(action, null, false);
    }

    /** One whose owner has a name of its own. A daemon's does not keep the run from being idle. */
    public final Timer timer(String purpose, boolean isOfDaemon, Runnable action) {
        return new QueuedTimer(action, purpose, isOfDaemon);
    }

    /** A timer of the application's, which a spawned thread may have started. */
    protected final Timer alarm(Runnable action) {
        return SimThread.current()
                .map(thread -> timer("a sleep or deadline of the thread " + thread.name(), thread.isDaemon(), action))
                .orElseGet(() -> timer(action));
    }

    /** Its expiry waits like any message, and is void if the timer was stopped or moved meanwhile. */
    private final class QueuedTimer implements Timer, VirtualClock.Purpose {
        private final Runnable action;
        private final @Nullable String purpose;
        private final boolean isOfDaemon;
        private final Timer alarm = run.clock().timer(() -> later(this::expire), this);
        private long deadline = VirtualClock.NEVER;
        private EventId startedBy = EventId.NONE;

        QueuedTimer(Runnable action, @Nullable String purpose, boolean isOfDaemon) {
            this.action = action;
            this.purpose = purpose;
            this.isOfDaemon = isOfDaemon;
        }

        @Override
        public void startAt(long time) {
            deadline = time;
            startedBy = cause;
            alarm.startAt(time);
        }

        @Override
        public void stop() {
            deadline = VirtualClock.NEVER;
            alarm.stop();
        }

        @Override
        public String describe() {
            return purpose != null
                    ? purpose
                    : timerName() + " on " + requireNonNull(site).origin();
        }

        @Override
        public boolean hasCrashed() {
            return isDead();
        }

        @Override
        public boolean isOfDaemon() {
            return isOfDaemon;
        }

        private void expire() {
            if (deadline <= now()) {
                deadline = VirtualClock.NEVER;
                cause = startedBy;
                action.run();
            }
        }
    }
}
