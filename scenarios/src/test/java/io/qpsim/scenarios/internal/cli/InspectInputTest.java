package io.qpsim.scenarios.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.qpsim.scenarios.Fixtures;
import io.qpsim.wire.Bytes;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code inspect} makes of files that it can check only in part, or not at all. */
class InspectInputTest {
    private static final String PCAP = "a1b2c3d4 00020004 00000000 00000000 00040000 ";
    private static final String ARP = "ffffffffffff 020000000001 0806 0001";
    private static final String ROCE =
            "020000000001 020000000002 86dd 60212345001c1140 20010db8000000000000000000000001"
                    + " 20010db8000000000000000000000002 c00012b7001c1234 1140ffff0000012800fed276 1f000000 301f5180";
    private static final String SYN =
            "020000000001 020000000002 0800 45000028 00000000 40060000 0a000001 0a000002 04000050 00000001 00000000 50020000 00000000";

    @TempDir
    Path folder;

    @Test
    void aFileInWhichNothingWasCheckedSaysWhatItHeld() throws IOException {
        assertNothingChecked(pcap(1), "the capture is empty");
        assertNothingChecked(pcap(1, ARP, ARP, SYN), "ARP (2 frames); plain TCP (1 frame)");
        assertNothingChecked(pcap(105, ROCE), "link type 105, which is not read (1 frame)");
        assertNothingChecked(pcap(1, ROCE.substring(0, ROCE.indexOf("0000012800"))), "headers are cut off");
        assertNothingChecked(Bytes.utf8("# no packet yet\n"), "with no packet");
    }

    @Test
    void whatIsPassedOverIsCountedBesideAPass() throws IOException {
        Path file = write(pcap(1, ARP, ROCE, SYN, ARP.replace("0806", "88e5")));
        Invocation text = Invocation.of("inspect", file);
        JsonNode json = Invocation.of("inspect", "--json", file).json();

        assertThat(text.out())
                .contains("ARP (1 frame)", "MACsec", "0 errors, 0 notes; 3 frames passed over; 3 parts not checked");
        assertThat(text.status()).isZero();
        assertThat(json.get("frames_passed_over").intValue()).isEqualTo(3);
        assertThat(json.get("passed_over").get(0)).hasToString("{\"what\":\"ARP\",\"count\":1}");
        assertThat(json.get("verdict").textValue()).isEqualTo("passed");
        assertThat(Invocation.of("inspect", "--hex", file).err()).contains("3 frames passed over");
        assertThat(Invocation.of("inspect", "--strict", file).status()).isEqualTo(2);
    }

