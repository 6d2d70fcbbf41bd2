package io.qpsim.pekko;

import io.qpsim.actors.internal.assembly.Embedded;
import io.qpsim.codes.WorkQueue;
import io.qpsim.trace.Event;
import io.qpsim.verbs.Access;
import io.qpsim.verbs.Connection;
import io.qpsim.verbs.QueuePair;
import io.qpsim.verbs.RemoteAddress;
import io.qpsim.verbs.Simulation;
import io.qpsim.verbs.Work;
import io.qpsim.verbs.WorkCompletion;
import io.qpsim.wire.Fault;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.pekko.Done;
import org.apache.pekko.NotUsed;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.pattern.StatusReply;
import org.apache.pekko.stream.OverflowStrategy;
import org.apache.pekko.stream.javadsl.Source;
import org.apache.pekko.stream.javadsl.SourceQueueWithComplete;

/**
 * A {@link Simulation} as a Pekko Typed actor. The hosts' actors are its descendants, and run in concurrent mode on the
 * threads of its dispatcher. It needs no configuration and changes none.
 *
 * <p>Commands are carried out one at a time, in the order in which they arrive. Virtual time passes only during one
 * that waits. A command that throws is answered with what it threw, and the actor goes on; Pekko's ask wraps a
 * {@link io.qpsim.verbs.SimulationFailure}, as it does any Error. A handle in a reply, such as a {@link QueuePair}, is
 * for naming in later commands; its methods may be called only inside an {@link Apply}.
 */
public final class Simulator {
    private Simulator() {}

    /** What the actor takes. Later versions may add commands. */
    public sealed interface Command {}

    /** Registers a region of zeros on a host, which is added if it is new, and answers with its address and key. */
    public record Register(String host, long size, Set<Access> access, ActorRef<StatusReply<RemoteAddress>> replyTo)
            implements Command {}

    /** {@link Simulation#connect(Host, Host) Connects} two hosts, which are added if they are new, and waits. */
    public record Connect(String client, String server, ActorRef<StatusReply<Connection>> replyTo) implements Command {}

    /** {@link QueuePair#post(Work) Posts} work, and answers with its {@code wr_id}. */
    public record Post(QueuePair qp, Work work, ActorRef<StatusReply<Long>> replyTo) implements Command {}

    /** Waits for the next completion of a QP's send or receive CQ, and takes it. */
    public record AwaitCompletion(QueuePair qp, WorkQueue queue, ActorRef<StatusReply<WorkCompletion>> replyTo)
            implements Command {}

    /** {@link Simulation#inject Arms} a fault. */
    public record Inject(Fault fault, ActorRef<StatusReply<Fault.Armed>> replyTo) implements Command {}

    /** {@link Simulation#run Runs} until there is a reason to return, and answers with it. */
    public record Run(ActorRef<StatusReply<Simulation.Outcome>> replyTo) implements Command {}

    /**
     * {@link Simulation#finish Runs until idle, tears down and checks for leaks}. The actor lives until it is stopped.
     */
    public record Finish(ActorRef<StatusReply<Done>> replyTo) implements Command {}

    /** Does anything else that the Java API can. The action may wait, and must not return null. */
    public record Apply<T>(Function<Simulation, T> action, ActorRef<StatusReply<T>> replyTo) implements Command {}

    private record Subscribe(SourceQueueWithComplete<List<Event>> queue) implements Command {}

    /** Each actor that is spawned from this has a simulation of its own, which is closed when the actor stops. */
    public static Behavior<Command> create(Simulation.Builder builder) {
        Simulation.Builder fixed = builder.copy();
        return Behaviors.setup(context -> {
            Embedded embedded = new Embedded(context, fixed);
            return Behaviors.receiveMessage(command -> {
                carryOut(command, embedded);
                return Behaviors.same();
            });
        });
    }

    /**
     * The events of every command that is sent after the stream has been run. None is lost: while a stream is about a
     * thousand events behind, the simulation waits for it. The stream completes when the actor stops.
     */
    public static Source<Event, NotUsed> events(ActorRef<Command> simulator) {
        return Source.<List<Event>>queue(1, OverflowStrategy.backpressure())
                .mapMaterializedValue(queue -> {
                    simulator.tell(new Subscribe(queue));
                    return NotUsed.getInstance();
                })
                .mapConcat(events -> events);
    }

    private static void carryOut(Command command, Embedded embedded) {
        if (command instanceof Register register) {
            embedded.call(
                    sim -> sim.host(register.host)
                            .defaultPd()
                            .register(register.size, register.access)
                            .remote(),
                    register.replyTo);
        } else if (command instanceof Connect connect) {
            embedded.call(sim -> sim.connect(sim.host(connect.client), sim.host(connect.server)), connect.replyTo);
        } else if (command instanceof Post post) {
            embedded.call(sim -> post.qp.post(post.work), post.replyTo);
        } else if (command instanceof AwaitCompletion await) {
            embedded.call(
                    sim -> (await.queue == WorkQueue.SEND ? await.qp.sendCq() : await.qp.recvCq()).await(),
                    await.replyTo);
        } else if (command instanceof Inject inject) {
            embedded.call(sim -> sim.inject(inject.fault), inject.replyTo);
        } else if (command instanceof Run run) {
            embedded.call(Simulation::run, run.replyTo);
        } else if (command instanceof Finish finish) {
            embedded.call(
                    sim -> {
                        sim.finish();
                        return Done.done();
                    },
                    finish.replyTo);
        } else if (command instanceof Apply<?> apply) {
            apply(apply, embedded);
        } else if (command instanceof Subscribe subscribe) {
            embedded.subscribe(subscribe.queue);
        }
    }

    private static <T> void apply(Apply<T> apply, Embedded embedded) {
        embedded.call(apply.action, apply.replyTo);
    }
}
