package io.qpsim.scenarios.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.scenarios.Fixtures;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** tshark is the judge of our bytes. */
class WiresharkTest {
    private static final String EVERY_OPERATION = """
      qpsim: 1
      hosts:
        server:
          device: {mpa: {markers: %1$s}}
          steps:
            - reg_mr: {name: buf, size: 8KiB, access: [local_write, remote_write, remote_read, remote_atomic]}
            - recv: {size: 4KiB, count: 2}
            - accept: {private_data: welcome}
            - expect_async
        client:
          device: {mpa: {markers: %1$s}}
          steps:
            - connect: {to: server, private_data: hi}
            - send: {size: 3001, solicited: true}
            - write: {remote: server.buf+1, size: 5003}
            - read: {remote: server.buf, size: 2999}
            - fetch_add: {remote: server.buf, add: 1}
            - cmp_swap: {remote: server.buf, compare: 1, swap: 2}
            - send: {data: bye, invalidate: server.buf, fence: true}
            - read: {remote: server.buf, size: 1}
            - expect_qp: {terminate_received: 0/1/00}
      """;

    @TempDir
    Path folder;

    @BeforeEach
    void needsTshark() {
        Fixtures.requireProgram("tshark");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyChecksumAndCrcIsGoodAndNothingIsMalformed(boolean markers) throws Exception {
        String text = decode(Files.writeString(folder.resolve("all.yaml"), EVERY_OPERATION.formatted(markers)));
        assertThat(text)
                .doesNotContain(
                        "Malformed",
                        "Bad CRC32",
                        "[incorrect",
                        "Status: Bad",
                        "Expert Info (Error",
                        "Expert Info (Warning");
        assertThat(count(text, "Status: Good]") + count(text, "status: Good]"))
                .isEqualTo(2 * count(text, "Transmission Control Protocol, "));
        // 3 Send, 4 Write and 3 Read Response segments; 2 Read Requests; 2 atomics and their responses; a Send; a
        // Terminate.
        assertThat(count(text, "Good CRC32")).isEqualTo(18);
        assertThat(text)
                .contains(
                        "OpCode: Atomic Response",
                        "OpCode: Send with Invalidate",
                        "OpCode: Send with SE",
                        "Invalid STag");
    }

    @ParameterizedTest
    @ValueSource(strings = {"roce", "ib"})
    void everyKindOfInfinibandPacketDecodes(String transport) throws Exception {
        String text = decode(Files.writeString(folder.resolve("all.yaml"), """
    qpsim: 1
    transport: %s
    hosts:
      server:
        steps:
          - reg_mr: {name: buf, size: 16KiB, access: [local_write, remote_write, remote_read, remote_atomic], fast_reg: true}
          - create_qp: {name: uc, type: uc}
          - create_qp: {name: ud, type: ud}
          - pair: {qp: uc, with: client.uc}
          - pair: {qp: ud}
          - reject
          - accept: {private_data: welcome}
          - sleep: 1ms
          - recv: {size: 16KiB, count: 3}
          - expect_async: QP_ACCESS_ERR
      client:
        steps:
          - create_qp: {name: uc, type: uc}
          - create_qp: {name: ud, type: ud}
          - create_qp: {name: refused}
          - pair: {qp: uc, with: server.uc}
          - pair: {qp: ud, with: server.ud}
          - write: {qp: uc, remote: server.buf, size: 9001}
          - send: {qp: ud, size: 101, imm: 7}
          - connect: {qp: refused, to: server, expect: {status: 28}}
          - connect: {to: server, private_data: hi}
          - send: {size: 9001, solicited: true}
          - write: {remote: server.buf+1, size: 9003, imm: 7}
          - read: {remote: server.buf, size: 9002}
          - fetch_add: {remote: server.buf, add: 1}
          - cmp_swap: {remote: server.buf, compare: 1, swap: 2}
          - send: {size: 100, invalidate: server.buf, fence: true}
          - read: {remote: server.buf, size: 1}
    """.formatted(transport)));
        assertThat(text)
                .doesNotContain(
                        "Malformed",
                        "Unknown OpCode",
                        "Status: Bad",
                        "status: Bad",
                        "Expert Info (Error",
                        "Expert Info (Warning");
        assertThat(text)
                .contains(
                        "CM ConnectRequest",
                        "CM ConnectReject",
                        "CM ConnectReply",
                        "CM ReadyToUse",
                        "CM DisconnectRequest",
                        "CM DisconnectReply",
                        "RNR Nak",
                        "Remote Access Error",
                        "(UC) - RDMA WRITE Middle",
                        "(UD) - SEND only with Immediate",
                        "RDMA READ response Middle",
                        "ATOMIC Acknowledge",
                        "SEND Only with Invalidate",
                        "Destination Port: 0x1d2f");
    }

    @Test
    void eachInjectedFaultIsACommentOnItsPacket() throws Exception {
        assertThat(decode(Fixtures.example("lost-and-late")))
                .contains("qpsim: drop", "qpsim: duplicate", "qpsim: delay by 50us");
    }

    @Test
    void aCorruptedFpduHasABadCrcAndAGoodTcpChecksum() throws Exception {
        String text = decode(Files.writeString(folder.resolve("corrupt.yaml"), """
        qpsim: 1
        unobserved_errors: ignore
        faults: [corrupt: {op: send}]
        hosts:
          server: {steps: [accept]}
          client: {steps: [connect: server, send: {data: hello}]}
        """));
        assertThat(count(text, "Bad CRC32")).isEqualTo(1);
        assertThat(text).doesNotContain("Status: Bad");
    }

    private String decode(Path scenario) throws Exception {
        Path capture = folder.resolve("out.pcapng");
        Invocation run = Invocation.of("run", scenario, "--pcap", capture);
        assertThat(run.status()).as(run.out() + run.err()).isZero();
        return Fixtures.output(List.of(
                "tshark",
                "-n",
                "-V",
                "-r",
                capture.toString(),
                "-o",
                "tcp.try_heuristic_first:TRUE",
                "-o",
                "tcp.check_checksum:TRUE",
                "-o",
                "ip.check_checksum:TRUE",
                "--disable-protocol",
                "rpcordma"));
    }

    private static long count(String text, String words) {
        return text.lines().filter(line -> line.contains(words)).count();
    }
}
