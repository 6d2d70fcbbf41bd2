package io.qpsim.scenarios.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.qpsim.scenarios.Fixtures;
import io.qpsim.scenarios.internal.cli.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The two commands as processes. It is one story, because starting four JVMs is most of its cost. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "it needs signals")
@EnabledIfEnvironmentVariable(named = "CI", matches = "true", disabledReason = "four JVMs take half a minute")
class ProcessesTest {
    private static final String PROGRESS = ": (\\d+) runs$";

    private record Started(Process process, Lines err, Thread reader) {
        /** Java treats SIGTERM as it does Ctrl-C. */
        void interrupt() throws InterruptedException {
            process.toHandle().destroy();
            reader.join();
        }
    }

    @TempDir
    Path folder;

    private final List<Started> started = new ArrayList<>();

    @AfterEach
    void killWhatIsLeft() {
        started.forEach(one -> one.process.toHandle().destroyForcibly());
    }

    @Test
    void threeWorkersFindWhatOneProcessDoesThoughOneIsKilledAndCtrlCKeepsIt() throws Exception {
        List<String> explore = List.of(
                "explore",
                Fixtures.ROOT
                        .resolve("scenarios/races/buffer-freed-too-soon.yaml")
                        .toString(),
                "--transport",
                "roce",
                "--chaos",
                "--json",
                "--out",
                folder.toString());
        Started coordinator = start(with(explore, "--for", "3600s", "--cluster", "--listen", "127.0.0.1:0"));
        String address =
                coordinator.err.await("waiting for a worker.* --join (.*)").group(1);
        List<Started> workers = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            workers.add(start("worker", "--join", address, "--jobs", "1"));
        }
        for (int i = 0; i < 3; i++) {
            coordinator.err.await("has joined");
        }
        coordinator.err.await(PROGRESS);

        workers.get(0).process.toHandle().destroyForcibly();
        workers.get(1).interrupt();
        coordinator.err.await("is lost");
        long stalledAt = runsBeforeTheLoss(coordinator.err);
        long runs;
        do {
            runs = Long.parseLong(coordinator.err.await(PROGRESS).group(1));
        } while (runs <= stalledAt);
        coordinator.interrupt();
        workers.get(2).interrupt();

        JsonNode remote = new ObjectMapper().readTree(coordinator.process.getInputStream());
        assertThat(remote.get("runs").asLong()).isGreaterThanOrEqualTo(runs);
        assertThat(remote.get("failures")).isNotEmpty();
        assertThat(folder.resolve(".qpsim-cluster/tls.key")).exists();
        JsonNode local =
                inThisProcess(with(explore, "--runs", remote.get("runs").asText()));
        for (String key : List.of("distinct_traces", "runs", "seed", "kind", "message")) {
            assertThat(remote.findValues(key)).as(key).isEqualTo(local.findValues(key));
        }
        assertThat(inThisProcess("run", remote.at("/failures/0/reproducer").asText(), "--json")
                        .at("/failure/kind"))
                .isEqualTo(remote.at("/failures/0/kind"));
        assertThat(started.stream().flatMap(one -> one.err.all().stream()))
                .as("no warning of Java's or Pekko's")
                .allMatch(line -> line.matches(
                        "(waiting for|working for|worker 127|no answer yet|qpsim: interrupted).*|.*" + PROGRESS));
    }

    /** Seeds are judged in order, so the count cannot pass those of a dead worker until they are run again. */
    private static long runsBeforeTheLoss(Lines lines) {
        return lines.all().stream()
                .takeWhile(line -> !line.contains("is lost"))
                .filter(line -> line.matches(".*" + PROGRESS))
                .mapToLong(line -> Long.parseLong(line.replaceFirst(".*" + PROGRESS, "$1")))
                .max()
                .orElseThrow();
    }

    private Started start(String... args) throws IOException {
        List<String> java = List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Dsun.misc.unsafe.memory.access=allow", // As the launcher does.
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName());
        ProcessBuilder builder = new ProcessBuilder(with(java, args));
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
        builder.environment().put("HOME", folder.toString());
        Process process = builder.start();
        Lines err = new Lines();
        Started one = new Started(
                process, err, new Thread(() -> process.errorReader().lines().forEach(err)));
        one.reader.start();
        started.add(one);
        return one;
    }

    private static JsonNode inThisProcess(String... args) throws IOException {
        StringWriter out = new StringWriter();
        assertThat(Main.run(new PrintWriter(out), new PrintWriter(new StringWriter()), args))
                .isEqualTo(1);
        return new ObjectMapper().readTree(out.toString());
    }

    private static String[] with(List<String> first, String... more) {
        return Stream.concat(first.stream(), Stream.of(more)).toArray(String[]::new);
    }
}
