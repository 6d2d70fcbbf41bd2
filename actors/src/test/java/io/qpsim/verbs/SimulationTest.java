package io.qpsim.verbs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qpsim.codes.WcStatus;
import io.qpsim.trace.Event;
import io.qpsim.trace.EventId;
import io.qpsim.wire.WireEvent;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SimulationTest {
    @ParameterizedTest
    @ValueSource(strings = {"standard", "nes", "cxgb3-t3b"})
    void theCausesOfAFlushLeadBackAcrossTheLinkToTheWriteThatProvokedIt(String profile) {
        try (Simulation simulation = Simulation.builder().build()) {
            Map<EventId, Event> events = new HashMap<>();
            simulation.observe(event -> events.put(event.id(), event));
            End client = End.on(simulation.addHost("client", End.address(1), End.profile(profile)));
            End server = End.on(simulation.addHost("server", End.address(2), End.profile(profile)));
            client.connectTo(server, End.PORT, simulation);
            client.receive(1, 8);
            for (int wrId = 2; wrId <= 4; wrId++) {
                client.post(
                        wrId, new Operation.Write(server.region().remote().at(wrId == 3 ? End.REGION_SIZE : 0)), 16);
            }
            End.settle(simulation);

            Event flush = events.values().stream()
                    .filter(event ->
                            event.detail() instanceof WorkCompletion done && done.status() == WcStatus.WR_FLUSH_ERR)
                    .findFirst()
                    .orElseThrow();
            assertThat(Stream.iterate(flush, event -> event != null, event -> events.get(event.cause()))
                            .map(SimulationTest::gist))
                    .containsSubsequence(
                            "server sends terminate", "server faults", "client sends write", "client posts 3")
                    .doesNotContain("client posts 2", "client posts 4");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anExceptionInACallbackStopsTheRunAndComesOutAsItIs(boolean concurrent) {
        try (Simulation simulation =
                Simulation.builder().seed(4711).concurrent(concurrent).build()) {
            RuntimeException thrown = new IllegalStateException("oops");
            simulation.host("host").after(Duration.ofSeconds(1), () -> {
                throw thrown;
            });
            simulation.host("host").after(Duration.ofSeconds(2), () -> {});

            assertThatThrownBy(simulation::run).isSameAs(thrown);
            assertThat(simulation.nowNanos()).isEqualTo(1_000_000_000L);
        }
    }

    @Test
    void aTimerBeyondTheTimeLimitNeverFires() {
        try (Simulation simulation =
                Simulation.builder().timeLimit(Duration.ofSeconds(2)).build()) {
            List<Integer> fired = new ArrayList<>();
            Host host = simulation.host("host");
            Stream.of(3, 2, 1).forEach(seconds -> host.after(Duration.ofSeconds(seconds), () -> fired.add(seconds)));
            host.after(Duration.ZERO, () -> fired.add(0)).cancel();

            assertThat(simulation.run()).isEqualTo(Simulation.Outcome.TIME_LIMIT);
            assertThat(fired).containsExactly(1, 2);
        }
    }

    @Test
    @Tag("RDMAP-14")
    void anStagTellsNothingOfTheNextOrOfAnotherHostsOrAnotherRuns() {
        List<Integer> stags = stags(1, "a");

        assertThat(IntStream.range(1, stags.size()).map(i -> stags.get(i) - stags.get(i - 1)))
                .doesNotHaveDuplicates();
        assertThat(IntStream.range(0, Integer.SIZE))
                .allSatisfy(bit -> assertThat(stags.stream()
                                .filter(stag -> (stag >>> bit & 1) == 1)
                                .count())
                        .isBetween(400L, 600L));
        assertThat(stags).doesNotContainAnyElementsOf(stags(1, "b")).doesNotContainAnyElementsOf(stags(2, "a"));
    }

    /** Each is freed before the next is made, which is when a table would be tempted to use it again. */
    private static List<Integer> stags(long seed, String host) {
        try (Simulation simulation = Simulation.builder().seed(seed).build()) {
            ProtectionDomain pd = simulation.host(host).allocPd();
            List<Integer> stags = new ArrayList<>();
            while (stags.size() < 1000) {
                MemoryRegion region = pd.register(8, Set.of());
                stags.add(region.remote().rkey().bits());
                region.deregister();
            }
            return stags;
        }
    }

    private static String gist(Event event) {
        String host = event.origin().host();
        if (event.detail() instanceof WireEvent.Sent sent) {
            return host + " sends " + sent.packet().op();
        }
        if (event.detail() instanceof HostEvent.Posted posted) {
            return host + " posts " + posted.request().wrId();
        }
        return event.detail() instanceof HostEvent.Faulted ? host + " faults" : event.toString();
    }
}
