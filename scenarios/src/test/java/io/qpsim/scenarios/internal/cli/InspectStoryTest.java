package io.qpsim.scenarios.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.scenarios.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code inspect} tells of losses and of the kinds of message, and how it takes several files. */
class InspectStoryTest {
    private static final String SCENARIO = """
            qpsim: 1
            transport: roce
            faults: [{%s}]
            hosts:
              server:
                steps:
                  - reg_mr: {name: buf, size: 4KiB, access: [local_write, remote_write, remote_read]}
                  - recv
                  - accept
              client:
                steps:
                  - connect: {to: server}
                  - write: {remote: server.buf, size: 3000}
                  - expect_send_wc
                  - write: {remote: server.buf, size: 2500, imm: 1}
                  - expect_send_wc
                  - read: {remote: server.buf, size: 3000}
                  - expect_send_wc
            """;
    private static final Path RPING = Fixtures.ROOT.resolve("linux-peer/captures/rxe-rping.pcap");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rxe-read-loss  | frame 46: note: the Read Response with PSN 16220741 was lost; frame 33 shows the gap, and the requester asks again for 1952 bytes
            rxe-write-loss | frame 44: note: PSN 5062764 (RC WRITE Middle, frame 28) was lost or overtaken after the point of capture; the NAK in frame 43 asks for it
            rxe-rnr        | found no receive, and is sent again after the RNR NAK in frame
            """)
    void linuxsLossesAreNamedWithTheirRecovery(String capture, String note) {
        assertThat(Invocation.of("inspect", Fixtures.shared("captures/linux/" + capture + ".pcap"))
                        .out())
                .contains(note);
    }

    @Test
    void aMissingReceiveIsNoLoss() {
        assertThat(Invocation.of("inspect", Fixtures.shared("captures/linux/rxe-rnr.pcap"))
                        .out())
                .contains("found no receive")
                .doesNotContain("was lost");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            drop: {op: write, nth: 2}         | RC WRITE Middle.* was lost or overtaken .* the NAK in frame
            drop: {op: write, nth: 3}         | no answer to PSN .* as after a timeout, the request is sent again
            drop: {op: ack, nth: 1}           | the answer to PSN .* was lost or late after the point of capture
            drop: {op: read_response, nth: 2} | READ_RESPONSE Middle.* was lost .* asks again for 1976 bytes
            """)
    void eachKindOfLossIsToldApart(String fault, String note) throws IOException {
        assertThat(inspectRunWith(fault)).containsPattern(note);
    }

    @Test
    void writeWithImmediateIsCountedApartWithAllItsBytes() throws IOException {
        assertThat(inspectRunWith("drop: {op: write, nth: 5}"))
                .contains("1 Write (3000 bytes), 1 Write with Immediate (2500 bytes)");
    }

    @Test
    void ackReqOnTheConnectionManagersDatagramsIsNotNoted() {
        assertThat(Invocation.of("inspect", RPING).out()).contains("REQ", "0 errors, 0 notes");
    }

    @Test
    void eachFileIsInspectedAndTheWorstStatusCounts() throws IOException {
        Path wrong = Files.writeString(folder.resolve("wrong.pkt"), "LRH\nBTH(TVer=3)\nDETH\n");
        assertThat(Invocation.of("inspect", RPING, RPING).status()).isZero();
        assertThat(Invocation.of("inspect", wrong, RPING).status()).isEqualTo(1);

        Invocation inspect = Invocation.of("inspect", "--json", folder.resolve("missing"), wrong, RPING);
        assertThat(inspect.err()).contains("missing: no such file");
        assertThat(inspect.out())
                .hasLineCount(2)
                .containsSubsequence("wrong.pkt", "failed", "rxe-rping.pcap", "passed");
        assertThat(inspect.status()).isEqualTo(2);
    }

    private String inspectRunWith(String fault) throws IOException {
        Path scenario = Files.writeString(folder.resolve("lossy.yaml"), SCENARIO.formatted(fault));
        Path capture = folder.resolve("lossy.pcapng");
        assertThat(Invocation.of("run", scenario, "--pcap", capture).status()).isZero();
        return Invocation.of("inspect", capture).out();
    }
}
