package io.qpsim.streams.internal.codec.net;

import io.qpsim.wire.Bytes;

/** RFC 9293 3.1, as a view of at least {@link #SIZE} bytes that start with the header. */
public record TcpHeader(Bytes bytes) {
    public static final int PROTOCOL = 6;
    /** Without options. */
    public static final int SIZE = 20;

    public static final int CHECKSUM = 16;

    public int sourcePort() {
        return bytes.u16(0);
    }

    public int destinationPort() {
        return bytes.u16(2);
    }

    public int seq() {
        return bytes.i32(4);
    }

    public int ack() {
        return bytes.i32(8);
    }

    public int length() {
        return 4 * (bytes.u8(12) >> 4);
    }

    public int flags() {
        return bytes.u8(13);
    }

    public int window() {
        return bytes.u16(14);
    }

    public int checksum() {
        return bytes.u16(CHECKSUM);
    }
}
