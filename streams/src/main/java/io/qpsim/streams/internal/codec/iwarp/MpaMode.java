package io.qpsim.streams.internal.codec.iwarp;

import io.qpsim.streams.internal.model.FrameBuffer;
import io.qpsim.wire.Bytes;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** How one direction of a stream is framed, and the FPDU codec for it (RFC 5044 4). */
public record MpaMode(boolean crc, boolean markers) {
    public static final int MAX_ULPDU = 64768;

    static final int MARKER = 4;
    public static final int CRC = 4;

    private static final int MIN_MULPDU = 128;
    public static final int MARKER_INTERVAL = 512;

    /** The mode of what {@code sender} sends: either end turns CRC on, and the receiver alone asks for markers. */
    public static MpaMode agreed(MpaFrame sender, MpaFrame receiver) {
        return new MpaMode(sender.crc() || receiver.crc(), receiver.markers());
    }

    /** The largest ULPDU whose FPDU fits one TCP segment (RFC 5044 4.5). */
    public int mulpdu(int emss) {
        int overhead = 6 + emss % 4 + (markers ? MARKER * ((emss + MARKER_INTERVAL - 1) / MARKER_INTERVAL) : 0);
        return Math.max(MIN_MULPDU, Math.min(MAX_ULPDU, emss - overhead));
    }

    /** Frames a ULPDU. {@code position} counts the bytes, markers included, since this direction's start-up frame. */
    public Bytes frame(Bytes ulpdu, long position) {
        return frame(ulpdu, null, position).bytes();
    }

    FrameBuffer frame(Bytes ulpdu, @Nullable FrameBuffer own, long position) {
        FrameBuffer fpdu = FrameBuffer.around(ulpdu, own, 2, unmarkedSize(ulpdu.length()) - 2 - ulpdu.length());
        fpdu.putShort(0, ulpdu.length());
        if (markers) {
            fpdu = withMarkers(fpdu.bytes().toArray(), position, size(ulpdu.length(), position));
        }
        if (crc) {
            fpdu.putInt(fpdu.length() - CRC, crcOf(fpdu.bytes()));
        }
        return fpdu;
    }

    /** Where the length field of an FPDU at this position is. */
    public int lengthOffset(long position) {
        return markers && position % MARKER_INTERVAL == 0 ? MARKER : 0;
    }

    /** The bytes that an FPDU takes in the stream. */
    public int size(int ulpduLength, long position) {
        int size = unmarkedSize(ulpduLength);
        int first = firstMarker(position);
        return !markers || first >= size ? size : size + MARKER * (1 + (size - first - 1) / (MARKER_INTERVAL - MARKER));
    }

    /** Where a byte of the ULPDU is in its FPDU. */
    public int offsetOf(int index, long position) {
        int at = 2 + index;
        int first = firstMarker(position);
        return !markers || at < first ? at : at + MARKER * (1 + (at - first) / (MARKER_INTERVAL - MARKER));
    }

    public boolean crcHolds(Bytes fpdu) {
        return !crc || crcOf(fpdu) == fpdu.i32(fpdu.length() - CRC);
    }

    /** The reserved half and the low two bits of a pointer are ignored (RFC 5044 4.2). */
    public boolean markersHold(Bytes fpdu, long position) {
        for (int at = firstMarker(position); markers && at < fpdu.length(); at += MARKER_INTERVAL) {
            if ((fpdu.u16(at + 2) & ~3) != (pointer(at, position) & 0xFFFF)) {
                return false;
            }
        }
        return true;
    }

    public Bytes ulpduOf(Bytes fpdu, long position) {
        int length = fpdu.u16(lengthOffset(position));
        if (!markers) {
            return fpdu.slice(2, length);
        }
        byte[] unmarked = new byte[unmarkedSize(length)];
        int from = 0;
        int to = 0;
        for (int marker = firstMarker(position); from < fpdu.length(); marker += MARKER_INTERVAL) {
            int run = Math.min(marker, fpdu.length()) - from;
            fpdu.slice(from, run).copyTo(unmarked, to);
            to += run;
            from = marker + MARKER;
        }
        return Bytes.wrap(unmarked).slice(2, length);
    }

    private FrameBuffer withMarkers(byte[] unmarked, long position, int size) {
        FrameBuffer marked = FrameBuffer.of(size);
        ByteBuffer out = marked.writer().slice();
        int from = 0;
        for (int marker = firstMarker(position); marker < size; marker += MARKER_INTERVAL) {
            int run = marker - out.position();
            out.put(unmarked, from, run).putInt(pointer(marker, position) & 0xFFFF);
            from += run;
        }
        out.put(unmarked, from, unmarked.length - from);
        return marked;
    }

    /** A marker that opens an FPDU holds 0; the others point at the length field, not at that marker (RFC 5044 4.3). */
    private int pointer(int marker, long position) {
        return marker == 0 ? 0 : marker - lengthOffset(position);
    }

    private static int firstMarker(long position) {
        return Math.floorMod(-position, MARKER_INTERVAL);
    }

    private static int unmarkedSize(int ulpduLength) {
        return ((2 + ulpduLength + 3) & ~3) + CRC;
    }

    /** The CRC field as a big-endian number: it is the one field that goes least significant byte first. */
    private static int crcOf(Bytes fpdu) {
        CRC32C crc = new CRC32C();
        fpdu.slice(0, fpdu.length() - CRC).addTo(crc);
        return Integer.reverseBytes((int) crc.getValue());
    }
}
