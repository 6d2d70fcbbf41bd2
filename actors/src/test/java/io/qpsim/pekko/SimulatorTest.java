package io.qpsim.pekko;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.ConfigFactory;
import io.qpsim.codes.Transport;
import io.qpsim.codes.WorkQueue;
import io.qpsim.trace.Event;
import io.qpsim.verbs.Access;
import io.qpsim.verbs.Connection;
import io.qpsim.verbs.QueuePair;
import io.qpsim.verbs.RemoteAddress;
import io.qpsim.verbs.Simulation;
import io.qpsim.verbs.SimulationFailure;
import io.qpsim.verbs.Work;
import io.qpsim.verbs.WorkCompletion;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Fault;
import io.qpsim.wire.Op;
import io.qpsim.wire.PacketPattern;
import io.qpsim.wire.Trigger;
import io.qpsim.wire.WireEvent;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.apache.pekko.Done;
import org.apache.pekko.actor.testkit.typed.javadsl.ActorTestKit;
import org.apache.pekko.actor.testkit.typed.javadsl.TestProbe;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.javadsl.AskPattern;
import org.apache.pekko.pattern.StatusReply;
import org.apache.pekko.stream.javadsl.Sink;
import org.apache.pekko.stream.javadsl.SinkQueueWithCancel;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SimulatorTest {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final int WRITES = 3000;

    private final ActorTestKit kit =
            ActorTestKit.create(ConfigFactory.parseString("pekko.actor.testkit.typed.default-timeout = 60s"));

    @AfterEach
    void shutDown() {
        kit.shutdownTestKit();
    }

    @ParameterizedTest
    @EnumSource
    void aMessageCrossesAndItsEventsAreStreamed(Transport transport) {
        ActorRef<Simulator.Command> simulator =
                kit.spawn(Simulator.create(Simulation.builder().transport(transport)));
        CompletionStage<List<Event>> events = Simulator.events(simulator).runWith(Sink.seq(), kit.system());

        Connection link = ask(simulator, replyTo -> new Simulator.Connect("client", "server", replyTo));
        this.<Long>ask(simulator, replyTo -> new Simulator.Post(link.passive(), Work.recv(8), replyTo));
        this.<Fault.Armed>ask(
                simulator,
                replyTo ->
                        new Simulator.Inject(new Fault.Drop(Trigger.nth(1, PacketPattern.ANY.op(Op.SEND))), replyTo));
        this.<Long>ask(simulator, replyTo -> new Simulator.Post(link.active(), Work.send(new byte[] {7}), replyTo));
        WorkCompletion received =
                ask(simulator, replyTo -> new Simulator.AwaitCompletion(link.passive(), WorkQueue.RECV, replyTo));
        this.<Done>ask(simulator, Simulator.Finish::new);
        kit.stop(simulator, PATIENCE);

        assertThat(received.data()).isEqualTo(Bytes.hex("07"));
        List<Event> all = events.toCompletableFuture().join();
        assertThat(all)
                .extracting(event -> event.id().number())
                .isEqualTo(LongStream.rangeClosed(1, all.size()).boxed().toList());
        assertThat(all)
                .filteredOn(event -> event.detail() instanceof WireEvent.Sent sent
                        && sent.packet().op() == Op.SEND)
                .hasSize(2);
    }

    @Test
    void theHostsAreItsDescendantsAndAFailedCommandDoesNotStopIt() {
        ActorRef<Simulator.Command> simulator = kit.spawn(Simulator.create(Simulation.builder()), "simulator");

        assertThatThrownBy(() -> apply(simulator, sim -> sim.host("a").awaitAsyncEvent()))
                .hasRootCauseInstanceOf(SimulationFailure.class);
        String thread = apply(simulator, sim -> {
            AtomicReference<String> name = new AtomicReference<>();
            sim.host("a").execute(() -> name.set(Thread.currentThread().getName()));
            sim.run();
            return name.get();
        });

        assertThat(thread).startsWith(kit.system().name()).contains("default-dispatcher");
        assertThat(kit.system().printTree()).containsPattern("(?s)-> simulator .*StreamSupervisor");
    }

    @Test
    void aSlowSubscriberHoldsTheSimulationBackAndLosesNothing() {
        ActorRef<Simulator.Command> simulator = kit.spawn(Simulator.create(Simulation.builder()));
        AtomicLong produced = new AtomicLong();
        SinkQueueWithCancel<Event> events = Simulator.events(simulator).runWith(Sink.queue(), kit.system());
        TestProbe<StatusReply<Done>> probe = kit.createTestProbe();
        simulator.tell(new Simulator.Apply<>(
                sim -> {
                    sim.observe(event -> produced.incrementAndGet());
                    return writeOften(sim);
                },
                probe.ref()));

        for (long taken = 1; taken <= 3 * WRITES; taken++) {
            assertThat(events.pull()
                            .toCompletableFuture()
                            .join()
                            .orElseThrow()
                            .id()
                            .number())
                    .isEqualTo(taken);
            assertThat(produced.get() - taken).isLessThan(4500);
        }
        events.cancel();

        assertThat(probe.receiveMessage(PATIENCE).isSuccess()).isTrue();
    }

    @Test
    void itStopsWhileASubscriberHoldsItBack() {
        ActorRef<Simulator.Command> simulator = kit.spawn(Simulator.create(Simulation.builder()));
        SinkQueueWithCancel<Event> events = Simulator.events(simulator).runWith(Sink.queue(), kit.system());
        TestProbe<StatusReply<Done>> probe = kit.createTestProbe();
        simulator.tell(new Simulator.Apply<>(SimulatorTest::writeOften, probe.ref()));
        events.pull().toCompletableFuture().join();

        kit.stop(simulator, PATIENCE);

        assertThat(probe.receiveMessage(PATIENCE).isError()).isTrue();
    }

    private static Done writeOften(Simulation sim) {
        RemoteAddress target = sim.host("server")
                .register(8, Access.LOCAL_WRITE, Access.REMOTE_WRITE)
                .remote();
        QueuePair qp = sim.connect(sim.host("client"), sim.host("server")).active();
        qp.host().spawn("writer", () -> {
            for (int i = 0; i < WRITES; i++) {
                qp.post(Work.write(new byte[8]).to(target));
                qp.sendCq().await();
                qp.host().sleep(Duration.ofMillis(1));
            }
        });
        sim.finish();
        return Done.done();
    }

    private <T> T apply(ActorRef<Simulator.Command> simulator, Function<Simulation, T> action) {
        return this.<T>ask(simulator, replyTo -> new Simulator.Apply<>(action, replyTo));
    }

    private <T> T ask(
            ActorRef<Simulator.Command> simulator, Function<ActorRef<StatusReply<T>>, Simulator.Command> command) {
        return AskPattern.<Simulator.Command, T>askWithStatus(simulator, command::apply, PATIENCE, kit.scheduler())
                .toCompletableFuture()
                .join();
    }
}
