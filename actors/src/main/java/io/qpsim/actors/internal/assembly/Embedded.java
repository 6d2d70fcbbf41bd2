package io.qpsim.actors.internal.assembly;

import io.qpsim.actors.internal.runtime.GuestHome;
import io.qpsim.trace.Event;
import io.qpsim.verbs.Simulation;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.DispatcherSelector;
import org.apache.pekko.actor.typed.PostStop;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.pattern.StatusReply;
import org.apache.pekko.stream.javadsl.SourceQueueWithComplete;

/**
 * A simulation under an actor of the user's. Its calls wait, so they take turns on Pekko's dispatcher for blocking
 * work, and the actor itself never blocks.
 */
public final class Embedded {
    private final AssembledSimulation simulation;
    private final Subscribers subscribers;
    private final Executor blocking;
    private CompletableFuture<?> last = CompletableFuture.completedFuture(null);

    /** To be called in the parent's set-up. */
    public Embedded(ActorContext<?> parent, Simulation.Builder builder) {
        subscribers = new Subscribers(parent.getExecutionContext());
        blocking = parent.getSystem().dispatchers().lookup(DispatcherSelector.blocking());
        simulation = ((SimulationBuilder) builder).copy().concurrent(true).buildIn(new GuestHome(parent, subscribers));
        simulation.observe(subscribers);
        // The parent's own PostStop comes after its children have stopped, which they cannot do until the run is
        // closed.
        parent.spawnAnonymous(Behaviors.receiveSignal((context, signal) -> {
            if (signal instanceof PostStop) {
                close();
            }
            return Behaviors.same();
        }));
    }

    public <T> void call(Function<Simulation, T> action, ActorRef<StatusReply<T>> replyTo) {
        inTurn(() -> {
            try {
                replyTo.tell(StatusReply.success(action.apply(simulation)));
            } catch (RuntimeException | AssertionError failure) {
                replyTo.tell(StatusReply.error(failure));
            }
        });
    }

    public void subscribe(SourceQueueWithComplete<List<Event>> queue) {
        inTurn(() -> subscribers.add(queue));
    }

    private void close() {
        subscribers.close();
        inTurn(simulation::close);
    }

    private synchronized void inTurn(Runnable action) {
        last = last.whenCompleteAsync(
                (done, failure) -> {
                    simulation.run.owner().adopt();
                    action.run();
                },
                blocking);
    }
}
