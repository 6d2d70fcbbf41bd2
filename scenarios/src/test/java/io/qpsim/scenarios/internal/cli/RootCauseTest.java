package io.qpsim.scenarios.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.config.internal.Rules;
import io.qpsim.scenarios.Fixtures;
import io.qpsim.streams.internal.inspect.Clauses;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RootCauseTest {
    private static final Path MISTAKES = Fixtures.ROOT.resolve("scenarios/mistakes");
    private static final int SCREEN = 30;

    @TempDir
    Path folder;

    /** The message of --json holds neither the file's name nor its text, so it alone must name the mistake. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            no-receive             | iwarp ib roce | no receive
            rnr-retry-0            | ib roce       | the peer had no receive after rnr_retry resends (rnr_retry is 0)
            short-receive          | iwarp ib roce | (the receive has 4 bytes)
            no-room-for-the-grh    | ib roce       | a UD receive needs 40 for the GRH
            wrong-qkey             | ib roce       | wrong qkey
            stale-key              | iwarp ib roce | the key is stale: its memory has been deregistered
            buffer-deregistered    | iwarp ib roce | the key is stale: its memory has been deregistered
            write-past-the-end     | iwarp ib roce | 16 bytes at offset 4090 run past the end of the region of 4096 bytes
            no-remote-read         | iwarp ib roce | the region lacks remote_read
            too-many-reads         | iwarp         | more Reads and atomics are outstanding than IRD allows (this side's IRD is 1
            too-many-reads-paired  | ib roce       | than max_dest_rd_atomic allows (it is 1
            never-signaled         | iwarp ib roce | the send queue is full of 16 unsignaled requests
            cq-too-small           | iwarp ib roce | the CQ overflows: it has room for 2
            responder-speaks-first | iwarp         | the side that accepted cannot send until the other has
            peer-has-gone          | ib roce       | dropped: no connection
            nobody-listens         | iwarp ib roce | no listener has the
            """)
    void theMessageAloneNamesTheMistake(String name, String transports, String mistake) throws IOException {
        Path file = MISTAKES.resolve(name + ".yaml");
        assertThat(Files.readString(Fixtures.ROOT.resolve("docs/troubleshooting.md")))
                .contains(name + ".yaml");
        for (String transport : transports.split(" ", -1)) {
            assertThat(Invocation.of("run", file, "--transport", transport, "--json")
                            .json()
                            .at("/failure/message")
                            .asText())
                    .contains(mistake);
            List<String> lines = Invocation.of("run", file, "--transport", transport)
                    .out()
                    .lines()
                    .toList();
            assertThat(lines).hasSizeLessThanOrEqualTo(SCREEN);
            assertThat(lines.subList(1, lines.size())).anyMatch(line -> line.contains(mistake));
        }
    }

    @Test
    void thePageQuotesWhatIsPrinted() throws IOException {
        String printed = Invocation.of("run", MISTAKES.resolve("write-past-the-end.yaml"), "--transport", "roce")
                .out();

        assertThat(Files.readString(Fixtures.ROOT.resolve("docs/troubleshooting.md")))
                .contains(printed.replace(Fixtures.ROOT + "/", ""));
    }

    @Test
    void theChainRunsFromTheCallOverTheInjectedFaultToTheFlushes() throws IOException {
        assertThat(textOf("""
                faults: [{corrupt: {op: send, nth: 2000}}]
                hosts:
                  a: {steps: [{recv: {size: 4MiB, count: 3}}, accept, expect_recv_wc]}
                  b: {steps: [connect: a, send: {size: 4MiB}]}
                """))
                .containsSubsequence(
                        "4 | a: {steps",
                        "| ^",
                        "expected {status: SUCCESS}, but got status: WR_FLUSH_ERR",
                        "b.qp  post Send of 4194304 bytes",
                        "[corrupt]",
                        "CRC is wrong",
                        "MPA-14 (RFC 5044 4.4)",
                        "cause=2/0/02",
                        "QP TERMINATE -> ERROR",
                        "WR_FLUSH_ERR (and 2 more like it)",
                        "replay it with")
                .doesNotContain("\033");
    }

    @ParameterizedTest
    @CsvSource({
        "iwarp, crash, injected fault: crash, TCP used up",
        "roce, link_down, injected fault: link down, retry_cnt is 7"
    })
    void silenceIsTracedToTheFaultOnTheOtherHost(String transport, String fault, String injected, String givingUp)
            throws IOException {
        assertThat(textOf("""
                transport: %s
                faults: [{%s: {host: a, at: 500us}}]
                hosts:
                  a: {steps: [accept]}
                  b: {steps: [recv, connect: a, sleep: 1ms, send, expect_recv_wc]}
                """.formatted(transport, fault)))
                .containsSubsequence(injected, "(sent again) (and ", givingUp, "WR_FLUSH_ERR");
    }

    @Test
    void anEarlierFaultThatWasExpectedIsNotBlamed() throws IOException {
        assertThat(textOf("""
                transport: roce
                hosts:
                  a: {steps: [{reg_mr: {name: m, size: 8}}, accept, {create_qp: two}, {accept: {qp: two}}]}
                  b:
                    steps:
                      - connect: a
                      - write: {rkey: 5, size: 1}
                      - expect_send_wc: {status: REM_ACCESS_ERR}
                      - create_qp: two
                      - connect: {to: a, qp: two}
                      - read: {remote: a.m, size: 1, qp: two}
                      - expect_send_wc
                """)).contains("the region lacks remote_read").doesNotContain("names no region");
    }

    @ParameterizedTest
    @CsvSource({"qp, names no region, lacks remote_read", "two, lacks remote_read, names no region"})
    void ofTwoFailedQpsTheOneThatWasPolledIsExplained(String polled, String cause, String other) throws IOException {
        assertThat(textOf("""
                transport: roce
                hosts:
                  a: {steps: [{reg_mr: {name: m, size: 8}}, accept, {create_qp: two}, {accept: {qp: two}}]}
                  b:
                    steps:
                      - connect: a
                      - create_qp: two
                      - connect: {to: a, qp: two}
                      - write: {rkey: 5, size: 1}
                      - read: {remote: a.m, size: 1, qp: two}
                      - sleep: 1ms
                      - expect_send_wc: {qp: %s}
                """.formatted(polled))).contains(cause).doesNotContain(other);
    }

    @ParameterizedTest
    @CsvSource({"iwarp, fin to b", "roce, QP RTS -> ERR"})
    void aFlushIsTracedToTheDisconnect(String transport, String packet) throws IOException {
        assertThat(textOf("""
                transport: %s
                hosts:
                  a: {steps: [accept, sleep: 1ms, disconnect]}
                  b: {steps: [recv, connect: a, sleep: 2ms, disconnect, expect_recv_wc]}
                """.formatted(transport)))
                .containsSubsequence("how it came about:", "call disconnect", packet, "WR_FLUSH_ERR");
    }

    @Test
    void aWaitIsNotBlamedOnAnErrorThatWasExpected() throws IOException {
        assertThat(textOf("""
                transport: roce
                hosts:
                  a: {steps: [accept]}
                  b: {steps: [connect: a, write: {rkey: 5, size: 1}, expect_send_wc: REM_ACCESS_ERR, await: never]}
                """)).doesNotContain("how it came about", "fault");
    }

    @Test
    void aLossThatWasGotOverIsNotCalledTheCause() throws IOException {
        assertThat(textOf("""
                transport: roce
                faults: [{drop: {op: send, nth: 1}}]
                hosts:
                  a: {steps: [recv, accept]}
                  b: {steps: [connect: a, send: {signaled: false}, expect_send_wc]}
                """))
                .contains("the last request is unsignaled", "may or may not have a part in it")
                .doesNotContain("how it came about");
    }

    @ParameterizedTest
    @CsvSource({"iwarp, 2min", "roce, 2min", "iwarp, 2ms", "ib, 2ms"})
    void aConnectThatNobodyAcceptsIsNotBlamedOnAnOutageThatIsOver(String transport, String start) throws IOException {
        assertThat(textOf("""
                transport: %s
                faults: [{link_down: {host: a, at: 1ms, for: 1s}}]
                hosts:
                  a: {steps: [listen]}
                  b: {steps: [sleep: %s, connect: a]}
                """.formatted(transport, start)))
                .containsSubsequence("call connect", "neither accepted nor rejected", "UNREACHABLE")
                .doesNotContain("link down", "link up");
    }

    @ParameterizedTest
    @ValueSource(strings = {"iwarp", "roce"})
    void anAcceptWhoseReplyIsLostIsNotCalledMissing(String transport) throws IOException {
        assertThat(textOf("""
                transport: %s
                faults: [{drop: {op: %s}}]
                hosts:
                  a: {steps: [{accept: {wait: false}}]}
                  b: {steps: [connect: a]}
                """.formatted(transport, transport.equals("iwarp") ? "mpa_reply" : "cm_rep")))
                .contains("[drop]")
                .doesNotContain("neither accepted");
    }

    @ParameterizedTest
    @CsvSource({"2s, false", "2ms, true"})
    void anOutageIsShownOnlyIfTheWorkBeganBeforeItsEnd(String start, boolean shown) throws IOException {
        String text = textOf("""
                transport: roce
                faults: [{link_down: {host: a, at: 1ms, for: 100ms}}]
                hosts:
                  a: {steps: [accept]}
                  b: {steps: [connect: a, sleep: %s, write: {rkey: 5, size: 1}, expect_send_wc]}
                """.formatted(start));

        assertThat(text.contains("injected fault: link down")).as(text).isEqualTo(shown);
    }

    @Test
    void aGidThatNoHostHasIsNamedByItsAddress() throws IOException {
        assertThat(textOf("""
                transport: roce
                hosts:
                  b: {steps: [{pair: {ah_attr: 0xffff0a000009, dest_qp_num: 17}}, send, expect_send_wc]}
                """)).containsSubsequence("no host has the address 10.0.0.9", "post Send", "RETRY_EXC_ERR");
    }

    @Test
    void replicasThatWaitAlikeAreCounted() throws IOException {
        assertThat(textOf("hosts: {a: {replicas: 50, steps: [{await: never}]}}"))
                .contains("(and 49 more like it)");
    }

    @Test
    void aBrokenInvariantShowsBothSidesOfItsRace() {
        assertThat(Invocation.of(
                                "run",
                                Fixtures.ROOT.resolve("scenarios/races/l1-accept-races-close.yaml"),
                                "--profile",
                                "cxgb3-t3b",
                                "--seed",
                                "20")
                        .out())
                .containsSubsequence(
                        "CONNECT_REQUEST",
                        "fin to server",
                        "-> MORIBUND",
                        "call accept",
                        "> ",
                        "driver_assertion broke");
    }

    @Test
    void eachOfSeveralProfilesHasItsRunAndItsReplay() {
        assertThat(Invocation.of(
                                "run",
                                MISTAKES.resolve("stale-key.yaml"),
                                "--transport",
                                "iwarp",
                                "--profile",
                                "NES,cxgb3-t3b")
                        .out())
                .containsSubsequence(
                        "iwarp, nes, seed 1",
                        "--seed 1 --profile nes",
                        "iwarp, cxgb3-t3b, seed 1",
                        "--seed 1 --profile cxgb3-t3b",
                        "0 passed, 2 failed");
    }

    @Test
    void aRunWithNoTroubleHasNoChain() throws IOException {
        assertThat(textOf("hosts: {a: {steps: [{await: never}]}, b: {}}")).doesNotContain("how it came about");
    }

    @Test
    void junitXmlHasTheTerminalsText() throws Exception {
        Path xml = folder.resolve("results.xml");
        String printed = Invocation.of("run", MISTAKES.resolve("too-many-reads.yaml"), "--junit", xml)
                .out();

        String stored = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(xml.toFile())
                .getElementsByTagName("failure")
                .item(0)
                .getTextContent();

        assertThat(stored).contains("how it came about");
        assertThat(printed).endsWith(stored.indent(5));
    }

    @Test
    void everyRuleHasAClause() {
        assertThat(Rules.all()).allSatisfy(rule -> assertThat(Clauses.of(rule)).isNotBlank());
    }

    private String textOf(String scenario) throws IOException {
        Invocation run = Invocation.of("run", Files.writeString(folder.resolve("wrong.yaml"), "qpsim: 1\n" + scenario));
        assertThat(run.status()).as(run.err()).isEqualTo(1);
        return run.out();
    }
}
