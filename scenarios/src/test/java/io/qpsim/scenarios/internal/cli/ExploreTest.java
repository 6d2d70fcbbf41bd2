package io.qpsim.scenarios.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.qpsim.scenarios.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExploreTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"late-receive, standard, 1/2/02", "accept-races-close, cxgb3-t3b, driver_assertion"})
    void aRaceIsFoundAndItsReproducerFailsWithNoFlags(String name, String profile, String cause) throws IOException {
        Invocation explore = Invocation.of(
                "explore",
                Fixtures.shared("acceptance/explore/" + name + ".yaml"),
                "--profile",
                profile,
                "--runs",
                500,
                "--out",
                folder,
                "--json");
        assertThat(explore.status()).isEqualTo(1);
        JsonNode find = explore.json().get("failures").get(0);
        Invocation replay = Invocation.of("run", find.get("reproducer").asText(), "--json");
        assertThat(replay.json().get("failure").get("kind")).isEqualTo(find.get("kind"));
        assertThat(replay.out()).contains(cause);
    }

    @Test
    void aSoundScenarioSurvivesChaosAndTheResultDoesNotDependOnTheThreads() throws IOException {
        Invocation one = Invocation.of(
                "explore", Fixtures.example("hello"), "--chaos", "--runs", 200, "--jobs", 1, "--out", folder, "--json");
        assertThat(one.json().get("failures")).isEmpty();
        assertThat(one.json().get("distinct_traces").asInt()).isBetween(2, 200);
        assertThat(Invocation.of(
                                "explore",
                                Fixtures.example("hello"),
                                "--chaos",
                                "--runs",
                                200,
                                "--jobs",
                                3,
                                "--out",
                                folder,
                                "--json")
                        .out())
                .isEqualTo(one.out());
    }

    @Test
    void shrinkingTakesOutWhatTheRaceDoesNotNeed() throws IOException {
        Path file = Files.writeString(folder.resolve("race.yaml"), """
        qpsim: 1
        faults: [duplicate: {op: syn}]
        hosts:
          server: {steps: [reg_mr: {name: idle, size: 8}, accept, sleep: 0us..10us, recv, expect_recv_wc: {data: "0010"}]}
          client: {steps: [connect: server, send: {data: "0010"}, expect_send_wc]}
        """);
        JsonNode find = Invocation.of("explore", file, "--runs", 50, "--out", folder, "--json")
                .json()
                .get("failures")
                .get(0);
        assertThat(Path.of(find.get("reproducer").asText()))
                .content()
                .contains("sleep: 0us..10us", "recv\n", "\"0010\"")
                .doesNotContain("reg_mr", "duplicate", "expect_send_wc");
    }
}
