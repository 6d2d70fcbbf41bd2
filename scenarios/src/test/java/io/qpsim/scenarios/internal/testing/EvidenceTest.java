package io.qpsim.scenarios.internal.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qpsim.junit.ScenarioTests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EvidenceTest {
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
