package io.qpsim.scenarios.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.scenarios.Fixtures;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Standard input, output and error in place of files, and pipes that close. */
@Timeout(120)
class StandardStreamsTest {
    private static final Path HELLO = Fixtures.example("hello");
    private static final String ENDLESS = """
            qpsim: 1
            hosts:
              server: {steps: [reg_mr: {name: buf, size: 8, access: [local_write, remote_write]}, listen, accept]}
              client:
                steps:
                  - connect: {to: server}
                  - repeat: {times: 100000000, steps: [write: {remote: server.buf, size: 8}, expect_send_wc]}
            """;

    @TempDir
    Path folder;

    private final InputStream realInput = System.in;
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    @AfterEach
    void restoreInput() {
        System.setIn(realInput);
    }

    @ParameterizedTest
    @EnumSource(
            names = {"SCENARIO", "REPLAY"},
            mode = EnumSource.Mode.EXCLUDE)
    void aDashGetsWhatAFileWouldAndTheResultsMoveAside(OutputKind kind) {
        Path file = folder.resolve("file");
        String results = Invocation.of("run", HELLO, kind.flag(), file).out();

        assertThat(run(out, "run", HELLO, kind.flag(), "-")).isZero();
        assertThat(file).hasBinaryContent(out.toByteArray());
        assertThat(err.toString(UTF_8)).isEqualTo(results);
    }

    @ParameterizedTest
    @CsvSource({"explore, hello.yaml, --runs=2, PASS, 0", "inspect, xrc.pkt, --json, findings, 1"})
    void soDoesTheReportOfAnotherCommand(String command, String file, String flag, String result, int status) {
        assertThat(run(out, command, HELLO.resolveSibling(file), flag, "--report", "-"))
                .isEqualTo(status);
        assertThat(out.toString(UTF_8)).startsWith("<!DOCTYPE html>").endsWith("</html>\n");
        assertThat(err.toString(UTF_8)).contains(result);
    }

    @ParameterizedTest
    @CsvSource({
        "--junit - --report -, --junit and --report both go to standard output",
        "--pcap - --metrics -, --pcap and --metrics both go to standard output",
        "'--pcap - --transport iwarp,roce', 'a stream holds one capture, but there are 2 runs'",
        "- --config -, standard input holds one file"
    })
    void aStreamHoldsOneThing(String flags, String refusal) {
        assertThat(run(
                        out,
                        Stream.concat(Stream.of("run", HELLO), Stream.of(flags.split(" ")))
                                .toArray()))
                .isEqualTo(2);
        assertThat(err.toString(UTF_8)).contains(refusal);
        assertThat(out.size()).isZero();
    }

    @Test
    void theFileThatStandardOutputGoesToIsAddedTo() throws IOException {
        Path log = Files.writeString(folder.resolve("stdout"), "earlier: kept\n");
        try (OutputStream appending = Files.newOutputStream(log, StandardOpenOption.APPEND)) {
            assertThat(run(appending, "run", HELLO, "--junit", log)).isZero();
        }
        assertThat(log).content().startsWith("earlier: kept\n<?xml");
    }

    @Test
    void aCaptureIsNotMixedWithStandardError() throws IOException {
        Path both = Files.createFile(folder.resolve("stdout"));
        Files.createLink(folder.resolve("stderr"), both);

        assertThat(run(out, "run", HELLO, "--pcap", "-")).isEqualTo(2);
        assertThat(err.toString(UTF_8)).contains("corrupt the capture");
    }

    @ParameterizedTest
    @ValueSource(strings = {"run", "explore --runs=2"})
    void aScenarioMayComeFromInitThroughStandardInput(String command) {
        run(out, "init", "-");
        System.setIn(new ByteArrayInputStream(out.toByteArray()));

        assertThat(Invocation.of((Object[]) (command + " -").split(" ")).out()).startsWith("PASS -");
    }

