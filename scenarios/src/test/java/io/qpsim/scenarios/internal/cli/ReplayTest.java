package io.qpsim.scenarios.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.scenarios.Fixtures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayTest {
    @TempDir
    Path folder;

    @Test
    void oneSeedGivesOneTraceInAnyProcessAtAnyLogLevelWithAnyOutputs() throws Exception {
        Path scenario = Fixtures.example("three-adapters");
        Invocation.of("run", Fixtures.example("hello"), "--concurrent");
        String bare = Invocation.of("run", scenario, "--seed", 7, "--json").out();
        String here = Invocation.of(
                        "run",
                        scenario,
                        "--seed",
                        7,
                        "--json",
                        "--pcap",
                        folder.resolve("here.pcapng"),
                        "--metrics",
                        folder.resolve("out.prom"))
                .out();
        String apart = Fixtures.output(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UnlockExperimentalVMOptions",
                "-XX:hashCode=3",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "run",
                scenario.toString(),
                "--seed=7",
                "--json",
                "--log-level=trace",
                "--pcap=" + folder.resolve("apart.pcapng")));
        assertThat(List.of(here, apart)).containsOnly(bare);
        assertThat(folder.resolve("apart.pcapng")).hasSameBinaryContentAs(folder.resolve("here.pcapng"));
    }

    @Test
    void eachSeedGivesAnotherTrace() throws IOException {
        Set<String> hashes = new HashSet<>();
        for (int seed = 1; seed <= 20; seed++) {
            hashes.add(Invocation.of("run", Fixtures.example("hello"), "--seed", seed, "--json")
                    .json()
                    .get("trace_hash")
                    .asText());
        }
        assertThat(hashes).hasSize(20);
    }
}
