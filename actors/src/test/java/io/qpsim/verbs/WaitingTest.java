package io.qpsim.verbs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qpsim.codes.Transport;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Fault;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class WaitingTest {
    @Test
    void aWaitThatNothingCanEndSaysWhoWaitsForWhat() {
        try (Simulation sim = Simulation.builder().build()) {
            Host host = sim.host("a");
            host.spawn("worker", host::awaitCmEvent);
            assertThatThrownBy(host::awaitAsyncEvent)
                    .isInstanceOf(SimulationFailure.class)
                    .hasMessageContainingAll(
                            "a.worker waits for a connection event", "the test waits for an async event on a");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void threadsSleepInVirtualTime(boolean concurrent) {
        List<Long> woken = new ArrayList<>();
        try (Simulation sim = Simulation.builder().concurrent(concurrent).build()) {
            Host host = sim.host("a");
            for (long seconds : List.of(600L, 2L)) {
                host.spawn("sleeper", () -> {
                    host.sleep(Duration.ofSeconds(seconds));
                    host.createQp("made in a thread");
                    woken.add(sim.nowNanos() / 1_000_000_000);
                });
            }
            sim.finish();
        }
        assertThat(woken).containsExactly(2L, 600L);
    }

    @Test
    void theSeedDecidesWhichThreadGoesFirst() {
        assertThat(orderUnder(3)).isEqualTo(orderUnder(3));
        assertThat(LongStream.rangeClosed(1, 40)
                        .mapToObj(WaitingTest::orderUnder)
                        .distinct())
                .hasSize(6);
    }

    @Test
    void aThreadsOwnFailureReachesTheTest() {
        AssertionError own = new AssertionError("mine");
        try (Simulation sim = Simulation.builder().build()) {
            sim.host("a").spawn("worker", () -> {
                throw own;
            });
            assertThatThrownBy(sim::finish).isSameAs(own);
        }
    }

    @Test
    void closingUnwindsTheThreadsThatStillWait() {
        List<String> unwound = new ArrayList<>();
        try (Simulation sim = Simulation.builder().build()) {
            Host host = sim.host("a");
            host.spawn("worker", () -> {
                try {
                    host.awaitCmEvent();
                } finally {
                    unwound.add(Thread.currentThread().getName());
                }
            });
            sim.run();
            assertThat(unwound).isEmpty();
        }
        assertThat(unwound).containsExactly("a.worker");
    }

    @Test
    void aForeignThreadIsRefused() {
        try (Simulation sim = Simulation.builder().build()) {
            Host host = sim.host("a");
            QueuePair qp = host.createQp("qp");
            assertThatThrownBy(
                            CompletableFuture.runAsync(() -> qp.post(Work.recv(1)), task -> new Thread(task).start())
                                    ::join)
                    .hasMessageContaining("does not belong to the simulation");
        }
    }

    @Test
    void aThreadMayUseOnlyItsOwnHost() {
        try (Simulation sim = Simulation.builder().build()) {
            Host other = sim.host("b");
            sim.host("a").spawn("worker", other::awaitCmEvent);
            assertThatThrownBy(sim::finish).hasMessageContaining("a.worker is a thread of another host than b");
        }
    }

    @Test
    void aCallbackMayNotWait() {
        try (Simulation sim = Simulation.builder().build()) {
            Host host = sim.host("a");
            host.execute(host::awaitCmEvent);
            assertThatThrownBy(sim::run).hasMessageContaining("a callback must not wait");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSignalWakesAThreadOfAnotherHostAtOnce(boolean concurrent) {
        try (Simulation sim = Simulation.builder().concurrent(concurrent).build()) {
            Host a = sim.host("a");
            a.spawn("worker", () -> {
                a.sleep(Duration.ofSeconds(1), Duration.ofSeconds(2));
                a.signal("done");
            });
            sim.host("b").awaitSignal("done");
            assertThat(sim.nowNanos()).isStrictlyBetween(1_000_000_000L, 2_000_000_000L);
        }
    }

    @Test
    void aDeadlineEndsAWaitWithNothingAndAnItemEndsItSooner() {
        try (Simulation sim = Simulation.builder().transport(Transport.ROCE).build()) {
            Connection link = sim.pair(
                    sim.host("a").createQp("qp"),
                    sim.host("b").createQp("qp"),
                    QpAttributes.NONE.with(QpAttribute.SQ_PSN, 77));
            QueuePair receiver = link.passive();
            receiver.post(Work.recv(1));
            assertThat(receiver.host().within(Duration.ofSeconds(1), receiver.recvCq()::poll))
                    .isEmpty();
            link.active().post(Work.send(new byte[1]));
            assertThat(receiver.host().within(Duration.ofSeconds(1), receiver.recvCq()::poll))
                    .isPresent();
            sim.run();
            assertThat(sim.nowNanos()).isBetween(1_000_000_000L, 1_001_000_000L);
        }
    }

    @Test
    void aChannelNamesTheArmedCqThatHasANewEntry() {
        try (Simulation sim = Simulation.builder().build()) {
            Host host = sim.host("b");
            CompletionChannel channel = host.createCompletionChannel();
            CompletionQueue receives = host.createCq(1, channel);
            QueuePair qp = host.defaultPd().createQp("qp", QpOptions.of(host.createCq(1, channel), receives));
            qp.post(Work.recv(1));
            receives.arm(false);
            sim.connect(sim.host("a").createQp("qp"), qp, ConnectOptions.DEFAULTS)
                    .active()
                    .post(Work.send(new byte[1]));
            assertThat(channel.await()).isSameAs(receives);
            assertThatThrownBy(channel::destroy).hasMessageContaining("EBUSY");
        }
    }

    private static String orderUnder(long seed) {
        StringBuilder order = new StringBuilder();
        try (Simulation sim = Simulation.builder().seed(seed).build()) {
            for (String name : List.of("x", "y", "z")) {
                sim.host("a").spawn(name, () -> order.append(name));
            }
            sim.finish();
        }
        return order.toString();
    }

    @Test
    void aDaemonMayStillWaitAtTheEndAndNoThreadOutlivesTheSimulation() {
        List<Thread> threads = new ArrayList<>();
        try (Simulation sim = Simulation.builder().build()) {
            for (Host host : List.of(sim.host("a"), sim.host("crashes"))) {
                host.spawnDaemon("server", () -> {
                    threads.add(Thread.currentThread());
                    try {
                        host.awaitCmEvent();
                    } finally {
                        host.sleep(Duration.ofSeconds(1));
                    }
                });
            }
            sim.run();
            sim.inject(new Fault.Crash("crashes"));
            sim.finish();
            assertThat(threads).hasSize(2).allMatch(Thread::isAlive);
        }
        assertThat(threads).noneMatch(Thread::isAlive);
    }

    @ParameterizedTest
    @EnumSource
    void aConnectThatFailsSaysWhyAndTheNextWorks(Transport transport) {
        try (Simulation sim = Simulation.builder().transport(transport).build()) {
            Host client = sim.host("client");
            Host server = sim.host("server");
            QueuePair taken = sim.connect(client, server).passive();
            assertThatThrownBy(() -> sim.connect(client.createQp("second"), taken, ConnectOptions.DEFAULTS))
                    .isInstanceOf(VerbsException.class)
                    .hasMessageContaining("has a connection already");
            sim.ignoreUnobservedErrors();
            sim.inject(new Fault.LinkDown("server", Duration.ZERO, Optional.of(Duration.ofMinutes(20))));
            assertThatThrownBy(() -> sim.connect(client, server))
                    .isInstanceOf(VerbsException.class)
                    .hasMessageContaining("client.to-server could not connect to server.from-client");
            sim.run();
            assertThat(sim.connect(client, server).passive().state()).isEqualTo(QpState.RTS);
            sim.finish();
        }
    }

    @ParameterizedTest
    @EnumSource
    void anSrqTakesReceivesThatBringTheirBuffers(Transport transport) {
        try (Simulation sim = Simulation.builder().transport(transport).build()) {
            Host host = sim.host("b");
            ProtectionDomain pd = host.allocPd();
            SharedReceiveQueue srq = pd.createSrq(2);
            CompletionQueue cq = host.createCq(2);
            QueuePair qp = pd.createQp("qp", QpOptions.of(cq, cq).withSrq(srq));
            assertThat(List.of(srq.post(Work.recv(8)), srq.post(Work.recv(8)))).containsExactly(1L, 2L);
            sim.connect(sim.host("a").createQp("qp"), qp, ConnectOptions.DEFAULTS)
                    .active()
                    .post(Work.send(Bytes.utf8("hé")));

            assertThat(cq.await().data().toUtf8()).isEqualTo("hé");
            host.await(qp.destroy());
            srq.destroy();
            assertThatCode(pd::dealloc).doesNotThrowAnyException();
        }
    }
}
