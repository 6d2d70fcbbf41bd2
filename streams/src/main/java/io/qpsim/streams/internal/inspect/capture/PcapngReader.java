package io.qpsim.streams.internal.inspect.capture;

import io.qpsim.wire.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Blocks, each between two copies of its length. Each section has its own byte order and its own interfaces. */
final class PcapngReader extends CaptureReader {
    private static final int SECTION_HEADER = 0x0A0D0D0A;
    private static final int BYTE_ORDER_MAGIC = 0x1A2B3C4D;
    private static final int INTERFACE_DESCRIPTION = 1;
    private static final int OBSOLETE_PACKET = 2;
    private static final int SIMPLE_PACKET = 3;
    private static final int ENHANCED_PACKET = 6;
    private static final int END_OF_OPTIONS = 0;
    private static final int IF_TSRESOL = 9;
    private static final int IF_TSOFFSET = 14;
    /** The type and the two lengths. */
    private static final int ENVELOPE = 12;

    private static final int PACKET_HEADER = 20;
    private static final int MOST_INTERFACES = 1 << 16;

    private record Interface(int linkType, long snapLength, double nanosPerTick, long offsetSeconds) {
        long nanos(long ticks) {
            return offsetSeconds * 1_000_000_000
                    + (nanosPerTick == (long) nanosPerTick
                            ? ticks * (long) nanosPerTick
                            : (long) (ticks * nanosPerTick));
        }
    }

    private final List<Interface> interfaces = new ArrayList<>();
    /** What has not been read of the current block, with its closing length. */
    private long left;

    PcapngReader(InputStream in) {
        super(in);
    }

    /** The type of a section header is white space, so only the mark of its byte order tells it from text. */
    static boolean opens(Bytes head) {
        return head.i32(0) == SECTION_HEADER
                && (head.i32(8) == BYTE_ORDER_MAGIC || Integer.reverseBytes(head.i32(8)) == BYTE_ORDER_MAGIC);
    }

    @Override
    public String format() {
        return "pcapng";
    }

    @Override
    @Nullable
    Frame read() throws IOException {
        while (true) {
            skip(left);
            left = 0;
            if (isAtEnd()) {
                return null;
            }
            Bytes header = take(8);
            boolean section = header.i32(0) == SECTION_HEADER;
            if (section) {
                littleEndian = take(4).i32(0) != BYTE_ORDER_MAGIC;
                interfaces.clear();
            }
            long length = u32(header, 4);
            if (length < ENVELOPE || length % 4 != 0) {
                throw new IOException("a block claims " + length + " bytes");
            }
            left = length - (section ? 12 : 8);
            int type = (int) u32(header, 0);
            if (type == INTERFACE_DESCRIPTION) {
                addInterface(take(claim(left - 4)));
            } else if (type == SIMPLE_PACKET) {
                return simplePacket();
            } else if (type == ENHANCED_PACKET || type == OBSOLETE_PACKET) {
                return packet(type);
            }
        }
    }

    private Frame packet(int type) throws IOException {
        Bytes header = take(claim(PACKET_HEADER));
        Interface from = interfaceAt(type == OBSOLETE_PACKET ? u16(header, 0) : u32(header, 0));
        long time = from.nanos(u32(header, 4) << 32 | u32(header, 8));
        return frame(time, from.linkType, claim(u32(header, 12)), u32(header, 16));
    }

    private Frame simplePacket() throws IOException {
        long original = u32(take(claim(4)), 0);
        Interface from = interfaceAt(0);
        long captured = from.snapLength == 0 ? original : Math.min(original, from.snapLength);
        return frame(0, from.linkType, claim(captured), original);
    }

    private void addInterface(Bytes body) throws IOException {
        if (body.length() < 8 || interfaces.size() == MOST_INTERFACES) {
            throw new IOException("an interface block is too short, or there are over " + MOST_INTERFACES);
        }
        double nanosPerTick = 1000;
        long offsetSeconds = 0;
        for (int at = 8;
                at + 4 < body.length() && u16(body, at) != END_OF_OPTIONS;
                at += 4 + ((u16(body, at + 2) + 3) & ~3)) {
            if (u16(body, at) == IF_TSRESOL) {
                int resolution = body.u8(at + 4);
                nanosPerTick = 1e9 / Math.pow(resolution < 0x80 ? 10 : 2, resolution & 0x7F);
            } else if (u16(body, at) == IF_TSOFFSET && u16(body, at + 2) == Long.BYTES && at + 12 <= body.length()) {
                offsetSeconds = littleEndian ? Long.reverseBytes(body.i64(at + 4)) : body.i64(at + 4);
            }
        }
        interfaces.add(new Interface(u16(body, 0), u32(body, 4), nanosPerTick, offsetSeconds));
    }

    private Interface interfaceAt(long index) throws IOException {
        if (index >= interfaces.size()) {
            throw new IOException("a frame names interface " + index + ", which is not described");
        }
        return interfaces.get((int) index);
    }

    /** Counts bytes of the block as read. */
    private int claim(long length) throws IOException {
        if (length > left - 4 || length > LARGEST_FRAME) {
            throw new IOException("a block is too short for what it holds, or holds over " + LARGEST_FRAME + " bytes");
        }
        left -= length;
        return (int) length;
    }
}