    @Test
    void soMaySettings() {
        System.setIn(new ByteArrayInputStream("qpsim.link.latency = 1s\nqpsim.link.mtu = 1".getBytes(UTF_8)));

        assertThat(Invocation.of("run", HELLO, "--config", "-").err())
                .startsWith("-:2:")
                .contains("mtu");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--trace", "--pcap=-", "--concurrent --trace"})
    void aClosedPipeEndsARunQuietlyAndLeavesNoResults(String flags) throws IOException {
        Path endless = Files.writeString(folder.resolve("endless.yaml"), ENDLESS);
        Stream<Object> words = Stream.of("run", endless, "--junit", folder.resolve("out.xml"));

        assertThat(run(
                        failing("Broken pipe"),
                        Stream.concat(words, Stream.of(flags.split(" "))).toArray()))
                .isEqualTo(141);
        assertThat(err.size()).isZero();
        assertThat(folder.toFile().list()).containsExactly("endless.yaml");
    }

    @ParameterizedTest
    @ValueSource(strings = {"run", "explore --runs=2"})
    void itKeepsTheNextScenarioFromStarting(String command) {
        Object[] words = Stream.concat(Stream.of(command.split(" ")), Stream.of(HELLO, HELLO))
                .toArray();

        assertThat(run(failing("Broken pipe"), words)).isEqualTo(141);
    }

    @Test
    void itEndsAnInspection() throws IOException {
        Path capture = folder.resolve("long.pcapng");
        Path scenario = Files.writeString(folder.resolve("long.yaml"), ENDLESS.replace("100000000", "2000"));
        Invocation.of("run", scenario, "--pcap", capture);

        assertThat(run(failing("Broken pipe"), "inspect", capture, "--hex")).isEqualTo(141);
        assertThat(err.size()).isZero();
    }

    @Test
    void workThatWasFinishedKeepsItsStatusAndItsFiles() {
        assertThat(run(failing("Broken pipe"), "run", HELLO, "--junit", folder.resolve("out.xml")))
                .isZero();
        assertThat(folder.resolve("out.xml")).exists();
    }

    @ParameterizedTest
    @ValueSource(strings = {"--json", "--junit=-", "--transport=iwarp,roce"})
    void aFullDiskIsAnError(String flag) {
        assertThat(run(failing("No space left on device"), "run", HELLO, flag)).isEqualTo(2);
        assertThat(err.toString(UTF_8)).containsOnlyOnce("No space left on device");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void realDescriptorsAreAddedToAndOneForReadingIsRefused() throws Exception {
        String script = """
                cd "$1"; scenario=$2; shift 2
                for name in out err three; do echo earlier >$name; done
                "$@" run "$scenario" --junit /dev/stdout --metrics /dev/stderr --report /dev/fd/3 >>out 2>>err 3>>three
                "$@" run "$scenario" --junit /dev/fd/3 3<three 2>&1; echo "status $?"
                """;
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String said = Fixtures.output(List.of(
                "bash",
                "-c",
                script,
                "bash",
                folder.toString(),
                HELLO.toString(),
                java,
                "-XX:TieredStopAtLevel=1",
                "-Dlogback.statusListenerClass=ch.qos.logback.core.status.NopStatusListener",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));

        assertThat(said).contains("not open for writing", "status 2");
        assertThat(folder.resolve("out")).content().startsWith("earlier\n<?xml").doesNotContain("PASS");
        assertThat(folder.resolve("err")).content().startsWith("earlier\n").contains("PASS", "qpsim_packets_total");
        assertThat(folder.resolve("three")).content().startsWith("earlier\n<!DOCTYPE html>");
    }

    private int run(OutputStream standardOutput, Object... args) {
        return Main.run(
                new StandardStreams(
                        new WatchedStream(standardOutput),
                        folder.resolve("stdout"),
                        new WatchedStream(err),
                        folder.resolve("stderr")),
                Stream.of(args).map(String::valueOf).toArray(String[]::new));
    }

    private static OutputStream failing(String why) {
        return new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                throw new IOException(why);
            }
        };
    }
}
