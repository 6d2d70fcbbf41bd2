package io.qpsim.explore;

import static io.qpsim.codes.Transport.IWARP;
import static io.qpsim.codes.Transport.ROCE;
import static io.qpsim.verbs.Work.recv;
import static io.qpsim.verbs.Work.send;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.qpsim.config.Settings;
import io.qpsim.scenarios.Fixtures;
import io.qpsim.verbs.Connection;
import io.qpsim.verbs.MemoryRegion;
import io.qpsim.verbs.Operation;
import io.qpsim.verbs.SendRequest;
import io.qpsim.verbs.Simulation;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.TestAbortedException;

/** The snippets of the page on exploring are here, and a test keeps them the same. */
class ExplorationTest {

    @Test
    void aMessageArrivesWhateverTheNetworkDoes() {
        Exploration.of(sim -> {
                    Connection link = sim.connect(sim.host("client"), sim.host("server"));
                    link.passive().post(recv(8));
                    link.active().post(send(new byte[8]));
                    assertEquals(8, link.passive().recvCq().await().byteLen());
                })
                .transports(IWARP, ROCE)
                .chaos(true)
                .runs(200)
                .run()
                .assertPassed();
    }

    @Test
    void chaosShrinksToTheOnePacketThatMatters() {
        Exploration.Report report = Exploration.of(ExplorationTest::countOnPromptReplies)
                .transports(ROCE)
                .chaos(true)
                .runs(40)
                .run();

        assertThat(report.failures()).singleElement().satisfies(find -> {
            assertThat(find.cause().orElseThrow()).hasMessage("no message in time");
            assertThat(find.chaos())
                    .singleElement()
                    .satisfies(fault ->
                            assertThat(((Fault.OnLink) fault).trigger().nth()).hasSize(1));
            assertThat(find.evidence()).content().contains("dropped");
        });
        assertThatThrownBy(report::assertPassed)
                .hasMessageContaining("-Dqpsim.seed=" + report.failures().get(0).seed());
    }

    @Test
    void aProgramThatDependsOnMoreThanItsSeedIsToldSo() {
        AtomicBoolean first = new AtomicBoolean(true);
        Exploration once = Exploration.of(
                        sim -> assertThat(first.getAndSet(false)).isFalse())
                .runs(2);

        assertThatThrownBy(once::run).hasMessageContaining("depends on more than the seed");
    }

    @Test
    void aStoreToABufferInFlightIsFoundAndNamed() {
        Exploration.Report report = Exploration.of(sim -> {
                    Connection link = sim.connect(sim.host("client"), sim.host("server"));
                    MemoryRegion buffer = sim.host("client").register(1);
                    link.passive().post(recv(1));
                    link.active().post(new SendRequest(1, new Operation.Send(), buffer.sge(0, 1)));
                    sim.host("client").sleep(Duration.ofNanos(1));
                    buffer.write(0, Bytes.hex("ff"));
                    assertEquals(
                            Bytes.hex("00"), link.passive().recvCq().await().data());
                })
                .runs(6)
                .run();

        assertThat(report.failures())
                .singleElement()
                .satisfies(find -> assertThat(find.message())
                        .contains("store of 1 bytes", "Send of 1 bytes, wr_id 1 still uses it"));
    }

    @Test
    void thePropertyKeepsToOneTransportOrSkipsTheTest() {
        System.setProperty("qpsim.transport", "roce");
        try {
            assertThat(Exploration.of(sim -> assertEquals(ROCE, sim.transport()))
                            .transports(IWARP, ROCE)
                            .runs(2)
                            .run())
                    .matches(report -> report.runs() == 2 && report.failures().isEmpty());
            assertThatThrownBy(Exploration.of(sim -> {})::run).isInstanceOf(TestAbortedException.class);
        } finally {
            System.clearProperty("qpsim.transport");
        }
    }

    @Test
    void eachSnippetOfThePageIsInThisFile() throws IOException {
        String source = Files.readString(
                        Fixtures.ROOT.resolve("scenarios/src/test/java/io/qpsim/explore/ExplorationTest.java"))
                .replaceAll("\\s", "");
        assertThat(Pattern.compile("(?s)```java\n(.*?)```")
                        .matcher(Files.readString(Fixtures.ROOT.resolve("docs/exploring.md")))
                        .results()
                        .map(found -> found.group(1).replaceAll("\\s", "")))
                .isNotEmpty()
                .allMatch(source::contains);
    }

    @Test
    void aScenarioGivesAReproducer(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("race.yaml"), """
        qpsim: 1
        hosts:
          server: {steps: [accept, sleep: 0us..10us, recv, expect_recv_wc]}
          client: {steps: [connect: server, send: {size: 1}]}
        """);

        Exploration.Report report = Exploration.of(file)
                .profile(Settings.defaults().profile("nes"))
                .runs(20)
                .run();

        assertThat(report.failures().get(0).evidence())
                .content()
                .contains("profile: nes", "seed: " + report.failures().get(0).seed());
    }

    private static void countOnPromptReplies(Simulation sim) {
        Connection link = sim.connect(sim.host("client"), sim.host("server"));
        for (int i = 0; i < 50; i++) {
            link.passive().post(recv(8));
            link.active().post(send(new byte[8]));
            if (sim.host("server")
                    .within(Duration.ofMillis(1), link.passive().recvCq()::poll)
                    .isEmpty()) {
                throw new AssertionError("no message in time");
            }
        }
    }
}
