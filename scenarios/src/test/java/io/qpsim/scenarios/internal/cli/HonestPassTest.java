package io.qpsim.scenarios.internal.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.qpsim.scenarios.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Scenarios that check less than they seem to must not pass in silence. */
class HonestPassTest {
    static final Path CASES = Fixtures.ROOT.resolve("scenarios/src/test/resources/honest");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
      2048-clients                    | 0 | PASS
      crash                           | 0 | 1 expectation never ran: line 9 (the host crashed)
      path-mtu-above-the-link         | 0 | PASS
      local-error-unobserved          | 1 | 0 passed, 2 failed
      quiet-with-a-completion-waiting | 1 | still unread: completion RECV wr_id 1
      no-terminate-sent               | 1 | no expectation observed
      no-terminate-on-roce            | 1 | no expectation observed
      no-terminate-received           | 1 | no expectation observed
      second-failure-rc               | 1 | no expectation observed
      second-failure-uc               | 1 | no expectation observed
      second-failure-ud               | 1 | no expectation observed
      second-failure-overflow         | 1 | no expectation observed
      second-failure-observed         | 0 | PASS
      two-failures-read-late          | 0 | PASS
      first-failure-read-late         | 1 | no expectation observed
      bad-request-at-each-end         | 1 | no expectation observed
      fenced-invalidate               | 0 | 3 passed
      over-step-limit                 | 2 | over the limit of 10000000 steps
      weak-checks                     | 2 | 14:45: only: this would apply on no transport
      """)
    void eachCaseGivesWhatItsCommentSays(String name, int status, String text) {
        Invocation run = Invocation.of("run", CASES.resolve(name + ".yaml"));

        assertThat(run.out() + run.err()).contains(text);
        assertThat(run.status()).isEqualTo(status);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
      'only: []; data: never}' | never reached nth 50 (matching packets that it could act on: 2)
      'only: []; nth: [1, 50]' | nothing but the crash at 1000s was left to end a wait: server (line 13)
      """)
    void eachWeakCheckFailsAlone(String without, String message) throws IOException {
        String text = Files.readAllLines(CASES.resolve("weak-checks.yaml")).stream()
                .filter(line -> Stream.of(without.split("; ")).noneMatch(line::contains))
                .collect(joining("\n"));

        assertThat(Invocation.of("run", Files.writeString(folder.resolve("weak.yaml"), text))
                        .out())
                .contains(message, "0 passed, 2 failed");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
      0 | sleep: 1us, {send: {size: 1}, only: iwarp}
      1 | {expect_async: QP_FATAL, only: iwarp}
      1 | poll_cq: {found: 1, only: iwarp}, poll_cq: {only: iwarp}
      1 | connect: {to: a, errno: ENOSYS, only: iwarp}
      2 | repeat: {times: 9, only: iwarp, steps: [expect_cm, parallel: [[expect_async], [sleep: 1us]]]}
      1 | repeat: {times: 9, steps: [{signal: "${i}"}, expect_cm: {only: iwarp}]}
      1 | repeat: {times: 0, steps: [expect_cm]}
      1 | repeat: {times: 9, steps: [expect_qp: INIT, sleep: 400us]}
      0 | repeat: {times: 2, steps: [expect_qp: INIT, sleep: 600us]}
      2 | expect_qp: INIT, parallel: [[sleep: 1s, expect_qp: INIT], [expect_qp: INIT]], expect_qp: INIT
      1 | sleep: 1s, inject: {drop: {op: send}}
      0 | sleep: 1s, inject: {drop: {op: send, optional: true}}
      1 | &check {expect_qp: INIT}, sleep: 1s, *check
      """)
    void whatACrashOrAnOnlyLeavesOutIsCounted(int skipped, String steps) throws IOException {
        Path file = write("roce", "faults: [crash: {host: a, at: 1ms}]\nhosts: {a: {steps: [" + steps + "]}}");

        JsonNode result = Invocation.of("run", file, "--json").json();

        assertThat(result.get("outcome").asText()).isEqualTo("passed");
        assertThat(result.get("skipped").asInt()).isEqualTo(skipped);
        assertThat(Invocation.of("explore", file, "--runs", 1, "--json")
                        .json()
                        .get("skipped")
                        .asInt())
                .isEqualTo(skipped);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
      1 | link_down: {host: b, at: 2s, for: 1s}  | expect_recv_wc                                          | ''
      1 | link_down: {host: b, at: 1ms, for: 9s} | expect_recv_wc                                          | ''
      1 | crash: {host: b, at: 2s}               | expect_recv_wc                                          | ''
      1 | crash: {host: b, at: 2s}               | expect_recv_wc                                          | expect_recv_wc
      1 | ''                                     | expect_recv_wc: {within: 2s}                            | ''
      1 | ''                                     | parallel: [[expect_recv_wc, disconnect], [sleep: 2s]]   | ''
      1 | ''                                     | parallel: [[expect_recv_wc], [sleep: 1s, sleep: 1s]]    | ''
      1 | ''                                     | expect_recv_wc                                          | sleep: 2s
      0 | ''                                     | parallel: [[expect_recv_wc], [sleep: 2s, disconnect]]   | ''
      0 | ''                                     | expect_recv_wc                                          | expect_quiet: 2s
      0 | ''                                     | expect_recv_wc                                          | sleep: 2s, send, expect_send_wc: {status: RETRY_EXC_ERR}
      """)
    void aLaterTimerSavesAWaitFromBeingStuckOnlyIfSomethingComesOfIt(int status, String fault, String a, String b)
            throws IOException {
        Path file = write("roce", """
            faults: [crash: {host: a, at: 1s}, %s]
            hosts: {a: {steps: [accept, %s]}, b: {steps: [connect: a, %s]}}""".formatted(fault, a, b));

        Invocation run = Invocation.of("run", file);

        assertThat(run.out() + run.err()).contains(status == 0 ? "the host crashed" : "nothing but the crash");
        assertThat(run.status()).isEqualTo(status);
    }

    @ParameterizedTest
    @CsvSource({"''", "[]"})
    void anEmptyTransportIsRefused(String nothing) throws IOException {
        Invocation run = Invocation.of("run", write(nothing, "hosts: {a: {}}"));

        assertThat(run.err()).contains("transport: a value is needed");
        assertThat(run.status()).isEqualTo(2);
    }

    @Test
    void replicasAndPatternsCountTooAndJunitSaysSo() throws IOException {
        Path file = write("roce", """
            hosts: {a: {replicas: 3, steps: [expect_cm: {only: iwarp}]}}
            expect: {wire: [{op: fin, only: iwarp}]}""");
        Path junit = folder.resolve("out.xml");

        assertThat(Invocation.of("run", file, "--junit", junit).out())
                .contains("4 expectations never ran: lines 3, 4 (not for roce)");
        assertThat(junit).content().contains("<system-out>4 expectations never ran");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
      roce  | expect_async: PATH_MIG                       | never be met, for qpsim gives no PATH_MIG
      iwarp | expect_async: SQ_DRAINED                     | no SQ_DRAINED here on iwarp
      roce  | expect_cm: {event: [ADDR_RESOLVED, MULTICAST_JOIN]} | no ADDR_RESOLVED or MULTICAST_JOIN
      iwarp | expect_cm: {event: TIMEWAIT_EXIT}            | no TIMEWAIT_EXIT
      roce  | connect: {to: a, expect: CONNECT_RESPONSE}   | no CONNECT_RESPONSE
      ib    | expect_send_wc: INV_EECN_ERR                 | no INV_EECN_ERR
      iwarp | expect_send_wc: GENERAL_ERR                  | no GENERAL_ERR
      iwarp | expect_send_wc: {opcode: RECV}               | no RECV
      iwarp | expect_qp: RTR                               | no RTR
      roce  | expect_qp: {terminate_sent: 1/1/01}          | no 1/1/01
      roce  | expect_qp                                    | needs one of state
      roce  | expect_recv_wc: {count: 0}                   | use expect_quiet
      roce  | expect_recv_wc: {only: }                     | on no transport
      roce  | repeat: {times: 9000000, steps: [{reg_mr: {name: "m${i}", size: 8}}]} | over the limit of 2000000 named
      roce  | repeat: {times: 9000, steps: [{signal: "${i:1}"}, repeat: {times: 9000, steps: [{sleep: "${i}ns"}]}]} | over the limit of 10000000 steps
      roce  | repeat: {times: 9000000, steps: [{sleep: "${i}ns"}]}, dereg_mr: missing | makes no region
      """)
    void aStepThatCanNeverBeMetIsRefused(String transport, String steps, String message) throws IOException {
        assertRefused(write(transport, "hosts: {a: {steps: [" + steps + "]}}"), message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
      roce  | wire: [{op: terminate}]                | no terminate
      iwarp | wire: [{op: cm_mra, count: {min: 1}}]  | no cm_mra
      iwarp | wire: [{op: nak}]                      | no nak
      iwarp | wire: [{op: send, psn: 1, count: 0}]   | no send has the field psn on iwarp
      roce  | wire: [{op: ack, rkey: 1, count: 0}]   | no ack has the field rkey
      roce  | cpl: [{message: ABORT_REQ}]            | has no meaning on roce
      ib    | invariant: nothing_after_terminate     | no nothing_after_terminate
      """)
    void soIsAPattern(String transport, String expect, String message) throws IOException {
        assertRefused(write(transport, "hosts: {a: {}}\nexpect: {" + expect + "}"), message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
      iwarp | recv, accept       | connect: b, send: {size: 1}              | completion SEND
      roce  | accept, disconnect | connect: b                               | DISCONNECTED
      iwarp | accept             | connect: b, send: {size: 1, signaled: false} | async event QP_FATAL
      """)
    void quietNamesWhatIsUnreadUnlessOnlyNewArrivalsCount(String transport, String peer, String steps, String item)
            throws IOException {
        String hosts =
                "unobserved_errors: ignore\nhosts: {b: {steps: [%s]}, a: {steps: [%s, sleep: 1ms, expect_quiet: {for: 1ms%s}]}}";

        assertThat(Invocation.of("run", write(transport, hosts.formatted(peer, steps, "")))
                        .out())
                .contains("still unread: " + item);
        assertThat(Invocation.of("run", write(transport, hosts.formatted(peer, steps, ", new_only: true")))
                        .status())
                .isZero();
    }

    @Test
    void errorsThatTheFileIgnoresAreCounted() throws IOException {
        Path file = write(
                "iwarp", "unobserved_errors: ignore\nhosts: {b: {steps: [accept]}, a: {steps: [connect: b, send]}}");

        assertThat(Invocation.of("run", file).out()).contains("PASS", "that are ignored: 1");
        assertThat(Invocation.of("run", file, "--json")
                        .json()
                        .get("ignored_errors")
                        .asInt())
                .isEqualTo(1);
    }

    @Test
    void aRawHostsUnreadPacketIsNotQuietEither() throws IOException {
        Path file = write("iwarp", """
            hosts:
              server: {steps: [accept]}
              peer: {raw: true, steps: [tcp_connect: server, emit: mpa_request, sleep: 1ms, expect_quiet: 1ms]}""");

        assertThat(Invocation.of("run", file).out()).contains("still unread: mpa_reply");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
      roce  | recv: {count: 2}, accept | create_cq: {name: small, depth: 1}, create_qp: {send_cq: small}, connect: b, send: {size: 1, count: 2} | expect_async: CQ_ERR
      ib    | create_qp: {type: ud}    | create_qp: {type: ud}, pair, send: {to: b.qp, size: 1, lkey: 7} | expect_send_wc: LOC_PROT_ERR
      ib    | create_qp: {type: uc}, pair: {with: a.qp} | create_qp: {type: uc}, pair: {with: b.qp}, send: {size: 1, lkey: 7} | expect_qp: SQE
      roce  | pair: {with: a.qp}       | pair: {with: b.qp}, modify_qp: {state: SQD, en_sqd_async_notify: true}, expect_async: SQ_DRAINED, modify_qp: RTS, send: {size: 1, lkey: 7} | expect_qp: ERR
      """)
    void anErrorThatStopsAQpMustBeObserved(String transport, String peer, String steps, String look)
            throws IOException {
        String hosts = "hosts: {b: {steps: [%s]}, a: {steps: [%s]}}";

        assertThat(Invocation.of("run", write(transport, hosts.formatted(peer, steps)))
                        .out())
                .contains("no expectation observed");
        assertThat(Invocation.of("run", write(transport, hosts.formatted(peer, steps + ", " + look)))
                        .out())
                .startsWith("PASS");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{op: rnr_nak}", "{from: b, count: {min: 1}}"})
    void aPatternThatNamesNoErrorObservesNone(String pattern) throws IOException {
        Path file = write("roce", """
            hosts:
              b: {steps: [accept, sleep: 1ms, recv: {size: 1}]}
              a: {steps: [connect: b, send: {size: 2}]}
            expect: {wire: [%s]}""".formatted(pattern));

        assertThat(Invocation.of("run", file).out()).contains("no expectation observed");
    }

    @Test
    void aShortTimeLimitDoesNotHideALeak() {
        assertThat(Invocation.of("run", CASES.resolve("leak-after-the-limit.yaml"))
                        .out())
                .contains("invariant no_leak broke");
    }

    @Test
    void theChainNamesBothMtus() throws IOException {
        String text =
                Files.readString(CASES.resolve("path-mtu-above-the-link.yaml")).replace("RETRY_EXC_ERR", "SUCCESS");

        assertThat(Invocation.of("run", Files.writeString(folder.resolve("mtu.yaml"), text))
                        .out())
                .contains("RETRY_EXC_ERR", "path_mtu is 4096, but the link's MTU of 1500");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
      {l2t_entries: 2} | {}               | next-hop entry for another peer left (tids.l2t_entries is 2 in the profile standard)
      {hwtids: 1}      | {}               | hwtid left (tids.hwtids is 1
      {stids: 0}       | {}               | stid left (tids.stids is 0
      {}               | {atids: 0}       | atid left (tids.atids is 0
      {}               | {l2t_entries: 1} | (tids.l2t_entries is 1
      """)
    void theChainNamesALimitOfTheProfile(String server, String client, String limit) throws IOException {
        Path file = write("iwarp", """
            hosts:
              server: {device: {tids: %s}, steps: [accept, create_qp: second, accept: {qp: second}]}
              client: {device: {tids: %s}, replicas: 2, steps: [connect: server]}""".formatted(server, client));

        assertThat(Invocation.of("run", file).out()).contains(limit);
    }

    private static void assertRefused(Path file, String message) {
        Invocation run = Invocation.of("run", file);

        assertThat(run.err()).contains(file + ":", message);
        assertThat(run.status()).isEqualTo(2);
    }

    private Path write(String transport, String rest) throws IOException {
        return Files.writeString(folder.resolve("case.yaml"), "qpsim: 1\ntransport: " + transport + "\n" + rest);
    }
}
