package io.qpsim.actors.internal.runtime;

import static java.util.Objects.requireNonNull;

import io.qpsim.streams.internal.model.Turn;
import io.qpsim.trace.Event;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.ExtensibleBehavior;
import org.apache.pekko.actor.typed.Signal;
import org.apache.pekko.actor.typed.TypedActorContext;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.stream.Materializer;
import org.jspecify.annotations.Nullable;

/** A Pekko Typed actor that takes its time from the run and passes on the cause of each message. */
public abstract class SimActor<M> implements Turn {
    private final Run run;
    private final @Nullable Site site;
    private final Address<M> self;
    private @Nullable ActorContext<Envelope<M>> context;
    private EventId cause = EventId.NONE;
    private @Nullable Thread inTurnOn;
    private boolean stopped;

    protected SimActor(Site site) {
        this(site, new Address<>());
    }

    protected SimActor(Site site, Address<M> self) {
        this(site.run(), site, self);
    }

    /** Only the root of a run is on no host. */
    SimActor(Run run, @Nullable Site site, Address<M> self) {
        this.run = run;
        this.site = site;
        this.self = self;
    }

    /** The actor's first turn. */
    protected void start() {}

    protected abstract void handle(M message);

    public final Address<M> self() {
        return self;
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
        return new ActorTimer(action, null);
    }

    /** A timer of the application's, which a spawned thread may have started. */
    protected final Timer alarm(Runnable action) {
        return new ActorTimer(action, SimThread.current().orElse(null));
    }

    /** What its timers are, for a run that is cut short while one is due. */
    protected String timerName() {
        return "a timer of the adapter";
    }

    /** Sends a message as a consequence of what this actor is doing. */
    public final <N> void tell(Address<N> target, N message) {
        target.tell(message, cause);
    }

    /** Makes a child. Pekko allows that only in a turn, and applications may also call while the run is paused. */
    public final void spawn(SimActor<?> child) {
        child.cause = cause;
        if (isInOwnTurn()) {
            child.spawnUnder(context());
        } else {
            later(() -> child.spawnUnder(context()));
        }
    }

    /** Runs an action in a later turn of this actor. Any thread may call this. */
    protected final void later(Runnable action) {
        self.post(new Envelope.Task<>(action, EventId.NONE));
    }

    protected final boolean isInOwnTurn() {
        return Thread.currentThread().equals(inTurnOn);
    }

    /** Stops the actor when this turn ends. */
    protected final void stop() {
        stopped = true;
    }

    protected final Materializer materializer() {
        return run.home.materializer(context());
    }

    final void spawnUnder(ActorContext<?> parent) {
        self.bind(parent.spawnAnonymous(
                Behaviors.<Envelope<M>>setup(own -> {
                    context = own;
                    turn(new Envelope.Task<>(this::start, cause));
                    return stopped ? Behaviors.stopped() : new Receiver();
                }),
                run.home.props()));
    }

    private boolean isDead() {
        return site != null && site.hasCrashed();
    }

    private ActorContext<Envelope<M>> context() {
        return requireNonNull(context);
    }

    private Behavior<Envelope<M>> turn(Envelope<M> envelope) {
        if (isDead() || run.isClosed()) {
            return Behaviors.same();
        }
        inTurnOn = Thread.currentThread();
        cause = envelope.cause();
        try {
            if (envelope instanceof Envelope.Mail<M> mail) {
                handle(mail.message());
            } else {
                ((Envelope.Task<M>) envelope).action().run();
            }
        } catch (RuntimeException | Error bug) {
            // Pekko would only log it, and the run would seem to pass.
            run.fail(bug);
        }
        inTurnOn = null;
        return stopped ? Behaviors.stopped() : Behaviors.same();
    }

    /** The shortest way from Pekko to a turn. */
    private final class Receiver extends ExtensibleBehavior<Envelope<M>> {
        @Override
        public Behavior<Envelope<M>> receive(TypedActorContext<Envelope<M>> unused, Envelope<M> envelope) {
            return turn(envelope);
        }

        @Override
        public Behavior<Envelope<M>> receiveSignal(TypedActorContext<Envelope<M>> unused, Signal signal) {
            return Behaviors.same();
        }
    }

    /** Its expiry waits in the mailbox like any message, and is void if the timer was stopped or moved meanwhile. */
    private final class ActorTimer implements Timer, VirtualClock.Purpose {
        private final Runnable action;
        private final @Nullable SimThread thread;
        private final Timer alarm = run.clock().timer(() -> later(this::expire), this);
        private long deadline = VirtualClock.NEVER;
        private EventId startedBy = EventId.NONE;

        ActorTimer(Runnable action, @Nullable SimThread thread) {
            this.action = action;
            this.thread = thread;
        }

        @Override
        public String describe() {
            return thread != null
                    ? "a sleep or deadline of the thread " + thread.name()
                    : timerName() + " on " + requireNonNull(site).origin();
        }

        @Override
        public boolean hasCrashed() {
            return isDead();
        }

        @Override
        public boolean isOfDaemon() {
            return thread != null && thread.isDaemon();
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

        private void expire() {
            if (deadline <= now()) {
                deadline = VirtualClock.NEVER;
                cause = startedBy;
                action.run();
            }
        }
    }
}
