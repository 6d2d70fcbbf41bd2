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

class FailureTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
      {data: hello}        | {data: hell}          | data: "hell"       | 5 bytes, "hello"
      QP_ACCESS_ERR        | QP_FATAL              | event: QP_FATAL    | got event: QP_ACCESS_ERR
      sent: 1/1/01         | sent: 1/1/00          | 1/1/00             | has terminate_sent: 1/1/01
      {state: ERR,         | {state: RTS,          | state: RTS         | has state: ERR
      buf+2048, zeros      | buf+2047, zeros       | 2048 zeros         | byte 0 is 0x27
      opcode: RDMA_READ    | opcode: SEND          | opcode: SEND       | got opcode: RDMA_READ
      pattern: 2KiB        | pattern: 2047         | 2047 bytes         | 2048 bytes
      status: WR_FLUSH_ERR | wr_id: 1              | status: SUCCESS    | got status: WR_FLUSH_ERR
      hdrct: MD            | hdrct: MDR            | hdrct: MDR         | the nearest had hdrct: MD
      hdrct: MD            | count: 2              | expected 2         | 1 came
      """)
    void aWrongExpectationGivesItsLineWhatWasExpectedAndWhatCame(
            String right, String wrong, String expected, String came) throws IOException {
        String text = Files.readString(Fixtures.example("bad-write"));
        int at = text.indexOf(right);
        JsonNode failure = failureOf(text.substring(0, at) + wrong + text.substring(at + right.length()));
        assertThat(failure.get("line").asLong())
                .isEqualTo(text.substring(0, at).lines().count());
        assertThat(failure.get("message").asText()).contains(expected, came);
    }

    @Test
    void aDeadlockIsStuckAndSaysWhoWaitsForWhat() throws IOException {
        JsonNode failure = failureOf("""
        qpsim: 1
        hosts:
          a: {steps: [{await: b}, {signal: a}]}
          b: {steps: [expect_recv_wc, {signal: b}]}
        """);
        assertThat(failure.get("kind").asText()).isEqualTo("stuck");
        assertThat(failure.get("message").asText())
                .contains("a (line 3) waits for the signal 'b'", "b (line 4) waits for a receive completion");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
      hosts: {a: {steps: [send]}}                                              | expectation | failed with EINVAL
      hosts: {a: {steps: [{listen: {errno: EINVAL}}]}}                         | expectation | but succeeded
      hosts: {a: {steps: [{expect_async: {within: 1ms}}]}}                     | expectation | within 1ms
      hosts: {a: {}}, faults: [{drop: {op: send}}]                             | expectation | never fired
      hosts: {a: {steps: [{connect: {to: b, port: 9, wait: false}}]}, b: {}}   | expectation | no expectation observed
      hosts: {a: {steps: [{connect: {to: b, wait: false}}, {expect_quiet: 1s}]}, b: {steps: [accept]}} | expectation | but got ESTABLISHED
      hosts: {a: {}}, expect: {metrics: {qpsim.packets: {min: 1}}}             | expectation | but it is 0
      hosts: {a: {}}, expect: {cpl: [{message: ABORT_REQ}]}                    | expectation | none came
      hosts: {a: {}}, expect: {invariant: no_leak}                             | expectation | but all held
      hosts: {a: {profile: cxgb3-t3a, steps: [add_neighbour: 10.9.9.9, connect: 10.9.9.9]}} | invariant   | connect_answered
      hosts: {a: {steps: [accept, send]}, b: {steps: [connect: a, expect_recv_wc]}} | stuck | cannot send until the other has
            transport: roce, hosts: {a: {steps: [accept]}, b: {steps: [connect: a, send]}} | limit | a.qp: dropped: no receive
            transport: ib, hosts: {a: {steps: [accept]}, b: {steps: [connect: a, write: {rkey: 5, size: 1}]}} | expectation | names no region
            hosts: {a: {steps: [reject]}, b: {steps: [connect: {to: a, wait: false}]}} | expectation | ended with ECONNREFUSED
            hosts: {a: {steps: [{sleep: 2s}]}}, time_limit: 1s                       | limit       | time limit of 1s
      hosts: {a: {steps: [{repeat: {times: 99999999999, steps: []}}]}}         | limit       | time stood still
      """)
    void eachKindOfFailureIsToldApart(String scenario, String kind, String message) throws IOException {
        JsonNode failure = failureOf("{qpsim: 1, " + scenario + "}");
        assertThat(failure.get("message").asText()).contains(message);
        assertThat(failure.get("kind").asText()).isEqualTo(kind);
    }

    private JsonNode failureOf(String text) throws IOException {
        Invocation run = Invocation.of("run", Files.writeString(folder.resolve("wrong.yaml"), text), "--json");
        assertThat(run.status()).as(run.err()).isEqualTo(1);
        assertThat(run.json().get("outcome").asText()).isEqualTo("failed");
        return run.json().get("failure");
    }
}
