package io.qpsim.scenarios.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.config.Settings;
import io.qpsim.scenarios.Fixtures;
import io.qpsim.scenarios.internal.format.ScenarioReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Intel's {@code xrc_send}, played at an XRC target. A flawed request is fatal, so each gets a target of its own. */
class XrcScriptTest {
    /** The region opens with the word that the script's Compare and Swap looks for. */
    private static final String SCENARIO = """
            qpsim: 1
            transport: [roce, ib]
            hosts:
              target:
                steps:
                  - reg_mr:
                      name: buf
                      size: 16KiB
                      fast_reg: true
                      hex: "3837363534333231"
                      access: [local_write, remote_write, remote_read, remote_atomic]
                  - open_xrcd: {name: job}
                  - create_srq: {name: bystander, xrcd: job}
                  - create_srq: {name: named, xrcd: job}
                  - recv: {srq: bystander}
                  - recv: {srq: named, count: 2}
                  - create_qp: {type: xrc_recv, xrcd: job}
                  - pair: {with: player.qp, path_mtu: 256}
                  - await: played
                  - repeat: {times: 1, steps: [%s]}
              player:
                raw: true
                steps:
                  - pair: {with: target.qp, sq_psn: 0x123456}
                  - repeat: {times: 1, steps: [%s]}
                  - expect_quiet: {for: 1ms}
                  - signal: played
            """;

    private static final String PAYLOAD = "00000000 01000000 02000000 03000000";
    private static final String ALIVE = "expect_qp: RTS";
    private static final String FAILED = "expect_qp: ERR";
    private static final String UNTOUCHED = "expect_memory: {local: buf, hex: '3837363534333231 0000000000000000'}";
    private static final String SEND_FIRST = "emit: {op: send, srq: target.named, last: false}";

    @TempDir
    Path folder;

    @ParameterizedTest(name = "packet {0}")
    @CsvSource({"5, none", "6, 0xFEEDBEEF"})
    void aSendOnlyCompletesInTheNamedSrq(int packet, String imm) throws IOException {
        check(List.of(play(packet, 0), ack(0)), received("hex: '" + PAYLOAD + "', imm: " + imm), ALIVE);
    }

    @ParameterizedTest(name = "packet {0}")
    @CsvSource({"3, none", "4, 0xFEEDBEEF"})
    void aSendLastEndsAnOpenSend(int packet, String imm) throws IOException {
        check(List.of(SEND_FIRST, play(packet, 1), ack(1)), received("byte_len: 272, imm: " + imm), ALIVE);
    }

    @Test
    void aWriteLastEndsAnOpenWrite() throws IOException {
        check(List.of(writeFirst(272), play(9, 1), ack(1)), written("buf+256"), ALIVE);
    }

    @Test
    void aWriteLastWithImmediateAlsoTakesAReceive() throws IOException {
        check(
                List.of(writeFirst(272), play(10, 1), ack(1)),
                written("buf+256"),
                received("opcode: RECV_RDMA_WITH_IMM, byte_len: 272, imm: 0xFEEDBEEF"));
    }

    @ParameterizedTest(name = "packet {0}")
    @CsvSource({"20, 0102030405060708", "21, 3939393939393939"})
    void anAtomicActsOnTheRegion(int packet, String after) throws IOException {
        check(
                List.of(play(packet, 0), "expect_packet: {opcode: 0xB2, psn: 0, msn: 1, value: 0x3132333435363738}"),
                "expect_memory: {local: buf, hex: '" + after + "'}",
                ALIVE);
    }

    @Test
    void theEmptySendOnlyInvalidatesItsKey() throws IOException {
        check(
                List.of(play(23, 0), ack(0), play(21, 1), nak(0x62, 1)),
                received("byte_len: 0, invalidated: true"),
                UNTOUCHED);
    }

    @ParameterizedTest(name = "packet {0}")
    @ValueSource(ints = {2, 3, 4, 8, 9, 10, 22})
    void aMiddleOrALastWithNoMessageOpenIsRefused(int packet) throws IOException {
        check(List.of(play(packet, 0), nak(0x61, 0)), "expect_async: QP_REQ_ERR", FAILED, UNTOUCHED);
    }

