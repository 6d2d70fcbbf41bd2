package io.qpsim.scenarios.internal.run;

import static io.qpsim.scenarios.internal.run.Events.packetOf;
import static java.util.stream.Collectors.groupingBy;

import io.qpsim.trace.Event;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.WireEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/** Reads the TCP streams of a run for what packets have no field: MPA's markers, pad and CRC, and reserved bits. */
final class Framing {
    private static final int ETHERNET_HEADER = 14;
    private static final int STARTUP_FLAGS = 16;
    private static final int STARTUP_LENGTH = 18;
    private static final int STARTUP_HEADER = 20;
    private static final int WANTS_MARKERS = 0x80;
    private static final int MARKER_INTERVAL = 512;

    /** @param at how many bytes of its FPDU, markers aside, come before it */
    record Marker(int at, long value) {}

    /**
     * @param bytes from the length field to the CRC, without markers
     * @param isCut whether it came in more than one TCP segment
     */
    record Fpdu(boolean isFirst, Bytes bytes, List<Marker> markers, boolean hasRightCrc, boolean isCut) {
        /** Whether a byte of the DDP header has any of these bits. */
        boolean sets(int headerByte, int bits) {
            return (bytes.u8(2 + headerByte) & bits) != 0;
        }

        boolean hasDirtyPad() {
            return !bytes.slice(2 + bytes.u16(0), crcAt() - 2 - bytes.u16(0))
                    .toHex()
                    .matches("0*");
        }

        boolean hasMarker(Predicate<Marker> test) {
            return markers.stream().anyMatch(test);
        }

        int crcAt() {
            return bytes.length() - 4;
        }
    }

    /** What one end of a connection sent, and where its segments end. */
    private record Half(Event first, Bytes bytes, List<Integer> cuts) {
        int startupFlags() {
            return bytes.u8(STARTUP_FLAGS);
        }

        boolean answers(Half other) {
            return packetOf(first).connection().equals(packetOf(other.first).connection())
                    && packetOf(first).from().equals(packetOf(other.first).to());
        }
    }

    private Framing() {}

    static Witness inboundStartupFlags(IntPredicate test) {
        return run -> halves(run).stream()
                .anyMatch(half -> run.isAdapter(packetOf(half.first).to()) && test.test(half.startupFlags()));
    }

    static Witness inboundFpdu(Predicate<Fpdu> test) {
        return run ->
                fpdus(run, half -> run.isAdapter(packetOf(half.first).to())).anyMatch(test);
    }

    static Witness sentFpdu(Predicate<Fpdu> test) {
        return run ->
                fpdus(run, half -> run.isAdapter(packetOf(half.first).from())).anyMatch(test);
    }

    private static Stream<Fpdu> fpdus(Transcript run, Predicate<Half> wanted) {
        List<Half> halves = halves(run);
        return halves.stream()
                .filter(wanted)
                .flatMap(half -> halves.stream()
                        .filter(half::answers)
                        .flatMap(peer -> fpdus(half, (peer.startupFlags() & WANTS_MARKERS) != 0).stream()));
    }

    /** RFC 5044, 4.1 to 4.4. An FPDU that never ends is left out. */
    private static List<Fpdu> fpdus(Half half, boolean marked) {
        List<Fpdu> fpdus = new ArrayList<>();
        int origin = STARTUP_HEADER + half.bytes.u16(STARTUP_LENGTH);
        int start = origin;
        Bytes words = Bytes.EMPTY;
        List<Marker> markers = new ArrayList<>();
        for (int at = origin; at + 4 <= half.bytes.length(); at += 4) {
            if (marked && (at - origin) % MARKER_INTERVAL == 0) {
                markers.add(new Marker(words.length(), half.bytes.u32(at)));
                continue;
            }
            words = words.concat(half.bytes.slice(at, 4));
            if (words.length() >= 2 + words.u16(0) + 4) {
                fpdus.add(new Fpdu(
                        start == origin,
                        words,
                        List.copyOf(markers),
                        crcOf(half.bytes.slice(start, at - start)) == half.bytes.i32(at),
                        isCut(half, start, at + 4)));
                start = at + 4;
                words = Bytes.EMPTY;
                markers.clear();
            }
        }
        return fpdus;
    }

    private static boolean isCut(Half half, int start, int end) {
        return half.cuts.stream().anyMatch(cut -> start < cut && cut < end);
    }

    private static int crcOf(Bytes bytes) {
        CRC32C crc = new CRC32C();
        bytes.addTo(crc);
        return Integer.reverseBytes((int) crc.getValue());
    }

    /** Those that hold at least the header of a start-up frame. */
    private static List<Half> halves(Transcript run) {
        return Seen.onWire()
                .where(WireEvent.Sent.class, sent -> sent.transmission() == WireEvent.Transmission.FIRST)
                .in(run)
                .collect(groupingBy(event ->
                        List.of(packetOf(event).connection(), packetOf(event).from())))
                .values()
                .stream()
                .map(Framing::join)
                .filter(half -> half.bytes.length() >= STARTUP_HEADER)
                .toList();
    }

    private static Half join(List<Event> segments) {
        Bytes bytes = Bytes.EMPTY;
        List<Integer> cuts = new ArrayList<>();
        for (Event segment : segments) {
            Bytes ip = ((WireEvent.Sent) segment.detail()).frame().from(ETHERNET_HEADER);
            Bytes tcp = ip.slice(0, ip.u16(2)).from((ip.u8(0) & 0xF) * 4);
            bytes = bytes.concat(tcp.from((tcp.u8(12) >> 4) * 4));
            cuts.add(bytes.length());
        }
        return new Half(segments.get(0), bytes, cuts);
    }
}
