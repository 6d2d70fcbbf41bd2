package io.qpsim.scenarios.internal.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qpsim.scenarios.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No output replaces a file that qpsim would take as input. */
class InputGuardTest {
    private static final Path HELLO = Fixtures.example("hello");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"run, --junit", "run, --pcap", "run, --metrics", "run, --report", "explore, --report"})
    void aFlagThatSwallowsTheFirstOfAGlobIsRefused(String command, String flag) throws IOException {
        Path first = Files.copy(HELLO, folder.resolve("a.yaml"));

        for (Invocation refused : List.of(
                Invocation.of(command, flag, first, HELLO), Invocation.of(command, flag, first, HELLO, HELLO))) {
            assertThat(refused.status()).isEqualTo(2);
            assertThat(refused.err()).contains(first + ": " + flag + " would replace", "a scenario");
            assertThat(refused.out()).isEmpty();
        }
        assertThat(first).hasSameBinaryContentAs(HELLO);
        assertThat(folder.toFile().list()).hasSize(1);
    }

    @Test
    void aReportDoesNotReplaceTheFirstOfSeveralCaptures() throws IOException {
        Path first = folder.resolve("first");
        Invocation.of("run", HELLO, "--pcap", first);
        Path second = Files.copy(first, folder.resolve("second"));

        assertThat(Invocation.of("inspect", "--report", first, second).err()).contains("looks like a capture");
        assertThat(first).hasSameBinaryContentAs(second);
    }

    @Test
    void everyBundledInputIsKnownWithoutItsEnding() throws IOException {
        List<Path> inputs;
        try (Stream<Path> scenarios = Files.walk(Fixtures.ROOT.resolve("scenarios"));
                Stream<Path> configs = Files.walk(Fixtures.ROOT.resolve("config/src"))) {
            inputs = Stream.concat(scenarios, configs)
                    .filter(file -> file.toString().matches("(?!.*/(target|explain)/).*\\.(yaml|conf|pkt)"))
                    .toList();
        }
        assertThat(inputs).hasSizeGreaterThan(100);
        for (Path input : inputs) {
            assertKept(Files.readAllBytes(input), "results.xml");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\uFEFF# mine\r\n\r\nqpsim: 1",
                "---\nhosts: [unfinished",
                "{\"qpsim\": 1}",
                "'name' : x",
                "// mine\nlatency = 7us",
                "qpsim\n{ }",
                "include \"more.conf\"",
                "# mine\nBypass8\n.",
                "f0 02 00 02 .Y"
            })
    void soIsAnyOtherTextThatBeginsLikeOne(String text) throws IOException {
        assertKept(text.getBytes(UTF_8), "out");
        assertKept(text.replace("\uFEFF", "").getBytes(UTF_16), "out");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "d4c3b2a10200",
                "a1b23c4d0002",
                "4d3cb2a10200",
                "0a0d0d0a1c000000",
                "1f8b0800",
                "fd377a585a00",
                "28b52ffd",
                "425a6839",
                "04224d18",
                "504b0304",
                "736e6f6f7000"
            })
    void aCaptureThatQpsimDidNotWriteIsKeptEvenFromPcap(String beginning) throws IOException {
        assertKept(HexFormat.of().parseHex(beginning), "out.pcapng");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.yaml", "A.YML", "site.conf", "send.Pkt"})
    void anEndingIsEnoughEvenThroughALink(String name) throws IOException {
        assertKept(new byte[0], name);
        Path link = Files.createSymbolicLink(folder.resolve("out.xml"), Path.of(name));
        assertThat(Invocation.of("run", HELLO, "--junit", link).err()).contains("would replace");
    }

    @ParameterizedTest
    @EnumSource(
            names = {"SCENARIO", "REPLAY"},
            mode = EnumSource.Mode.EXCLUDE)
    void anEmptyFileAnEarlierOutputAndAnyOtherTextAreReplaced(OutputKind kind) throws IOException {
        Path output = folder.resolve("out");
        Invocation.of("run", HELLO, kind.flag(), output);
        byte[] first = Files.readAllBytes(output);
        assertThat(kind.matches(new String(first, ISO_8859_1))).isTrue();

        for (byte[] earlier : List.of(first, new byte[0], "an earlier one".getBytes(UTF_8))) {
            Files.write(output, earlier);
            assertThat(Invocation.of("run", HELLO, kind.flag(), output).status())
                    .isZero();
            assertThat(output).hasBinaryContent(first);
        }
    }

    @Test
    void theCaptureOfOneOfSeveralRunsIsCheckedToo() throws IOException {
        Path taken = Files.copy(HELLO, folder.resolve("out-hello-iwarp-2"));

        assertThat(Invocation.of("run", HELLO, HELLO, "--pcap", folder.resolve("out"))
                        .err())
                .contains(taken + ": --pcap would replace");
    }

    @Test
    void twoNamesOfOneNewFileAreNotTwoOutputs() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("here/out"));
        Files.createSymbolicLink(folder.resolve("here"), Path.of("."));

        assertThat(Invocation.of("run", HELLO, "--junit", link, "--report", folder.resolve("out"))
                        .err())
                .contains("another output");
        assertThat(Invocation.of("run", HELLO, "--junit", link).status()).isZero();
        assertThat(link).isSymbolicLink();
        assertThat(folder.resolve("out")).content().contains("<testsuite");
    }

    private void assertKept(byte[] contents, String name) throws IOException {
        Path file = Files.write(folder.resolve(name), contents);
        for (OutputKind kind : EnumSet.complementOf(EnumSet.of(OutputKind.SCENARIO))) {
            assertThatThrownBy(() -> InputGuard.check(kind, file), "%s over %.300s", kind, new String(contents, UTF_8))
                    .hasMessageContaining("would replace");
        }
    }
}
