package io.qpsim.scenarios.internal.cluster;

import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.*;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorRefResolver;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.Adapter;
import org.apache.pekko.actor.typed.javadsl.AskPattern;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.cluster.Cluster;
import org.apache.pekko.cluster.ClusterEvent;
import org.apache.pekko.japi.function.Function;

/** A worker's stay in one cluster. An actor system can join only once, so each stay has its own. */
final class Membership implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final CompletableFuture<Boolean> over = new CompletableFuture<>();
    private final Address coordinator;
    private final ActorSystem<ClusterEvent.ClusterDomainEvent> system;
    private final Cluster cluster;
    private final ActorRef<Dispatcher.Command> dispatcher;
    private volatile boolean joined;

    Membership(Node node, InetSocketAddress coordinator) {
        this.coordinator = Node.pekkoAddress(coordinator);
        system = node.start(watcher());
        cluster = Cluster.get(system);
        dispatcher = ActorRefResolver.get(system).resolveActorRef(this.coordinator + "/user");
        cluster.subscribe(
                Adapter.toClassic(system.<ClusterEvent.ClusterDomainEvent>narrow()),
                ClusterEvent.initialStateAsEvents(),
                ClusterEvent.MemberEvent.class,
                ClusterEvent.UnreachableMember.class);
    }

    private Behavior<ClusterEvent.ClusterDomainEvent> watcher() {
        return Behaviors.receive((context, event) -> {
            Address self = Cluster.get(context.getSystem()).selfAddress();
            if ((event instanceof ClusterEvent.UnreachableMember lost
                            && lost.member().address().equals(coordinator))
                    || (event instanceof ClusterEvent.MemberExited left
                            && left.member().address().equals(self))
                    || (event instanceof ClusterEvent.MemberRemoved gone
                            && gone.member().address().equals(self))) {
                end();
            }
            return Behaviors.same();
        });
    }

    long node() {
        return cluster.selfUniqueAddress().longUid();
    }

    void join() {
        joined = true;
        cluster.join(coordinator);
    }

    /** Empty if no answer came in time, or the stay is over. */
    Optional<Message> ask(Function<ActorRef<Message>, Dispatcher.Command> request) {
        try {
            Object answer = isOver()
                    ? over
                    : CompletableFuture.anyOf(
                                    over,
                                    AskPattern.ask(dispatcher, request, PATIENCE, system.scheduler())
                                            .toCompletableFuture())
                            .join();
            if (answer instanceof Message.Dismissed) {
                end();
            }
            return answer instanceof Message message && !isOver() ? Optional.of(message) : Optional.empty();
        } catch (CompletionException | IllegalStateException lateOrStopped) {
            return Optional.empty();
        }
    }

    boolean isOver() {
        return over.isDone();
    }

    void awaitEnd() {
        over.join();
    }

    /** Tells the cluster, so that our seeds need not wait until we are missed. */
    void leave() {
        if (joined && !isOver()) {
            cluster.leave(cluster.selfAddress());
            over.completeOnTimeout(true, PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                    .join();
        }
        end();
    }

    private void end() {
        over.complete(true);
    }

    @Override
    public void close() {
        end();
        Node.stop(system);
    }
}
