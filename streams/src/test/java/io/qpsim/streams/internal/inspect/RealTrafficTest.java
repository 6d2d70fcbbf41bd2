package io.qpsim.streams.internal.inspect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.qpsim.streams.Captures;
import io.qpsim.streams.SharedFolder;
import io.qpsim.streams.internal.inspect.capture.Frame;
import io.qpsim.streams.internal.inspect.story.Sighting;
import io.qpsim.streams.internal.inspect.story.Summary;
import io.qpsim.wire.Finding;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Captures that others made, against tshark's counts and the faults that are known to be in them. */
class RealTrafficTest {
    private static final String MISPLACED_MARKERS = "iwarp_rdma/read_write_long_run_mrkr";
    private static final Map<String, String> RULE_OF_FAULT =
            Map.of("first", "MPA-11", "msn", "DDP-4", "endian", "RDMAP-5");

    @TestFactory
    Stream<DynamicTest> linuxIsSoundAndHasTsharksCounts() throws IOException {
        return SharedFolder.index("captures/linux", "", 21).stream()
                .map(row -> dynamicTest(row.get("file"), () -> {
                    Outcome outcome = Outcome.of("linux/" + row.get("file"));
                    assertThat(outcome.errors()).isEmpty();
                    assertThat(outcome.summary().frames()).isEqualTo(Integer.parseInt(row.get("frames")));
                    assertThat(outcome.summary().packets())
                            .isEqualTo(Long.parseLong(row.get("fpdus")) + Long.parseLong(row.get("bth_packets")));
                }));
    }

    @TestFactory
    Stream<DynamicTest> wiresharksSamplesHaveJustTheirKnownFaults() throws IOException {
        return SharedFolder.index("captures/wireshark", "", 18).stream()
                .filter(row -> !row.get("file").equals(MISPLACED_MARKERS))
                .map(row -> dynamicTest(row.get("file"), () -> {
                    Outcome outcome = Outcome.of("wireshark/" + row.get("file"));
                    assertThat(outcome.errors().stream()
                                    .map(error -> error.rule().id())
                                    .distinct())
                            .containsExactlyInAnyOrderElementsOf(
                                    Stream.of(row.get("rfc_faults").split(" ", -1))
                                            .flatMap(fault -> Stream.ofNullable(RULE_OF_FAULT.get(fault)))
                                            .toList());
                    assertThat(outcome.summary().packets()).isEqualTo(Long.parseLong(row.get("fpdus_or_ib_packets")));
                }));
    }

