package io.qpsim.scenarios.internal.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qpsim.codes.Transport;
import io.qpsim.junit.ScenarioTests;
import io.qpsim.verbs.Simulation;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EvidenceTest {
    /** Loaded as in a user's project, which lacks the command line's optional libraries. */
    public static final class InAUsersProject implements Supplier<String> {
        @Override
        public String get() {
            Evidence evidence = new Evidence(Transport.IWARP);
            try (Simulation sim = Simulation.builder().build()) {
                sim.observe(evidence);
                sim.connect(sim.host("client"), sim.host("server"));
            }
            return evidence.write("in-a-users-project", 1, "it failed").toString();
        }
    }

    @Test
    void theReportNeedsNoOptionalLibrary() throws Exception {
        List<URL> path = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (!entry.matches(".*(picocli|bouncycastle|logback|prometheus|jackson-databind|pekko-cluster).*")) {
                path.add(Path.of(entry).toUri().toURL());
            }
        }
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        try (URLClassLoader loader =
                new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            Thread.currentThread().setContextClassLoader(loader);
            Supplier<?> test = (Supplier<?>) loader.loadClass(InAUsersProject.class.getName())
                    .getConstructor()
                    .newInstance();

            assertThat(Path.of(test.get().toString().replaceFirst("trace$", "html")))
                    .content()
                    .contains("application/gzip");
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
    }

    @Test
    void aFailedScenarioSaysHowToReplayItAndLeavesItsTrace(@TempDir Path folder) throws IOException {
        Path file =
                Files.writeString(folder.resolve("lonely.yaml"), "{qpsim: 1, seed: 9, hosts: {a: {steps: [accept]}}}");
        assertThatThrownBy(ScenarioTests.in(file).findFirst().orElseThrow().getExecutable()::execute)
                .hasMessageContainingAll("stuck on a", "--seed 9", "lonely.yaml-iwarp-9.trace")
                .satisfies(failure -> assertThat(
                                Path.of(failure.getMessage().replaceFirst("(?s).*The trace is (.*\\.trace).*", "$1")))
                        .content()
                        .contains("PASS_OPEN_RPL"));
    }
}
