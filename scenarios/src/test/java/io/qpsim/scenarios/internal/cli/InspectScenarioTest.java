package io.qpsim.scenarios.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.scenarios.Fixtures;
import io.qpsim.streams.internal.inspect.Inspection;
import io.qpsim.streams.internal.inspect.capture.CaptureReader;
import io.qpsim.streams.internal.inspect.story.End;
import io.qpsim.streams.internal.inspect.story.Observer;
import io.qpsim.streams.internal.inspect.story.Sighting;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code inspect --scenario}: what it writes passes if the simulated host does as the captured one did, and only then. */
class InspectScenarioTest {
    private static final String EVERY_OPERATION = """
            qpsim: 1
            faults: [%s]
            hosts:
              server:
                steps:
                  - reg_mr: {name: buf, size: 16KiB, access: [local_write, remote_write, remote_read, remote_atomic]}
                  - recv: {size: 8KiB, count: 2}
                  - accept: {private_data: welcome}
                  - expect_recv_wc: {count: 2}
              client:
                steps:
                  - connect: {to: server, private_data: hello}
                  - write: {remote: server.buf+8, size: 5000, imm: 7}
                  - read: {remote: server.buf, size: 9000}
                  - fetch_add: {remote: server.buf, add: 3}
                  - cmp_swap: {remote: server.buf, compare: 3, swap: 9}
                  - send: {size: 5000}
                  - expect_send_wc: {count: 5}
            """;

    @TempDir
    Path folder;

    @Test
    void aHostAsksAgainForTheReadResponseThatLinuxLost() throws IOException {
        Path scenario = replay(bundled("rxe-read-loss"));
        assertPasses(scenario);
        assertThat(scenario).content().contains("op: read_request, psn: 6, size: 1952");

        Files.writeString(scenario, Files.readString(scenario).replace("size: 1952", "size: 4000"));
        assertThat(Invocation.of("run", scenario).status()).isEqualTo(1);
    }

    @Test
    void aHostSendsTheTerminateThatLinuxSent() throws IOException {
        Path scenario = replay(bundled("siw-terminate"));
        assertPasses(scenario);
        assertThat(scenario).content().contains("terminate_sent: 1/1/01");

        Files.writeString(scenario, Files.readString(scenario).replace("size: 32,", "size: 33,"));
        assertThat(Invocation.of("run", scenario).status()).isEqualTo(1);
    }