    @Test
    void misplacedMarkersAreFoundWhereAReceiverFirstGoesWrong() throws IOException {
        Outcome outcome = Outcome.of("wireshark/" + MISPLACED_MARKERS);
        assertThat(outcome.found()).isEqualTo("9 error MPA-11, 13 error MPA-16, 44 error MPA-16");
        assertThat(outcome.unchecked()).contains("after a fault that ends MPA");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rxe-write-loss | 43 note RSP-1, 44 note RSP-4
            rxe-read-loss  | 46 note RSP-5
            rxe-write-bw   | ''
            """)
    void lossAndItsRecoveryAreNotes(String file, String expected) throws IOException {
        assertThat(Outcome.of("linux/" + file + ".pcap").found()).isEqualTo(expected);
    }

    @Test
    void eachNakNamesThePacketThatProvokedIt() throws IOException {
        List<String> naks = Outcome.of("linux/rxe-rnr.pcap").findings().stream()
                .map(Finding::message)
                .filter(message -> message.contains("NAK 0x"))
                .toList();
        assertThat(naks).hasSize(14).allMatch(message -> message.contains("provoked by frame"));
        assertThat(naks.get(0)).contains("no receive", "640us", "provoked by frame 30 ");
        assertThat(naks.get(1)).contains("sent in frame 30", "provoked by frame 31 ");
    }

    @ParameterizedTest
    @CsvSource({
        "linux/siw-rping-v2-crc.pcap, MPA-14",
        "linux/siw-rping-v1-crc.pcap, MPA-14",
        "linux/rxe-rping.pcap, PKT-4",
        "linux/rxe-read-bw.pcap, PKT-4",
        "linux/rxe-write-bw.pcap, PKT-4",
        "wireshark/infiniband.pcap, PKT-4"
    })
    void aFlippedBitInAnyPacketIsItsOnlyError(String file, String rule) throws IOException {
        Outcome sound = Outcome.of(file);
        for (Sighting packet :
                sound.packets().stream().filter(Sighting::isPacket).toList()) {
            List<Frame> frames = Captures.frames(file);
            int number = packet.stamp().frame();
            Frame frame = frames.get(number - 1);
            String hex = packet.bytes().toHex();
            int at = frame.bytes().toHex().indexOf(hex) / 2 + packet.bytes().length() - (rule.equals("PKT-4") ? 1 : 5);
            frames.set(number - 1, Captures.flipped(frame, at));
            Outcome outcome = Outcome.of(frames);
            assertThat(outcome.errors())
                    .map(error -> error.packet() + " " + error.rule())
                    .containsExactly(number + " " + rule);
            assertThat(outcome.summary().packets()).isEqualTo(sound.summary().packets());
        }
    }

    /** What is left of a sound capture is sound, however it was cut. */
    @TestFactory
    Stream<DynamicTest> noPartOfASoundCaptureHasAnError() throws IOException {
        return Stream.concat(
                        SharedFolder.index("captures/linux", "", 21).stream().map(row -> "linux/" + row.get("file")),
                        Stream.of("wireshark/infiniband.pcap"))
                .map(file -> dynamicTest(file, () -> {
                    List<Frame> all = Captures.frames(file);
                    for (int i = 0; i < all.size(); i++) {
                        int snapLength = 30 + 2 * i;
                        List<Frame> lacking = new ArrayList<>(all);
                        lacking.remove(i);
                        assertThat(Outcome.of(all.subList(i, all.size())).errors())
                                .as("from %d", i)
                                .isEmpty();
                        assertThat(Outcome.of(all.subList(0, i)).errors())
                                .as("to %d", i)
                                .isEmpty();
                        assertThat(Outcome.of(lacking).errors())
                                .as("without %d", i)
                                .isEmpty();
                        assertThat(Outcome.of(snapped(all, snapLength)).errors())
                                .as("snapped at %d", snapLength)
                                .isEmpty();
                    }
                }));
    }

    @ParameterizedTest
    @CsvSource({
        "linux/siw-rping-v2-crc.pcap, 22",
        "linux/siw-write-bw.pcap, 47",
        "linux/rxe-write-bw.pcap, 25",
        "wireshark/infiniband.pcap, 43"
    })
    void aSmallSnapLengthCostsOnlyTheCrcs(String file, int packets) throws IOException {
        Outcome outcome = Outcome.of(snapped(Captures.frames(file), 96));
        assertThat(outcome.summary().packets()).isEqualTo(packets);
        assertThat(outcome.unchecked()).contains("CRCs and payloads");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "linux/siw-rping-v2-crc.pcap",
                "linux/siw-rping-v1.pcap",
                "wireshark/iwarp_send_recv/snd_recv_crc_mrkr"
            })
    void fpdusAreFoundWithoutTheStartUp(String file) throws IOException {
        List<Frame> all = Captures.frames(file);
        List<Sighting> fpdus =
                Outcome.of(all).packets().stream().filter(Sighting::isPacket).toList();
        Outcome late = Outcome.of(all.subList(fpdus.get(1).stamp().frame() - 1, all.size()));
        assertThat(late.bytes())
                .isEqualTo(fpdus.stream().skip(1).map(Sighting::bytes).toList());
        assertThat(late.unchecked()).contains("the MPA start-up");
    }

    @Test
    void aFileThatIsCutShortIsReadUpToThere() throws IOException {
        byte[] file = Captures.file("linux/rxe-rping.pcap");
        Summary summary = Outcome.of(
                        Captures.open(Arrays.copyOf(file, file.length - 1)).orElseThrow())
                .summary();
        assertThat(summary.packets()).isEqualTo(40);
        assertThat(summary.damage()).contains("the file is cut short after frame 40");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "linux/siw-rping-p2p-crc.pcap",
                "linux/siw-rping-v2.pcap",
                "linux/rxe-rping.pcap",
                "wireshark/infiniband.pcap",
                "wireshark/iwarp_send_recv/snd_recv_mrkr"
            })
    void seededMutationThrowsNothing(String name) throws IOException {
        byte[] sound = Captures.file(name);
        Random random = new Random(1);
        int errors = 0;
        for (int i = 0; i < Integer.getInteger("qpsim.mutations", 600); i++) {
            byte[] file = sound.clone();
            for (int change = random.nextInt(12); change >= 0; change--) {
                int at = 4 + random.nextInt(file.length - 4);
                file[at] = (byte) (random.nextBoolean() ? file[at] ^ 1 << random.nextInt(8) : random.nextInt(3) - 1);
            }
            errors += Outcome.of(Captures.open(file).orElseThrow()).errors().size();
        }
        assertThat(errors).isPositive();
    }

    private static List<Frame> snapped(List<Frame> frames, int snapLength) {
        return frames.stream().map(frame -> Captures.snapped(frame, snapLength)).toList();
    }
}
