package io.qpsim.streams.internal.codec.net;

import io.qpsim.wire.Bytes;
import java.nio.ByteBuffer;

/** RFC 768, as a view of at least {@link #SIZE} bytes that start with the header. */
public record UdpHeader(Bytes bytes) {
    public static final int PROTOCOL = 17;
    public static final int SIZE = 8;

    /** Writes a header with no checksum. */
    public static ByteBuffer put(ByteBuffer out, int sourcePort, int destinationPort, int payloadLength) {
        return out.putInt(sourcePort << 16 | destinationPort).putInt((SIZE + payloadLength) << 16);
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