    /** A short Send First, and a Write Only with Immediate that announces 8195 bytes. */
    @ParameterizedTest(name = "packet {0}")
    @ValueSource(ints = {1, 12})
    void aWrongLengthFailsTheReceiveThatItTook(int packet) throws IOException {
        check(List.of(play(packet, 0), nak(0x61, 0)), received("status: REM_INV_REQ_ERR"), FAILED, UNTOUCHED);
    }

    /** A short Write First, a Write Only that announces 8194 bytes, and a Read Request with a payload. */
    @ParameterizedTest(name = "packet {0}")
    @ValueSource(ints = {7, 11, 13})
    void aWrongLengthWithNoReceiveRaisesAnEvent(int packet) throws IOException {
        check(List.of(play(packet, 0), nak(0x61, 0)), "expect_async: QP_ACCESS_ERR", FAILED, UNTOUCHED);
    }

    @ParameterizedTest(name = "packet {0}")
    @ValueSource(ints = {2, 22})
    void aShortMiddleOrAnEmptyLastFailsAnOpenSend(int packet) throws IOException {
        check(List.of(SEND_FIRST, play(packet, 1), nak(0x61, 1)), received("status: REM_INV_REQ_ERR"), FAILED);
    }

    /** The Middle is short, and the Last leaves most of the script's 8193 bytes unsent. */
    @ParameterizedTest(name = "packet {0}")
    @ValueSource(ints = {8, 9})
    void aWriteThatFallsShortIsRefused(int packet) throws IOException {
        check(List.of(writeFirst(8193), play(packet, 1), nak(0x61, 1)), "expect_async: QP_ACCESS_ERR", FAILED);
    }

    @ParameterizedTest(name = "packet {0}")
    @ValueSource(ints = {11, 12})
    void aWriteOnlyIsPlacedOnceItsLengthIsMended(int packet) throws IOException {
        check(List.of(play("packets: " + packet, "dma_length: 16"), ack(0)), written("buf"), ALIVE);
    }

    @ParameterizedTest(name = "packet {0}")
    @ValueSource(ints = {14, 15, 16, 17, 18, 19})
    void aResponseIsDroppedAndUsesNoPsn(int packet) throws IOException {
        check(List.of(play(packet, 0), play(5, 0), ack(0)), received("byte_len: 16"), ALIVE, UNTOUCHED);
    }

    @Test
    void withTheScriptsOwnPsnsASecondRequestIsADuplicate() throws IOException {
        check(
                List.of(
                        play(5, 0),
                        ack(0),
                        play("packets: 6", "pkey: 0xFFFF"),
                        ack(0),
                        play(5, 1),
                        "expect_packet: ack"),
                received("imm: none, count: 2"));
    }

    @Test
    void theWholeScriptEndsAtItsFirstPacket() throws IOException {
        check(List.of(play("to: target.qp", "psn: 0"), nak(0x61, 0)), received("status: REM_INV_REQ_ERR"), UNTOUCHED);
    }

    private void check(List<String> player, String... target) throws IOException {
        Path file = Files.writeString(
                folder.resolve("play.yaml"), SCENARIO.formatted(String.join(", ", target), String.join(", ", player)));

        assertThat(new ScenarioReader(Settings.defaults()).read(file))
                .hasSize(2)
                .allSatisfy(scenario -> assertThat(
                                Runner.run(scenario, 1, false, simulation -> {}).failure())
                        .as("on %s", scenario.transport())
                        .isEmpty());
    }

    private static String play(int packet, int psn) {
        return play("packets: " + packet, "psn: " + psn);
    }

    /** The script never asks for an ACK. */
    private static String play(String key, String field) {
        return "play: {script: '%s', %s, set: {srq: target.named, remote: target.buf, ack_req: true, %s}}"
                .formatted(Fixtures.shared("packet-scripts/xrc_send"), key, field);
    }

    private static String writeFirst(int length) {
        return "emit: {op: write, srq: target.named, remote: target.buf, last: false, dma_length: " + length + "}";
    }

    private static String ack(int psn) {
        return "expect_packet: {opcode: 0xB1, syndrome: 0x1F, msn: 1, psn: " + psn + "}";
    }

    private static String nak(int syndrome, int psn) {
        return "expect_packet: {opcode: 0xB1, syndrome: " + syndrome + ", psn: " + psn + "}";
    }

    private static String received(String keys) {
        return "expect_recv_wc: {srq: named, " + keys + "}";
    }

    private static String written(String where) {
        return "expect_memory: {local: " + where + ", hex: '" + PAYLOAD + "'}";
    }
}
