package io.qpsim.streams.internal.codec.iwarp;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.qpsim.config.internal.Condition;
import io.qpsim.streams.Captures;
import io.qpsim.streams.SharedFolder;
import io.qpsim.streams.internal.inspect.capture.Carried;
import io.qpsim.streams.internal.inspect.capture.Frame;
import io.qpsim.streams.internal.inspect.capture.Layers;
import io.qpsim.wire.Bytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Other people's traffic, against the counts of tshark. The captures have their own licences, so they lie outside. */
class RealCapturesTest {
    private static final String MISPLACED_MARKERS = "iwarp_rdma/read_write_long_run_mrkr";
    private static final int SEEDS = 5;

    private record Direction(int source, int destination) {
        Direction reversed() {
            return new Direction(/* source= */ destination, /* destination= */ source);
        }
    }

    /** One direction of a connection, with the bytes that follow its start-up frame. */
    private record Half(MpaFrame startup, MpaMode mode, Bytes fpdus) {}

    @TestFactory
    Stream<DynamicTest> wiresharkSamplesHoldWhatTsharkFinds() throws IOException {
        return SharedFolder.index("captures/wireshark", "iwarp_", 17).stream()
                .filter(row -> !row.get("file").equals(MISPLACED_MARKERS))
                .map(row -> dynamicTest(row.get("file"), () -> {
                    List<Half> halves = halves("wireshark", row.get("file"));
                    MpaMode mode = new MpaMode(
                            row.get("mpa_crc").equals("1"),
                            row.get("mpa_markers").equals("1"));

                    assertThat(halves).extracting(Half::mode).containsExactly(mode, mode);
                    assertThat(halves.get(1).startup.reject())
                            .isEqualTo(row.get("mpa_reject").equals("1"));
                    assertThat(segments(halves)).hasSize(Integer.parseInt(row.get("fpdus_or_ib_packets")));
                }));
    }

    @TestFactory
    Stream<DynamicTest> linuxSiwCapturesHoldWhatTsharkFinds() throws IOException {
        return SharedFolder.index("captures/linux", "siw-", 9).stream()
                .map(row -> dynamicTest(row.get("file"), () -> {
                    List<Half> halves = halves("linux", row.get("file"));
                    List<DdpSegment> segments = segments(halves);

                    assertThat(halves)
                            .isNotEmpty()
                            .allMatch(half -> half.mode.crc() == row.get("file").contains("crc"));
                    assertThat(segments).hasSize(Integer.parseInt(row.get("fpdus")));
                    assertThat(countByOpcode(segments)).isEqualTo(row.get("count_by_hex_opcode"));
                }));
    }

    /** This sender leaves the CRC fields out of its count, so its second marker is at 516 or later. */
    @Test
    void misplacedMarkersAreRefusedAtTheFpduThatCrosses512() throws IOException {
        assertThat(halves("wireshark", MISPLACED_MARKERS)).hasSize(2).allSatisfy(half -> {
            List<Object> found = Pieces.deframe(half.mode, half.fpdus, 1);
            List<Object> before = Pieces.deframe(half.mode, half.fpdus.slice(0, 512), 1);

            assertThat(found)
                    .hasSameSizeAs(before)
                    .last()
                    .extracting("condition")
                    .isEqualTo(Condition.BAD_MARKER);
        });
    }

    /** Deframes each half in several ways, and frames it again to see that we would have sent the same. */
    private static List<DdpSegment> segments(List<Half> halves) {
        List<DdpSegment> segments = new ArrayList<>();
        for (Half half : halves) {
            List<Object> found = Pieces.deframe(half.mode, half.fpdus, 0);
            assertThat(found).allMatch(DdpSegment.class::isInstance);
            for (int seed = 1; seed < SEEDS; seed++) {
                assertThat(Pieces.deframe(half.mode, half.fpdus, seed)).isEqualTo(found);
            }
            Framer framer = new Framer(half.mode);
            Bytes again = Bytes.EMPTY;
            for (Object segment : found) {
                segments.add((DdpSegment) segment);
                again = again.concat(
                        framer.frame(((DdpSegment) segment).bytes()).bytes());
            }
            // Some captures of siw, all without CRC and markers, have pad bytes that are not zero.
            if (half.mode.crc() || half.mode.markers()) {
                assertThat(again).isEqualTo(half.fpdus);
            }
        }
        return segments;
    }

    private static String countByOpcode(List<DdpSegment> segments) {
        Map<Integer, Long> counts =
                segments.stream().collect(groupingBy(segment -> segment.opcode().number(), TreeMap::new, counting()));
        return counts.isEmpty()
                ? "-"
                : counts.entrySet().stream()
                        .map(count -> "%02x:%d".formatted(count.getKey(), count.getValue()))
                        .collect(joining(" "));
    }

    private static List<Half> halves(String folder, String file) throws IOException {
        Map<Direction, Bytes> streams = tcpStreams(folder + "/" + file);
        List<Half> halves = new ArrayList<>();
        streams.forEach((direction, bytes) -> {
            Bytes back = streams.get(direction.reversed());
            if (MpaFrame.decode(bytes, false, 2, 512) instanceof MpaFrame.Whole request) {
                MpaFrame.Whole reply = (MpaFrame.Whole) MpaFrame.decode(back, true, 2, 512);
                halves.add(half(bytes, request, reply));
                halves.add(half(back, reply, request));
            }
        });
        return halves;
    }

    private static Half half(Bytes stream, MpaFrame.Whole ours, MpaFrame.Whole theirs) {
        assertThat(ours.frame().encode()).isEqualTo(stream.slice(0, ours.size()));
        return new Half(ours.frame(), MpaMode.agreed(ours.frame(), theirs.frame()), stream.from(ours.size()));
    }

    /** In these captures the ports tell the directions apart, and no segment is lost or late. */
    private static Map<Direction, Bytes> tcpStreams(String file) throws IOException {
        Map<Direction, Bytes> streams = new LinkedHashMap<>();
        for (Frame frame : Captures.frames(file)) {
            if (Layers.of(frame) instanceof Carried.Tcp tcp) {
                streams.merge(new Direction(tcp.sourcePort(), tcp.destinationPort()), tcp.payload(), Bytes::concat);
            }
        }
        return streams;
    }
}