    @TestFactory
    Stream<DynamicTest> eitherEndOfLinuxCanBeReplayed() throws IOException {
        try (Stream<Path> files = Files.list(Fixtures.shared("captures/linux"))) {
            return files
                    .filter(file -> file.toString().endsWith(".pcap"))
                    .filter(file -> !file.toString().matches(".*rxe-(reject|u[cd]-pingpong).pcap"))
                    .sorted()
                    .toList()
                    .stream()
                    .map(file ->
                            DynamicTest.dynamicTest(file.getFileName().toString(), () -> assertEitherEndPasses(file)));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "iwarp_connect/C11_M11",
                "iwarp_connect/C00_M00_reject",
                "iwarp_rdma/write_crc",
                "iwarp_send_recv/snd_recv_crc_mrkr",
                "iwarp_send_recv/snd_recv_se_inv"
            })
    void eitherEndOfHardwareCanBeReplayed(String name) throws IOException {
        assertEitherEndPasses(Fixtures.shared("captures/wireshark/" + name));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            iwarp | ''
            iwarp | corrupt: {op: write, nth: 2}
            ib    | ''
            roce  | drop: {op: write, nth: 2}
            roce  | drop: {op: read_response, nth: 3}
            roce  | drop: {op: atomic_response, nth: 1}
            roce  | drop: {op: send, last: true, nth: 1}
            roce  | corrupt: {op: write, nth: 2}
            """)
    void eitherEndOfOurOwnRunsCanBeReplayed(String transport, String fault) throws IOException {
        Path source = Files.writeString(
                folder.resolve("source.yaml"), EVERY_OPERATION.formatted(fault.isEmpty() ? "" : "{" + fault + "}"));
        assertEitherEndPasses(record(source, transport));
    }

    @ParameterizedTest
    @ValueSource(strings = {"iwarp", "roce", "ib"})
    void aRefusalIsReplayedFromEitherEnd(String transport) throws IOException {
        assertEitherEndPasses(record(Fixtures.example("bad-write"), transport));
    }

    @Test
    void whatCannotBeReplayedLeavesTheEarlierScenario() throws IOException {
        Path scenario = replay(bundled("rxe-rping"));
        String before = Files.readString(scenario);

        assertRefused("no RC connection", bundled("rxe-udaddy"), "--scenario", scenario);
        assertRefused("frame 999 holds no", bundled("rxe-rping"), "--scenario", scenario, "--play", 999);
        assertRefused("are for one capture", bundled("rxe-rping"), bundled("siw-rping"), "--scenario", scenario);
        assertRefused(
                "needs a capture",
                Files.writeString(folder.resolve("a.pkt"), "LRH\nBTH\nDETH\n"),
                "--scenario",
                scenario);
        assertRefused("--play needs --scenario", bundled("rxe-rping"), "--play", 4);
        assertThat(scenario).hasContent(before);
    }

    @Test
    void aScenarioOfTheUsersIsNotReplaced() throws IOException {
        Path own = Files.writeString(folder.resolve("own.yaml"), "qpsim: 1\n");
        assertRefused("would replace this file", bundled("rxe-rping"), "--scenario", own);
        assertThat(own).hasContent("qpsim: 1\n");
    }

    private void assertEitherEndPasses(Path capture) throws IOException {
        for (int frame : firstFrameOfEachEnd(capture)) {
            assertPasses(replay(capture, "--play", frame));
        }
    }

    /** Of the connection that is replayed by default. */
    private List<Integer> firstFrameOfEachEnd(Path capture) throws IOException {
        String ends = Files.readAllLines(replay(capture)).get(1);
        Map<End, Integer> first = new LinkedHashMap<>();
        try (InputStream in = Files.newInputStream(capture)) {
            Inspection.of(CaptureReader.open(CaptureReader.peekable(in)).orElseThrow(), new Observer() {
                @Override
                public void packet(Sighting packet) {
                    if (ends.matches(".* " + Pattern.quote(packet.to().toString()) + "[ ,].*")) {
                        first.putIfAbsent(packet.to(), packet.stamp().frame());
                    }
                }
            });
        }
        assertThat(first).hasSize(2);
        return List.copyOf(first.values());
    }

    private Path replay(Path capture, Object... flags) {
        Path scenario = folder.resolve("replay.yaml");
        Invocation inspect =
                Invocation.of(Stream.concat(Stream.of("inspect", capture, "--scenario", scenario), Stream.of(flags))
                        .toArray());
        assertThat(inspect.status()).as(inspect.err()).isLessThan(2);
        return scenario;
    }

    private Path record(Path scenario, String transport) {
        Path capture = folder.resolve("run.pcapng");
        Invocation run = Invocation.of("run", scenario, "--transport", transport, "--pcap", capture);
        assertThat(capture).as(run.err()).exists();
        return capture;
    }

    private static void assertPasses(Path scenario) {
        Invocation run = Invocation.of("run", scenario);
        assertThat(run.status()).as(run.out() + run.err()).isZero();
    }

    private static void assertRefused(String message, Object... arguments) {
        Invocation inspect = Invocation.of(
                Stream.concat(Stream.of("inspect"), Stream.of(arguments)).toArray());
        assertThat(inspect.err()).contains(message);
        assertThat(inspect.status()).isEqualTo(2);
    }

    private static Path bundled(String name) {
        return Fixtures.ROOT.resolve("linux-peer/captures/" + name + ".pcap");
    }
}
