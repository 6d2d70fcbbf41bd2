package io.qpsim.actors.internal.runtime;

import static java.util.Objects.requireNonNull;

import io.qpsim.trace.EventId;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.ExtensibleBehavior;
import org.apache.pekko.actor.typed.Signal;
import org.apache.pekko.actor.typed.TypedActorContext;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.jspecify.annotations.Nullable;

/** A Pekko Typed actor that takes its time from the run and passes on the cause of each message. */
public abstract class SimActor<M> extends HostTurn {
    private final Address<M> self;
    private @Nullable ActorContext<Envelope<M>> context;

    private @Nullable Thread inTurnOn;
    private boolean stopped;

    protected SimActor(Site site) {
        this(site, new Address<>());
    }

    protected SimActor(Site site, Address<M> self) {
        this(site.run(), site, self);
    }

    SimActor(Run run, @Nullable Site site, Address<M> self) {
        super(run, site);
        this.self = self;
    }

    /** The actor's first turn. */
    protected void start() {}

    protected abstract void handle(M message);

    public final Address<M> self() {
        return self;
    }

    /** Makes a child. Pekko allows that only in a turn, and applications may also call while the run is paused. */
    public final void spawn(SimActor<?> child) {
        child.causedBy(cause());
        if (isInOwnTurn()) {
            child.spawnUnder(context());
        } else {
            later(() -> child.spawnUnder(context()));
        }
    }

    @Override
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

    final void spawnUnder(ActorContext<?> parent) {
        self.bind(parent.spawnAnonymous(
                Behaviors.<Envelope<M>>setup(own -> {
                    context = own;
                    turn(new Envelope.Task<>(this::start, cause()));
                    return stopped ? Behaviors.stopped() : new Receiver();
                }),
                run.home.props()));
    }

    private ActorContext<Envelope<M>> context() {
        return requireNonNull(context);
    }

    private Behavior<Envelope<M>> turn(Envelope<M> envelope) {
        if (isDead()) {
            return Behaviors.same();
        }
        inTurnOn = Thread.currentThread();
        causedBy(envelope.cause());
        try {
            if (envelope instanceof Envelope.Mail<M> mail) {
                handle(mail.message());
            } else {
                ((Envelope.Task<M>) envelope).action().run();
            }
        } catch (RuntimeException | Error bug) {
            // Pekko would only log it, and the run would seem to pass.
            run.control().fail(bug);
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
}
