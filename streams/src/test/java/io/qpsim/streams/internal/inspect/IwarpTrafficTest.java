package io.qpsim.streams.internal.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.streams.Captures;
import io.qpsim.streams.SharedFolder;
import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.codec.iwarp.MpaMode;
import io.qpsim.streams.internal.codec.iwarp.Opcode;
import io.qpsim.streams.internal.codec.tcp.TcpSegment;
import io.qpsim.streams.internal.inspect.capture.Frame;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Finding;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Made-up connections, for what no real capture shows. */
class IwarpTrafficTest {
    private static final MpaMode CRC = new MpaMode(true, false);
    private static final Map<String, String> PARTS = Map.of(
            "send", "4143 00000000 00000000",
            "part", "0143 00000000 00000000",
            "read", "4141 00000000 00000001",
            "from", "00000000 00000007 0000000000001000 00000004 00000009 0000000000002000",
            "atomic", "414a 00000000 00000001 00000001 00000000",
            "operands", "00".repeat(32),
            "terminate", "4147 00000000 00000002 00000001 00000000");

    /** Each ULPDU is in hex and {@link #PARTS}, and {@code <} is the responder's. The first is frame 5. */
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a Read and its Response  | read 00000001 from, <c142 00000007 0000000000001000 61626364 | ''
            the responder first      | <send 00000001 00000000                                      | 5 error MPA-11
            an MSN skipped           | send 00000002 00000000, send 00000003 00000000               | 5 error DDP-4
            no last segment          | part 00000001 00000000 61, send 00000002 00000000            | 6 error DDP-2
            a hole                   | send 00000001 00000004 61                                    | 5 error DDP-5
            segments out of order    | part 00000001 00000001 61, part 00000001 00000000 61, send 00000001 00000002 | 5 note DDP-5, 6 note DDP-5, 7 note DDP-5
            another DDP version      | 4243 00000000 00000000 00000001 00000000                     | 5 error DDP-1
            reserved bits            | 4543 00000000 00000000 00000001 00000000                     | 5 note DDP-1
            an unused STag           | 4143 00000001 00000000 00000001 00000000                     | 5 note RDMAP-2
            too short                | 4143                                                         | 5 error MPA-12
            a Write that jumps       | 8140 00000001 0000000000000000 61, c140 00000001 0000000000000005 61 | 6 note DDP-5
            a Write that wraps       | c140 00000001 ffffffffffffffff 6162                          | 5 error DDP-16
            Reads over the IRD       | read 00000001 from, read 00000002 from, read 00000003 from   | 7 error RDMAP-9
            a short Read Request     | read 00000001 00000000 00                                    | 5 error RDMAP-3
            a short Response         | read 00000001 from, <c142 00000007 0000000000001000 61       | 6 error RDMAP-5
            a Response to nothing    | c142 00000007 0000000000001000 61                            | 5 error RDMAP-5
            a misaligned atomic      | atomic 00000000 00000005 00000009 0000000000000004 operands  | 5 error EXT-3
            another atomic's answer  | atomic 00000000 00000005 00000009 0000000000000008 operands, <414b 00000000 00000003 00000001 00000000 00000006 0000000000000000 | 6 error EXT-5
            short Immediate Data     | 4148 00000000 00000000 00000001 00000000 61                  | 5 error EXT-8
            more after a Terminate   | terminate 00000000, send 00000001 00000000                   | 5 note DDP-19, 6 error DDP-17
            Chelsio's CRC error      | send 00000001 00000000, <terminate 23020000                  | 6 note MPA-23, 6 note RDMAP-1
            """)
    void eachBreachIsFoundAtItsFrame(String name, String ulpdus, String expected) throws IOException {
        Conversation talk = Conversation.started(CRC, 1);
        for (String ulpdu : ulpdus.split(", ", -1)) {
            String hex = Stream.of(ulpdu.replace("<", "").split(" ", -1))
                    .map(word -> PARTS.getOrDefault(word, word))
                    .collect(Collectors.joining());
            talk.fpdu(ulpdu.startsWith("<") ? 1 : 0, Bytes.hex(hex));
        }
        assertThat(Outcome.of(talk.frames).found()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            MPA ID Req Frame | 00030000         | MPA ID Rep Frame | 00010000         | 3 error MPA-3
            MPA ID Req Fxame | 00010000         | MPA ID Rep Frame | 00010000         | 3 error MPA-2
            MPA ID Req Frame | 00010000         | MPA ID Req Frame | 00010000         | 4 error MPA-2
            MPA ID Req Frame | 00010000         | HTTP/1.1 400 Bad | 00000000         | 4 error MPA-2
            MPA ID Req Frame | 00010201         | MPA ID Rep Frame | 00010000         | 3 error MPA-4
            MPA ID Req Frame | 1002000480018001 | MPA ID Rep Frame | 1002000400010001 | 4 error MPA2-10
            MPA ID Req Frame | 1002000400010001 | MPA ID Rep Frame | 1002000400010002 | 4 note MPA2-5
            """)
    void aBadStartUpIsFound(String requestKey, String request, String replyKey, String reply, String expected)
            throws IOException {
        Conversation talk = new Conversation(CRC, 1);
        talk.send(0, Bytes.utf8(requestKey).concat(Bytes.hex(request)));
        talk.send(1, Bytes.utf8(replyKey).concat(Bytes.hex(reply)));
        assertThat(Outcome.of(talk.frames).found()).isEqualTo(expected);
    }

    @Test
    void aCloseInsideAnFpduIsAnErrorButTheEndOfTheCaptureIsNot() throws IOException {
        Conversation talk = Conversation.started(CRC, 1);
        talk.send(0, talk.framed(0, send(1, new Random(1), 100)).slice(0, 50));
        assertThat(Outcome.of(talk.frames).found()).isEmpty();
        assertThat(Outcome.of(talk.frames).unchecked()).contains("lacks its end, count=50");
        talk.segment(0, TcpSegment.FIN | TcpSegment.ACK, Bytes.EMPTY);
        assertThat(Outcome.of(talk.frames).found()).isEqualTo("6 error MPA-23");
    }

    @Test
    void aSegmentThatTcpDropsForItsChecksumGivesWayToItsCopy() throws IOException {
        Conversation talk = Conversation.started(CRC, 1);
        talk.fpdu(0, send(1, new Random(1), 100));
        talk.frames.add(4, Captures.flipped(talk.frames.get(4), 100));
        assertThat(Outcome.of(talk.frames).found()).isEqualTo("5 note MPA-22");
    }

    @Test
    void theSamePortsMayCarryAnotherConnection() throws IOException {
        List<Frame> frames = new ArrayList<>(Captures.frames("linux/siw-rping-v1.pcap"));
        for (Frame frame : List.copyOf(frames)) {
            // Other sequence and acknowledgement numbers.
            frames.add(Captures.flipped(Captures.flipped(frame, 38), 42));
        }
        assertThat(Outcome.of(frames).stories()).hasSize(2);
        assertThat(Outcome.of(frames).summary().packets()).isEqualTo(42);
    }

    /** Linux's own answers to faults, as they were recorded. */
    @Test
    void eachTerminateOfSiwIsReadAsItWasMeantAndTracedToItsCause() throws IOException {
        List<String> rows = Files.readAllLines(SharedFolder.path("linux-peer/siw-terminates.tsv"));
        List<String> causes = new ArrayList<>();
        for (String row : rows.subList(1, rows.size())) {
            Conversation talk = Conversation.started(CRC, 1);
            talk.send(0, Bytes.hex(row.split("\t", -1)[1]));
            talk.send(1, Bytes.hex(row.split("\t", -1)[2]));
            Finding terminate = Outcome.of(talk.frames).findings().stream()
                    .filter(finding -> finding.message().startsWith("Terminate "))
                    .findFirst()
                    .orElseThrow();
            assertThat(terminate.severity()).isEqualTo(Finding.Severity.NOTE);
            assertThat(terminate.message()).as(row).contains("frame 5 (");
            causes.add(terminate.message().split(" ", -1)[1]);
        }
        assertThat(String.join(" ", causes))
                .isEqualTo("1/1/00 1/1/01 0/1/00 0/1/01 2/0/02 1/2/02 1/2/02 1/2/06 1/1/04 0/2/05 1/2/03 1/2/01 1/2/04"
                        + " 0/2/06 0/2/06 0/2/06 0/2/09");
    }

    @ParameterizedTest
    @CsvSource({"true, true", "true, false", "false, true", "false, false"})
    void anySegmentationOrderAndRepetitionGivesTheSameFpdus(boolean crc, boolean markers) throws IOException {
        for (int seed = 0; seed < 20; seed++) {
            Random random = new Random(seed);
            List<Frame> frames = unaligned(new MpaMode(crc, markers), random);
            Outcome inOrder = Outcome.of(frames);
            for (int i = 0; i < 30; i++) {
                int from = 2 + random.nextInt(frames.size() - 2);
                Frame moved = random.nextBoolean() ? frames.get(from) : frames.remove(from);
                frames.add(Math.min(frames.size(), from + random.nextInt(9)), moved);
            }
            Outcome shuffled = Outcome.of(frames);
            assertThat(inOrder.summary().packets()).isEqualTo(60);
            assertThat(shuffled.bytes()).isEqualTo(inOrder.bytes());
            assertThat(shuffled.found() + shuffled.unchecked()).isEqualTo("[]");
        }
    }

    @ParameterizedTest
    @CsvSource({"true, true", "true, false", "false, true", "false, false"})
    void fpdusThatStraddleSegmentsAreFoundAgainAfterAGap(boolean crc, boolean markers) throws IOException {
        for (int seed = 0; seed < Integer.getInteger("qpsim.mutations", 600) / 15; seed++) {
            Random random = new Random(seed);
            List<Frame> frames = unaligned(new MpaMode(crc, markers), random);
            Outcome late = Outcome.of(frames.subList(4 + random.nextInt(8), frames.size()));
            frames.remove(4 + random.nextInt(frames.size() - 8));
            Outcome lacking = Outcome.of(frames);
            assertThat(late.errors()).as("seed %d", seed).isEmpty();
            assertThat(lacking.errors()).as("seed %d", seed).isEmpty();
            assertThat(lacking.summary().packets()).as("seed %d", seed).isBetween(45L, 60L);
            assertThat(lacking.unchecked()).contains("in no frame");
            if (!markers) {
                assertThat(late.summary().packets()).as("seed %d", seed).isBetween(30L, 60L);
            }
        }
    }

    @Test
    void aStoryIsBoundedButEveryFindingGoesOn() throws IOException {
        Conversation talk = Conversation.started(CRC, 1);
        for (int i = 1; i <= 300; i++) {
            talk.fpdu(0, send(2 * i, new Random(i), 1));
        }
        Outcome outcome = Outcome.of(talk.frames);
        assertThat(outcome.errors()).hasSize(300);
        assertThat(outcome.stories().get(0).leftOut()).isEqualTo(Map.of("errors of DDP-4", 200L));
    }

    @Test
    void theIdlestOfTooManyConnectionsAreToldEarly() throws IOException {
        List<Frame> frames = new ArrayList<>();
        for (int port = 0; port < 2000; port++) {
            Conversation talk = Conversation.started(CRC, port);
            // It promises a long FPDU, for which room is made.
            talk.send(0, Bytes.hex("f000"));
            frames.addAll(talk.frames);
        }
        Outcome outcome = Outcome.of(frames);
        assertThat(outcome.stories()).hasSize(2000);
        assertThat(outcome.stories().get(0).unchecked().toString()).contains("forgotten");
        assertThat(outcome.stories().get(1999).unchecked().toString()).doesNotContain("forgotten");
    }

    /** Three rounds of ten Sends each way, cut into segments at random. */
    private static List<Frame> unaligned(MpaMode mode, Random random) {
        Conversation talk = Conversation.started(mode, 1);
        for (int turn = 0; turn < 6; turn++) {
            Bytes stream = Bytes.EMPTY;
            for (int i = 1; i <= 10; i++) {
                stream = stream.concat(talk.framed(turn % 2, send(turn / 2 * 10 + i, random, random.nextInt(1500))));
            }
            while (!stream.isEmpty()) {
                int length = Math.min(stream.length(), 1 + random.nextInt(random.nextInt(8) == 0 ? 4 : 1400));
                talk.send(turn % 2, stream.slice(0, length));
                stream = stream.from(length);
            }
        }
        return talk.frames;
    }

    private static Bytes send(int msn, Random random, int length) {
        byte[] payload = new byte[length];
        random.nextBytes(payload);
        return DdpSegment.finish(
                DdpSegment.untagged(Opcode.SEND, true, 0, msn, 0, length).put(payload));
    }
}
