package io.qpsim.streams.internal.codec.net;

import io.qpsim.streams.internal.model.FrameBuffer;
import io.qpsim.wire.Bytes;

/** RFC 768, as a view of at least {@link #SIZE} bytes that start with the header. */
public record UdpHeader(Bytes bytes) {
    public static final int PROTOCOL = 17;
    public static final int SIZE = 8;

    /** Writes a header with no checksum. */
    public static void put(FrameBuffer frame, int at, int sourcePort, int destinationPort, int payloadLength) {
        frame.putInt(at, sourcePort << 16 | destinationPort);
        frame.putInt(at + 4, (SIZE + payloadLength) << 16);
    }

    public int sourcePort() {
        return bytes.u16(0);
    }

    public int destinationPort() {
        return bytes.u16(2);
    }

    /** With the header. */
    public int totalLength() {
        return bytes.u16(4);
    }
}
