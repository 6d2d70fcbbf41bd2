package io.qpsim.verbs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qpsim.codes.Transport;
import io.qpsim.trace.Event;
import io.qpsim.wire.Fault;
import io.qpsim.wire.Op;
import io.qpsim.wire.PacketPattern;
import io.qpsim.wire.Trigger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** When a test may pass, and whose fault it is if not. */
class FinishTest {
    private static final PacketPattern SENDS = PacketPattern.ANY.op(Op.SEND);

    private Simulation sim;
    private Connection link;

    private void connect(Transport transport) {
        sim = Simulation.builder().transport(transport).build();
        link = sim.connect(sim.host("client"), sim.host("server"));
    }

    @AfterEach
    void close() {
        sim.close();
    }

    @Test
    void aFaultThatNeverFiredFails() {
        connect(Transport.IWARP);
        sim.inject(new Fault.Drop(Trigger.nth(1, SENDS)));

        assertThatThrownBy(sim::finish)
                .isInstanceOf(SimulationFailure.class)
                .hasMessageContainingAll("{op: send} nth [1]", "never fired", "optional()");
    }

    @Test
    void soDoesOneWhoseLastNumberWasNotReached() {
        connect(Transport.ROCE);
        sim.inject(new Fault.Duplicate(new Trigger(SENDS, List.of(1L, 50L), 1)));
        link.passive().post(Work.recv(1));
        link.active().post(Work.send(new byte[1]));

        assertThatThrownBy(sim::finish).hasMessageContaining("never reached nth 50");
    }

    @Test
    void oneThatIsOptionalOrHitsByChanceNeedNotFire() {
        connect(Transport.IWARP);
        sim.inject(new Fault.Drop(Trigger.nth(1, SENDS))).optional();
        sim.inject(new Fault.Drop(Trigger.byChance(0.5, SENDS)));

        assertThatCode(sim::finish).doesNotThrowAnyException();
    }

    @Test
    void aFaultMustNameHostsThatExist() {
        connect(Transport.IWARP);

        assertThatThrownBy(() -> sim.inject(new Fault.Drop(Trigger.every(SENDS.from("sever")))))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("no host sever", "server");
        assertThatThrownBy(() -> sim.inject(new Fault.AdapterEvent(
                        "server", "AMP_BAD_PD", Optional.of(Trigger.every(SENDS.to("x"))), true)))
                .hasMessageContaining("no host x");
    }

    @ParameterizedTest
    @EnumSource
    void aFailedConnectionThatNothingLookedAtFails(Transport transport) {
        breakTheConnection(transport);

        assertThatThrownBy(sim::finish)
                .isInstanceOf(SimulationFailure.class)
                .hasMessageContaining("nothing observed the failure at");
    }

    @ParameterizedTest
    @EnumSource
    void aDaemonThatIsAsleepStillGetsToLook(Transport transport) {
        breakTheConnection(transport);
        Host server = sim.host("server");
        server.spawnDaemon("poller", () -> {
            server.sleep(Duration.ofSeconds(5));
            link.passive().recvCq().await();
        });

        assertThatCode(sim::finish).doesNotThrowAnyException();
    }

    static Stream<Named<Consumer<FinishTest>>> waysToLook() {
        return Stream.of(
                Named.of("a completion", test -> test.link.passive().recvCq().await()),
                Named.of("the state", test -> test.link.active().awaitState(QpState.ERR)),
                Named.of("an event", test -> test.sim.host("client").awaitAsyncEvent()),
                Named.of(
                        "the Terminate",
                        test -> test.sim.host("server").await("one", test.link.passive()::terminateSent)),
                Named.of("opting out", test -> test.sim.ignoreUnobservedErrors()));
    }

    @ParameterizedTest
    @MethodSource("waysToLook")
    void aLookAtEitherEndIsEnough(Consumer<FinishTest> look) {
        breakTheConnection(Transport.IWARP);
        look.accept(this);

        assertThatCode(sim::finish).doesNotThrowAnyException();
    }

    private void breakTheConnection(Transport transport) {
        connect(transport);
        link.passive().post(Work.recv(1));
        link.active().post(Work.send(new byte[2]));
    }

    @Test
    void whatACallbackOrAnObserverThrowsIsTheirOwn() {
        AssertionError mine = new AssertionError("mine");
        Runnable fail = () -> {
            throw mine;
        };
        List<Runnable> places = List.of(
                () -> sim.host("server").onReady(fail),
                () -> sim.host("server").onArrival(item -> fail.run()),
                () -> sim.host("server").after(Duration.ofMillis(1), fail),
                () -> sim.observe(event -> {
                    if (event.detail() instanceof WorkCompletion) {
                        fail.run();
                    }
                }));
        for (Runnable place : places) {
            breakTheConnection(Transport.ROCE);
            place.run();

            assertThatThrownBy(sim::finish).isSameAs(mine);
            sim.close();
        }
    }

    @Test
    void aPostToADestroyedQpIsTracedToTheCallThatItRacedWith() {
        connect(Transport.ROCE);
        List<Event> events = new ArrayList<>();
        sim.observe(events::add);
        sim.host("client").spawn("closer", link.active()::destroy);
        sim.host("client").after(Duration.ofNanos(1), () -> link.active().post(Work.send(new byte[3])));

        assertThatThrownBy(sim::finish)
                .isInstanceOf(VerbsException.class)
                .hasMessageContainingAll("has been destroyed", "by client.closer");
        Event refusal = events.stream()
                .filter(event -> event.toString().contains("post of Send of 3 bytes"))
                .findFirst()
                .orElseThrow();
        assertThat(events)
                .filteredOn(event -> event.id().equals(refusal.cause()))
                .singleElement()
                .asString()
                .contains("call destroy_qp");
    }

    @Test
    void daemonsThatSleepOrKeepEachOtherBusyDoNotKeepTheRunAlive() {
        connect(Transport.ROCE);
        sim.host("server").spawnDaemon("heartbeat", () -> {
            while (true) {
                link.passive().host().sleep(Duration.ofSeconds(5));
            }
        });
        for (QueuePair qp : List.of(link.active(), link.passive())) {
            qp.post(Work.recv(1));
            qp.host().spawnDaemon("echo", () -> {
                while (true) {
                    qp.post(Work.recv(1));
                    qp.post(Work.send(new byte[1]));
                    qp.recvCq().await();
                    qp.sendCq().await();
                }
            });
        }

        sim.finish();

        assertThat(sim.nowNanos()).isLessThan(5_000_000_000L);
    }

    @Test
    void aDaemonsSleepsEndWhileSomethingWaitsAndTheLimitNamesIt() {
        connect(Transport.IWARP);
        Host server = sim.host("server");
        server.spawnDaemon("heartbeat", () -> {
            while (true) {
                server.sleep(Duration.ofMinutes(7));
                server.signal("beat");
            }
        });

        server.awaitSignal("beat");

        assertThatThrownBy(server::awaitAsyncEvent)
                .hasMessageStartingWith("the test waits for an async event")
                .hasMessageContainingAll(
                        "only daemons were running when the time limit ran out", "the thread server.heartbeat");
    }

    @Test
    void theLimitNamesATimer() {
        connect(Transport.IWARP);
        sim.inject(new Fault.Crash("server", Duration.ofHours(1), Optional.empty()));
        sim.host("client").after(Duration.ofHours(2), () -> {});

        assertThatThrownBy(sim::finish).hasMessageContainingAll("the crash of server", "alarm on client");
    }
}
