package io.qpsim.scenarios.internal.cli;

import static io.qpsim.scenarios.internal.cli.HonestPassTest.CASES;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.qpsim.scenarios.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Exploring must hide no failure, and its reproducers must keep the point. */
class HonestExploringTest {
    /** Each is a way in which a whole scenario could seem to deserve an excuse. The first is none. */
    private static final String PRETEXTS = """
      ''                                                        | ''
      ''                                                        | ', retry_cnt: 6, timeout: 14'
      'create_qp: {name: idle, type: ud},'                      | ''
      'expect_quiet: 1us,'                                      | ''
      'inject: {duplicate: {chance: 50%}},'                     | ''
      'inject: {duplicate: {op: cm_req, nth: 1}},'              | ''
      'create_qp: other, connect: {qp: other, to: server, port: 9, expect: REJECTED},' | ''
      """;

    @TempDir
    Path folder;

    @Test
    void wrongDataIsNeverExcused() throws IOException {
        JsonNode result = explore(CASES.resolve("chaos-hidden.yaml"), "--chaos", "--runs", 30)
                .json();

        assertThat(result.at("/failures/0/message").asText()).contains("expected 65536 bytes of the pattern");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = PRETEXTS)
    void aSleepInPlaceOfAWaitIsFoundWhateverElseTheScenarioDoes(String before, String options) throws IOException {
        Path file = write("""
            transport: roce
            hosts:
              server: {steps: [recv: {size: 32KiB}, accept, expect_recv_wc]}
              client: {steps: [%s connect: {to: server%s}, send: {size: 32KiB}, sleep: 1ms, disconnect, expect_send_wc]}
            """.formatted(before, options));

        assertThat(Invocation.of("run", file).status()).isZero();
        assertThat(explore(file, "--chaos", "--runs", 60).out()).contains("WR_FLUSH_ERR");
    }

    @ParameterizedTest
    @ValueSource(strings = {"disconnect: {abrupt: true}", "destroy_qp: qp", "modify_qp: {state: ERR}"})
    void aConnectionThatTheApplicationEndsTooSoonIsNoExcuse(String ending) throws IOException {
        Path file = write("""
            unobserved_errors: ignore
            hosts:
              server: {steps: [recv: {size: 16KiB}, accept, expect_recv_wc]}
              client: {steps: [connect: server, send: {size: 16KiB}, expect_send_wc, sleep: 100us, %s]}
            """.formatted(ending));

        assertThat(Invocation.of("run", file).status()).isZero();
        assertThat(explore(file, "--chaos", "--runs", 60).out()).contains("WR_FLUSH_ERR");
    }

    @Test
    void datagramsAreSpared() throws IOException {
        Path file = write("""
            transport: ib
            hosts:
              b: {steps: [create_qp: {type: ud}, recv: {count: 50}, pair, signal: go, expect_recv_wc: {count: 50}]}
              a: {steps: [create_qp: {type: ud}, pair, await: go, send: {to: b.qp, size: 8, count: 50}]}
            """);

        JsonNode result = explore(file, "--chaos", "--runs", 40).json();

        assertThat(result.get("failures")).isEmpty();
        assertThat(result.get("excused").asInt()).isZero();
    }

    @Test
    void excusedRunsAreCountedWithTheirReason() throws IOException {
        Path file = write("""
            transport: roce
            hosts:
              server: {steps: [recv: {size: 32KiB}, accept]}
              client: {steps: [connect: {to: server, retry_cnt: 0}, send: {size: 32KiB}, expect_send_wc: {within: 1ms}]}
            """);

        JsonNode result = explore(file, "--chaos", "--runs", 40).json();

        assertThat(result.get("failures")).isEmpty();
        assertThat(result.get("skipped").asInt()).isEqualTo(1);
        assertThat(result.get("excused").asInt())
                .isPositive()
                .isEqualTo(result.get("excuses").findValues("runs").stream()
                        .mapToInt(JsonNode::asInt)
                        .sum());
        assertThat(Invocation.of("explore", file, "--chaos", "--runs", 40).out())
                .contains("runs excused: chaos used up the retries", "1 expectation never ran: line 5 (chaos changes");
    }

    @Test
    void whatChaosLeavesOutIsStillCheckedInTheRunsThatHaveNone() throws IOException {
        Path file = write("hosts: {a: {steps: [listen]}}\nexpect: {wire: [{op: terminate}]}");

        assertThat(explore(file, "--chaos", "--runs", 30).out()).contains("expected a packet {op: terminate}");
    }

    @Test
    void aFileThatRefusesChaosSaysSo() throws IOException {
        Path file = write(Files.readString(CASES.resolve("chaos-hidden.yaml")).replace("qpsim: 1", "chaos: false"));

        assertThat(Invocation.of("explore", file, "--chaos", "--runs", 30).out())
                .contains("PASS", "all without chaos, as the file asks");
    }

