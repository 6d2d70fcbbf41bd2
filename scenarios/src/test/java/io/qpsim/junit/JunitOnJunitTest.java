package io.qpsim.junit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;

import io.qpsim.codes.Transport;
import io.qpsim.codes.WcStatus;
import io.qpsim.scenarios.internal.testing.Evidence;
import io.qpsim.verbs.Connection;
import io.qpsim.verbs.Host;
import io.qpsim.verbs.QpAddress;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.verbs.QueuePair;
import io.qpsim.verbs.Simulation;
import io.qpsim.verbs.Work;
import io.qpsim.wire.AddressVector;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Ipv4Address;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;
import org.opentest4j.AssertionFailedError;

/** Runs tests that are meant to fail, and looks at what their user would see. */
class JunitOnJunitTest {
    private static final String FOLDER = "samples.folder";

    @EnabledIf("isLaunchedByTheTest")
    static class Samples {
        private static final CyclicBarrier TOGETHER = new CyclicBarrier(2);
        private static Path folder;

        static boolean isLaunchedByTheTest(ExtensionContext context) {
            return context.getConfigurationParameter(FOLDER).isPresent();
        }

        @QpsimTest(
                transports = {Transport.IWARP, Transport.ROCE},
                profiles = {"standard", "nes"},
                seeds = 3)
        void failsOnce(Simulation sim) {
            Host host = sim.connect(sim.host("a"), sim.host("b")).active().host();
            host.spawn(
                    "worker",
                    () -> assertEquals(
                            false, sim.seed() == 2 && host.profile().name().equals("nes")));
        }

        @QpsimTest
        void throwsAnException(Simulation sim) throws IOException {
            throw new IOException("mine");
        }

        @QpsimTest(timeLimit = "1s")
        void outlastsItsLimit(Simulation sim) {
            sim.host("a").sleep(Duration.ofSeconds(2));
        }

        @QpsimTest(link = "rat: 25Gbit")
        void hasABadLink(Simulation sim) {}

        @QpsimTest(network = "pfc: maybe")
        void hasABadNetwork(Simulation sim) {}

        @QpsimTest(timeLimit = "soon")
        void hasABadLimit(Simulation sim) {}

        /** As {@code scenarios/mistakes/short-receive.yaml}. */
        @QpsimTest(transports = Transport.ROCE)
        void hasAShortReceive(Simulation sim) {
            Connection link = sim.connect(sim.host("client"), sim.host("server"));
            link.passive().post(Work.recv(4));
            link.active().post(Work.send(new byte[64]));
            assertEquals(WcStatus.SUCCESS, link.passive().recvCq().await().status());
        }

        @QpsimTest(transports = Transport.ROCE)
        void isFlushedByADisconnect(Simulation sim) {
            Connection link = sim.connect(sim.host("client"), sim.host("server"));
            link.passive().post(Work.recv(4));
            link.active().disconnect();
            assertEquals(WcStatus.SUCCESS, link.passive().recvCq().await().status());
        }

        @QpsimTest(transports = Transport.IB)
        void hasAWrongLid(Simulation sim) {
            QueuePair qp = sim.host("client").createQp("qp");
            Ipv4Address nobody = new Ipv4Address(0);
            AddressVector path = new AddressVector(nobody, 99, Optional.empty());
            qp.host().await(qp.pair(new QpAddress(nobody, 17), QpAttributes.NONE.withPath(path)));
            qp.post(Work.send(new byte[8]));
            assertEquals(WcStatus.SUCCESS, qp.sendCq().await().status());
        }

        @QpsimTest(seeds = 8)
        void runsInPairs(Simulation sim) throws Exception {
            Connection link = sim.connect(sim.host("a"), sim.host("b"));
            link.passive().post(Work.recv(8));
            TOGETHER.await(60, TimeUnit.SECONDS);
            link.active().post(Work.send(Bytes.utf8("seed " + sim.seed())));
            assertEquals("seed 0", link.passive().recvCq().await().data().toUtf8());
        }

        @TestFactory
        Stream<DynamicTest> files() {
            return ScenarioTests.in(folder);
        }
    }

    @Test
    void aFailureKeepsItsStackTraceAndLeavesItsEvidence() throws IOException {
        TestExecutionSummary summary = launch("failsOnce", Map.of());

        assertThat(summary.getTestsSucceededCount()).isEqualTo(8);
        Throwable failure = onlyFailure(summary);
        assertThat(failure)
                .hasMessageContainingAll(
                        "expected: <false>", "iwarp, nes, seed 2", "-Dtest='JunitOnJunitTest$Samples#failsOnce'");
        assertThat(((AssertionFailedError) failure).getActual().getValue()).isEqualTo(true);
        assertThat(failure.getStackTrace())
                .anyMatch(frame -> frame.getMethodName().contains("lambda$failsOnce"));
        String base = failure.getMessage().replaceFirst("(?s).*The trace is (.*)\\.trace.*", "$1");
        assertThat(Path.of(base + ".trace"))
                .hasParentRaw(Evidence.folder())
                .content()
                .contains("ESTABLISHED");
        assertThat(Bytes.wrap(Files.readAllBytes(Path.of(base + ".pcapng"))).toUtf8())
                .contains("MPA ID Req Frame");
    }

