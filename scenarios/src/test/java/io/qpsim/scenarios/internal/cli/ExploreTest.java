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
import org.junit.jupiter.params.provider.ValueSource;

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

    /** Some of these seeds lose a last ACK, a fatal NAK or a REJ. */
    @ParameterizedTest
    @ValueSource(strings = {"""
                server: {steps: [recv, accept, expect_recv_wc, send: {size: 1}, expect_send_wc]}
                client: {steps: [recv, connect: server, send: {size: 1}, expect_recv_wc, disconnect]}""", """
                server: {steps: [recv: {size: 1}, accept]}
                client: {steps: [connect: server, send: {size: 2}, expect_send_wc: {status: REM_INV_REQ_ERR}]}""", """
                server: {steps: [reject]}
                client: {steps: [connect: {to: server, expect: {event: REJECTED}}]}""", """
                server: {steps: [accept, expect_cm: {event: DISCONNECTED}]}
                client: {steps: [connect: server, destroy_qp: {name: qp}]}""", """
                server: {steps: [accept: {wait: false}, destroy_qp]}
                client: {steps: [connect: server, expect_cm: {event: DISCONNECTED}]}""", """
                server: {steps: [recv, accept]}
                within: {steps: [connect: {to: server, retry_cnt: 0}, send: {size: 1}, expect_send_wc]}"""})
    void whatNoProgramCouldSurviveIsNoAlarm(String hosts) throws IOException {
        Invocation explore = withChaos("roce", hosts);
        assertThat(explore.status()).as(explore.out() + explore.err()).isZero();
    }

    @Test
    void chaosFindsAProgramThatCountsOnASleepAndTheReproducerNamesOnePacket() throws IOException {
        Invocation explore = withChaos("iwarp", """
                server: {steps: [reg_mr: {name: buf, size: 1, access: [local_write, remote_write]}, accept, await: sent,
                  sleep: 1ms, expect_memory: {local: buf, data: x}]}
                within: {steps: [connect: server, write: {remote: server.buf, data: x}, signal: sent]}""");
        Path reproducer = Path.of(explore.json().at("/failures/0/reproducer").asText());
        assertThat(reproducer).content().containsOnlyOnce("nth").doesNotContain("chance");
        assertThat(Invocation.of("run", reproducer).out()).contains("expected \"x\" at buf");
    }

    private Invocation withChaos(String transport, String hosts) throws IOException {
        Path file = Files.writeString(
                folder.resolve("chaos.yaml"), "qpsim: 1\ntransport: " + transport + "\nhosts:\n" + hosts.indent(2));
        return Invocation.of("explore", file, "--chaos", "--runs", 200, "--out", folder, "--json");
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