    @ParameterizedTest
    @ValueSource(strings = {"iwarp", "roce", "ib"})
    void aBufferThatIsFreedOrOverwrittenInFlightIsNamedUnlessItIsInline(String transport) throws IOException {
        String freed = Files.readString(CASES.resolve("free-in-flight.yaml"))
                .replace("qpsim: 1", "")
                .replace("[iwarp, roce]", transport);
        String overwritten = freed.replace("dereg_mr: {name: buf}", "send: {local: buf, data: other}")
                .replace("recv: {size: 64}", "recv: {count: 2}");

        assertFound(freed, "dereg_mr of buf, while the Send of 5 bytes, wr_id 1 still uses it");
        assertFound(overwritten, "store of 5 bytes to buf+0, while the Send of 5 bytes, wr_id 1 still uses it");
        assertThat(explore(write(freed.replace("size: 5}", "size: 5, inline: true}")), "--runs", 12)
                        .status())
                .isZero();
        assertThat(explore(write("dma_delay: 0\n" + freed), "--runs", 12).status())
                .isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
      send: {local: b, size: 5}, sleep: 1ns, invalidate: b                    | while the Send of 5 bytes, wr_id 1 still uses it
      read: {remote: server.m, local: b, size: 5}, send: {local: b, size: 5}  | of 5 bytes, wr_id 1 still uses it
      """)
    void soIsOneThatAnotherRequestSpoils(String steps, String culprit) throws IOException {
        Path file = write("""
            transport: roce
            seed: 3
            strategy: pct
            dma_delay: 10us
            hosts:
              server:
                profile: standard
                steps: [reg_mr: {name: m, size: 5, data: other, access: [remote_read]}, recv, accept, expect_recv_wc: {data: hello}]
              client:
                profile: standard
                steps: [reg_mr: {name: b, size: 5, data: hello, access: [local_write]}, connect: server, %s]
            """.formatted(steps));

        assertThat(Invocation.of("run", file).out()).contains("post of the ", culprit);
    }

    private void assertFound(String scenario, String culprit) throws IOException {
        Path file = write(scenario);
        JsonNode find = explore(file, "--runs", 12).json().at("/failures/0");

        assertThat(Invocation.of("run", file).status()).isZero();
        assertThat(find.get("message").asText()).contains(culprit);
        assertThat(Invocation.of("run", find.get("reproducer").asText()).out())
                .containsPattern("> .*" + Pattern.quote(culprit));
    }

    @Test
    void whereNoSeedPassesShrinkingKeepsTheDisconnects() throws IOException {
        JsonNode finds = explore(CASES.resolve("shrink-trivial.yaml"), "--runs", 20)
                .json()
                .get("failures");

        assertThat(finds)
                .isNotEmpty()
                .allSatisfy(find -> assertThat(Path.of(find.get("reproducer").asText()))
                        .content()
                        .contains("- disconnect\n", "errno: any"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
      accept, expect_memory: {local: buf, data: x} | connect: a, write: {remote: a.buf+1, data: x}   | write:
      recv, accept, expect_recv_wc: {within: 1ms}  | connect: a, sleep: 2ms, send: {size: 1}         | send:
      await: second, signal: first                 | await: first, signal: second                    | signal: second
      """)
    void andWhatWasMeantToMeetTheExpectationButNothingElse(String one, String other, String kept) throws IOException {
        Path file = write("""
            hosts:
              a: {steps: [reg_mr: {name: buf, size: 2, access: [local_write, remote_write]}, %s]}
              b: {steps: [alloc_pd: idle, %s]}
            """.formatted(one, other));

        assertThat(Path.of(explore(file, "--runs", 4)
                        .json()
                        .at("/failures/0/reproducer")
                        .asText()))
                .content()
                .contains(kept)
                .doesNotContain("idle");
    }

    @Test
    void aReproducerStillFailsWhenItsFolderHasMovedAndItsSourcesHaveGone() throws IOException {
        Path sources = Files.createDirectories(folder.resolve("sources/cases"));
        Files.writeString(sources.resolve("../common.conf"), "qpsim.time_limit = 1us");
        Files.writeString(sources.resolve("site.conf"), "include \"../common.conf\"");
        Files.copy(Fixtures.ROOT.resolve("scenarios/examples/xrc.pkt"), sources.resolve("p1.pkt"));
        Path file = Files.writeString(sources.resolve("case.yaml"), """
            qpsim: 1
            transport: ib
            hosts:
              a: {}
              b: {raw: true, steps: [play: {script: p1.pkt, to: a}]}
            """);
        Path saved = Path.of(explore(file, "--config", sources.resolve("site.conf"), "--runs", 1)
                .json()
                .at("/failures/0/reproducer")
                .asText());

        Files.move(sources.getParent(), folder.resolve("gone"));
        Path moved = Files.move(saved.getParent(), folder.resolve("elsewhere")).resolve(saved.getFileName());

        assertThat(moved).content().contains("p1.pkt").doesNotContain(folder.toString());
        assertThat(Invocation.of("run", moved).out()).contains("time limit of 1us");
    }

    @ParameterizedTest
    @ValueSource(strings = {"qpsim-failures", "finds", "."})
    void aFolderDoesNotStandForItsOwnReproducers(String out) throws IOException {
        write("hosts: {a: {steps: [expect_cm]}}");
        Invocation first = Invocation.of("explore", folder, "--runs", 1, "--out", folder.resolve(out));

        assertThat(Invocation.of("explore", folder, "--runs", 1, "--out", folder.resolve(out))
                        .out())
                .isEqualTo(first.out())
                .containsOnlyOnce("FAIL");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cm/graceful-close", "ext/two-streams-one-counter", "verbs/fence-after-an-atomic"})
    void conformanceScenariosRaiseNoFalseAlarm(String name) {
        assertThat(explore(Fixtures.ROOT.resolve("scenarios/conformance/" + name + ".yaml"), "--chaos", "--runs", 60)
                        .status())
                .isZero();
    }

    private Invocation explore(Path file, Object... flags) {
        return Invocation.of(
                Stream.concat(Stream.of("explore", file, "--out", folder.resolve("finds"), "--json"), Stream.of(flags))
                        .toArray());
    }

    private Path write(String scenario) throws IOException {
        return Files.writeString(folder.resolve("case.yaml"), "qpsim: 1\n" + scenario);
    }
}