    @Test
    void aFailureHasTheChainAndTheReportOfAScenario() throws IOException {
        String message = onlyFailure(launch("hasAShortReceive", Map.of())).getMessage();

        assertThat(message)
                .containsSubsequence(
                        "how it came about", "post Send of 64 bytes", "> ", "the receive has 4 bytes", "LOC_LEN_ERR");
        String page = Files.readString(Path.of(message.replaceFirst("(?s).*The trace is (.*)\\.trace.*", "$1.html")));
        List<String> blocks = new ArrayList<>();
        for (MatchResult block : Pattern.compile("application/gzip\">([\\w+/=]+)<")
                .matcher(page)
                .results()
                .toList()) {
            try (InputStream in = new GZIPInputStream(
                    new ByteArrayInputStream(Base64.getDecoder().decode(block.group(1))))) {
                blocks.add(new String(in.readAllBytes(), UTF_8));
            }
        }
        assertThat(blocks)
                .satisfiesExactly(
                        index -> assertThat(index).contains("hasAShortReceive", "how it came about"),
                        rows -> assertThat(rows).contains("post Send of 64 bytes"));
    }

    @Test
    void aFlushIsTracedToTheDisconnect() {
        assertThat(onlyFailure(launch("isFlushedByADisconnect", Map.of())).getMessage())
                .containsSubsequence("how it came about", "call disconnect", "DISCONNECTED");
    }

    @Test
    void aLidThatNoHostHasIsNamed() {
        assertThat(onlyFailure(launch("hasAWrongLid", Map.of()))).hasMessageContaining("no host has the LID 99");
    }

    @ParameterizedTest
    @CsvSource({
        "outlastsItsLimit, time limit",
        "hasABadLink, @QpsimTest link:1:2",
        "hasABadNetwork, @QpsimTest network:1:",
        "hasABadLimit, @QpsimTest timeLimit: "
    })
    void theAnnotationsSettingsAreCheckedAndKept(String method, String says) {
        assertThat(onlyFailure(launch(method, Map.of()))).hasMessageContaining(says);
    }

    @Test
    void theAdviceReplaysThatRunAlone() {
        String message = onlyFailure(launch("failsOnce", Map.of())).getMessage();
        Map<String, String> advice = Pattern.compile("-D(qpsim\\.\\w+)=(\\S+)")
                .matcher(message)
                .results()
                .collect(Collectors.toMap(found -> found.group(1), found -> found.group(2)));

        TestExecutionSummary replay = launch("failsOnce", advice);

        assertThat(replay.getTestsStartedCount()).isEqualTo(1);
        assertThat(onlyFailure(replay)).hasMessage(message);
    }

    @Test
    void aTestThatThePropertiesLeaveNothingToRunOnIsSkipped() {
        TestExecutionSummary summary = launch("throwsAnException", Map.of("qpsim.transport", "roce"));

        assertThat(summary.getTestsSkippedCount()).isEqualTo(1);
        assertThat(summary.getTestsStartedCount()).isZero();
    }

    @Test
    void anExceptionStaysAnErrorAndAMistypedSeedIsRefused() {
        assertThat(onlyFailure(launch("throwsAnException", Map.of())))
                .isNotInstanceOf(AssertionError.class)
                .hasMessageContainingAll("IOException: mine", "-Dqpsim.seed=1");
        assertThat(onlyFailure(launch("failsOnce", Map.of("qpsim.seed", "two"))))
                .hasMessageStartingWith("qpsim.seed: ");
    }

    @Test
    void runsThatOverlapKeepToThemselves() {
        TestExecutionSummary summary = launch(
                "runsInPairs",
                Map.of(
                        "junit.jupiter.execution.parallel.enabled", "true",
                        "junit.jupiter.execution.parallel.mode.default", "concurrent",
                        "junit.jupiter.execution.parallel.config.strategy", "fixed",
                        "junit.jupiter.execution.parallel.config.fixed.parallelism", "10"));

        assertThat(summary.getFailures()).hasSize(8).allSatisfy(failure -> {
            String seed = failure.getTestIdentifier().getDisplayName().replaceAll("\\D", "");
            assertThat(failure.getException())
                    .hasMessageContainingAll(
                            "but was: <seed " + seed + ">", "-Dqpsim.seed=" + seed, "-" + seed + ".trace");
        });
    }

    @Test
    void anUnreadableFileFailsOneTest(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("a.yaml"), "{qpsim: 1, hosts: {a: {steps: [acept]}}}");
        Files.write(folder.resolve("b.yaml"), new byte[] {(byte) 0xC3, 0, '['});
        Files.writeString(folder.resolve("c.yaml"), "{qpsim: 1, hosts: {a: {steps: [listen]}}}");
        Samples.folder = folder;

        TestExecutionSummary summary = launch("files", Map.of());

        assertThat(summary.getContainersFailedCount()).isZero();
        assertThat(summary.getTestsSucceededCount()).isEqualTo(1);
        assertThat(summary.getFailures())
                .map(failure -> failure.getException().getMessage())
                .satisfiesExactly(
                        first -> assertThat(first).contains("a.yaml:1:"),
                        second -> assertThat(second).contains("b.yaml:"));
    }

    private static TestExecutionSummary launch(String method, Map<String, String> parameters) {
        SummaryGeneratingListener listener = new SummaryGeneratingListener();
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(selectMethod(
                                        Samples.class,
                                        method,
                                        method.equals("files") ? "" : Simulation.class.getName()))
                                .configurationParameter(FOLDER, "any")
                                .configurationParameters(parameters)
                                .build(),
                        listener);
        return listener.getSummary();
    }

    private static Throwable onlyFailure(TestExecutionSummary summary) {
        assertThat(summary.getFailures()).hasSize(1);
        return summary.getFailures().get(0).getException();
    }
}
