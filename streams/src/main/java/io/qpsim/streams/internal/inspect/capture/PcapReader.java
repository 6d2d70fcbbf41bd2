package io.qpsim.streams.internal.inspect.capture;

import io.qpsim.wire.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The format of libpcap: a file header, then a header before each frame. */
final class PcapReader extends CaptureReader {
    private static final int MICROSECONDS = 0xA1B2C3D4;
    private static final int NANOSECONDS = 0xA1B23C4D;
    /** The format that editcap calls modpcap, with 8 more bytes before each frame. */
    private static final int MODIFIED = 0xA1B2CD34;

    private static final Set<Integer> MAGICS = Set.of(MICROSECONDS, NANOSECONDS, MODIFIED);
    private static final int FILE_HEADER = 24;
    private static final int RECORD_HEADER = 16;

    private int magic;
    private int linkType;

    PcapReader(InputStream in) {
        super(in);
    }

    static boolean opens(Bytes head) {
        return MAGICS.contains(head.i32(0)) || MAGICS.contains(Integer.reverseBytes(head.i32(0)));
    }

    @Override
    public String format() {
        return "pcap";
    }

    @Override
    @Nullable
    Frame read() throws IOException {
        if (magic == 0) {
            Bytes header = take(FILE_HEADER);
            littleEndian = !MAGICS.contains(header.i32(0));
            magic = (int) u32(header, 0);
            // The upper half tells of a frame check sequence, which the lengths in IP and the GRH leave out anyway.
            linkType = (int) u32(header, 20) & 0xFFFF;
        }
        if (isAtEnd()) {
            return null;
        }
        Bytes header = take(RECORD_HEADER + (magic == MODIFIED ? 8 : 0));
        long time = u32(header, 0) * 1_000_000_000 + u32(header, 4) * (magic == NANOSECONDS ? 1 : 1000);
        return frame(time, linkType, u32(header, 8), u32(header, 12));
    }
}