    @Test
    void framesBehindDamageDoNotPass() throws IOException {
        Invocation inspect = Invocation.of("inspect", write(pcap(1, ROCE).concat(Bytes.hex("ff".repeat(64)))));
        assertThat(inspect.err()).contains("only a part was checked", "after frame 1");
        assertThat(inspect.status()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            LRH/BTH/DETH/./Bypass8/.Y     | Omni-Path packets, which are not decoded (1 packet)
            LRH/BTH/DETH/././LRH/# c/BTH  | ignored after a '.' or a bare LRH (2 lines)
            LRH/BTH/DETH/. LRH(VL=15) BTH | ignored after a '.' or a bare LRH (1 line)
            """)
    void whatAScriptLeavesUncheckedIsCountedBesideAPass(String script, String what) throws IOException {
        Path file = write(Bytes.utf8(script.replace('/', '\n')));
        assertThat(Invocation.of("inspect", file).out()).contains(what, "; 1 part not checked");
        assertThat(Invocation.of("inspect", "--json", file)
                        .json()
                        .get("unchecked")
                        .toString())
                .contains(what);
        assertThat(Invocation.of("inspect", file).status()).isZero();
        assertThat(Invocation.of("inspect", "--strict", file).status()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            fd377a585a000004e6d6 | xz        | xz -dc
            28b52ffd2400         | zstd      | zstd -dc
            425a6839314159       | bzip2     | bzip2 -dc
            04224d186440a7       | lz4       | lz4 -dc
            504b03041400         | zip       | unzip
            736e6f6f7000000000   | snoop     | editcap
            474d425500020100     | NetMon    | editcap
            0000000080a1b26a 15040018 00000008 0002000200030001 | ERF | editcap
            3078303030303a203032203030203030203030 | hex dump | text2pcap
            fffe4c0052004800     | not UTF-8 | save the file
            89504e470d0a1a0a     | binary    | editcap
            """)
    void anotherFormatIsNamedWithItsRemedy(String hex, String format, String remedy) throws IOException {
        Path file = write(Bytes.hex(hex));
        Invocation inspect = Invocation.of("inspect", file);
        assertThat(inspect.err().replace(file.toString(), ""))
                .contains(format, remedy)
                .hasLineCount(1);
        assertThat(inspect.status()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-", "/dev/stdin"})
    @ResourceLock("java.lang.System.in")
    void standardInputTakesCapturesAndScriptsGzippedOrNot(String name) throws IOException {
        for (Bytes file : List.of(pcap(1, ROCE), Bytes.utf8("LRH\nBTH\nDETH\n.\n"))) {
            // As in a slow pipe, nothing is available where the first member ends.
            InputStream members = new SequenceInputStream(gzip(file.slice(0, 9)), gzip(file.from(9)));
            for (InputStream in : List.of(new ByteArrayInputStream(file.toArray()), members)) {
                InputStream original = System.in;
                System.setIn(in);
                try {
                    assertThat(Invocation.of("inspect", name).out()).contains(name + ": ", "1 packet, 0 errors");
                } finally {
                    System.setIn(original);
                }
            }
        }
    }

    @Test
    void theHexOfAnInfinibandCaptureIsAScriptOfItsPackets() throws IOException {
        String hex = hexOf("ib");
        assertThat(hex.lines()).hasSizeGreaterThan(5);
        assertThat(Invocation.of("inspect", "--hex", write(Bytes.utf8(hex))).out())
                .isEqualTo(hex);
        Invocation run = play(hex);
        assertThat(run.json().get("packets").intValue()).as(run.out()).isGreaterThanOrEqualTo((int)
                hex.lines().count());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            roce  | put a line 'LRH' before each
            iwarp | an iWARP FPDU
            """)
    void theHexOfOtherTransportsIsRefusedByPlay(String transport, String remedy) throws IOException {
        String hex = hexOf(transport);
        for (String script : List.of(
                hex,
                hex + ".\n",
                hex.replace("\n", "\n.\n"),
                hex.lines().findFirst().orElseThrow())) {
            Invocation run = play(script);
            assertThat(run.err() + run.out()).contains(remedy);
            assertThat(run.status()).isEqualTo(2);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            '# nothing'                             | holds no packet
            LRH/BTH/././LRH/BTH                     | would not be sent
            0002000200030001/0002000200990001       | one packet or several
            0002000200030001/0002000200030001/.     | one packet or several
            """)
    void playRefusesAScriptThatItWouldNotSendAsWritten(String script, String problem) throws IOException {
        Invocation run = play(script.replace('/', '\n'));
        assertThat(run.err() + run.out()).contains(problem);
        assertThat(run.status()).isEqualTo(2);
    }

    private void assertNothingChecked(Bytes bytes, String held) throws IOException {
        Path file = write(bytes);
        for (String flag : List.of("--", "--hex", "--json", "--report=" + folder.resolve("page.html"))) {
            Invocation inspect = Invocation.of("inspect", flag, file);
            assertThat(inspect.err()).contains("nothing was checked", held);
            assertThat(inspect.status()).isEqualTo(2);
        }
        assertThat(Invocation.of("inspect", "--json", file)
                        .json()
                        .get("verdict")
                        .textValue())
                .isEqualTo("nothing_checked");
    }

    private String hexOf(String transport) {
        Path capture = folder.resolve("run.pcapng");
        Invocation.of("run", Fixtures.example("bad-write"), "--transport", transport, "--pcap", capture);
        return Invocation.of("inspect", "--hex", capture).out();
    }

    private Invocation play(String script) throws IOException {
        Files.write(folder.resolve("played.pkt"), script.getBytes(UTF_8));
        return Invocation.of("run", "--json", "--transport", "ib", Files.writeString(folder.resolve("play.yaml"), """
                qpsim: 1
                hosts:
                  server:
                    steps:
                      - sleep: 1ms
                  player:
                    raw: true
                    steps:
                      - play: {script: played.pkt, to: server}
                """));
    }

    private Path write(Bytes bytes) throws IOException {
        return Files.write(folder.resolve("file"), bytes.toArray());
    }

    private static Bytes pcap(int linkType, String... frames) {
        Bytes file = Bytes.hex(PCAP + "%08x".formatted(linkType));
        for (String hex : frames) {
            Bytes frame = Bytes.hex(hex);
            file = file.concat(Bytes.hex("%016x %08x %08x".formatted(0, frame.length(), frame.length())))
                    .concat(frame);
        }
        return file;
    }

    private static InputStream gzip(Bytes bytes) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(out)) {
            gzip.write(bytes.toArray());
        }
        return new ByteArrayInputStream(out.toByteArray());
    }
}
