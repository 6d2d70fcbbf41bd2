package io.qpsim.scenarios.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.scenarios.Fixtures;
import io.qpsim.wire.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InspectCaptureTest {
    private static final String LOSSY = """
            qpsim: 1
            faults:
              - drop: {op: write, chance: 3%}
              - drop: {op: read_response, chance: 3%}
              - duplicate: {op: send, chance: 10%}
              - delay: {op: read_request, chance: 10%, by: 20us}
            hosts:
              server:
                steps:
                  - reg_mr: {name: buf, size: 16KiB, access: [local_write, remote_write, remote_read]}
                  - listen
                  - recv: {size: 8KiB, count: 30}
                  - accept
                  - expect_recv_wc: {count: 30}
              client:
                steps:
                  - reg_mr: {name: own, size: 16KiB, pattern: 16KiB, access: [local_write, remote_write]}
                  - connect: {to: server}
                  - repeat:
                      times: 30
                      steps:
                        - write: {local: own, remote: server.buf, size: 15000}
                        - read: {local: own, remote: server.buf, size: 15000}
                        - send: {size: 5000}
                        - expect_send_wc: {count: 3}
            """;

    @TempDir
    Path folder;

    @Test
    void theExampleOfTheDocsPrintsWhatTheySay() throws IOException {
        Path capture = record(Fixtures.example("bad-write"), "iwarp");
        Invocation inspect = Invocation.of("inspect", capture);
        assertThat(Files.readString(Fixtures.ROOT.resolve("docs/inspect.md")))
                .containsIgnoringNewLines(inspect.out().replace(capture.toString(), "bad-write.pcapng"));
        assertThat(inspect.out()).contains("Terminate 1/1/01", "provoked by frame");
        assertThat(inspect.status()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"iwarp", "roce", "ib"})
    void ourOwnRunsAreSoundWhateverIsLost(String transport) throws IOException {
        Path scenario = Files.writeString(folder.resolve("lossy.yaml"), LOSSY);
        Invocation inspect = Invocation.of("inspect", record(scenario, transport));
        assertThat(inspect.out()).contains("came again or late", " 0 errors").doesNotContain("not checked");
        assertThat(inspect.status()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"wireshark/iwarp_rdma/read", "linux/rxe-write-loss.pcap", "wireshark/infiniband.pcap"})
    void editcapChangesNothingButTheFormat(String name) throws IOException, InterruptedException {
        Fixtures.requireProgram("editcap");
        Path original = Fixtures.shared("captures/" + name);
        Path copy = folder.resolve("copy");
        for (String format : List.of("pcapng", "nsecpcap")) {
            Fixtures.output(List.of("editcap", "-F", format, original.toString(), copy.toString()));
            assertThat(Invocation.of("inspect", copy).out())
                    .isEqualTo(Invocation.of("inspect", original).out().replace(original.toString(), copy.toString()));
        }
    }

    @Test
    void jsonIsOneLineWithFindingsInTheOrderOfTheirFrames() throws IOException {
        Invocation inspect = Invocation.of("inspect", "--json", Fixtures.shared("captures/wireshark/iwarp_rdma/read"));
        assertThat(inspect.out()).hasLineCount(1);
        assertThat(inspect.json().get("format").textValue()).isEqualTo("pcap");
        assertThat(inspect.json().get("packets").intValue()).isEqualTo(6);
        assertThat(inspect.json().findValues("packet")).hasToString("[7, 12, 12, 14, 15]");
        assertThat(inspect.status()).isEqualTo(1);
    }

    @Test
    void hexIsOneFpduALine() {
        Invocation inspect =
                Invocation.of("inspect", "--hex", Fixtures.shared("captures/wireshark/iwarp_rdma/write_crc"));
        assertThat(inspect.out().lines())
                .hasSize(4)
                .endsWith("00164143000000000000000000000002000000000909090948cc5811");
        assertThat(inspect.err()).contains("1 error");
    }

    @Test
    void aCutCaptureSaysSoInEveryForm() throws IOException {
        Path capture = record(Fixtures.example("lost-and-late"), "roce");
        byte[] bytes = Files.readAllBytes(capture);
        Files.write(capture, Arrays.copyOf(bytes, bytes.length - 30));
        assertThat(Invocation.of("inspect", capture).out()).contains("could not be checked", "cut short");
        assertThat(Invocation.of("inspect", "--json", capture)
                        .json()
                        .get("unchecked")
                        .toString())
                .contains("cut short");
        assertThat(Invocation.of("inspect", "--hex", capture).err()).contains("cut short");
        assertThat(Invocation.of("inspect", capture).status()).isZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "89504e470d0a1a0a",
                "d4c3b2a102000400",
                "1f8b0800ffffffffffffffffffffffffffffffffffffffffffffff",
                "48656c6c6f2e"
            })
    void aFileThatIsNoCaptureGivesStatus2(String hex) throws IOException {
        Path file = Files.write(folder.resolve("file"), Bytes.hex(hex).toArray());
        Invocation inspect = Invocation.of("inspect", "--json", file);
        assertThat(inspect.err()).startsWith(file + ": ");
        assertThat(inspect.out()).isEmpty();
        assertThat(inspect.status()).isEqualTo(2);
    }

    @Test
    void aLargeFileHasAProgressBarOnStandardError() throws IOException {
        Path capture = record(Fixtures.example("hello"), "iwarp");
        assertThat(Invocation.of("inspect", capture).err()).isEmpty();
        // A block of a type that means nothing.
        int length = 17 << 20;
        Files.write(
                capture,
                ByteBuffer.allocate(length)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putInt(99)
                        .putInt(length)
                        .array(),
                StandardOpenOption.APPEND);
        Invocation inspect = Invocation.of("inspect", capture);
        assertThat(inspect.err()).contains("\r[#####.", "] 100% of 17 MiB").endsWith(" \r");
        assertThat(inspect.out()).doesNotContain("%");
    }

    private Path record(Path scenario, String transport) {
        Path capture = folder.resolve("run.pcapng");
        Invocation run = Invocation.of("run", scenario, "--transport", transport, "--pcap", capture);
        assertThat(run.status()).as(run.out() + run.err()).isZero();
        return capture;
    }
}
