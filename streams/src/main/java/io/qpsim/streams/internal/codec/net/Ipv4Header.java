package io.qpsim.streams.internal.codec.net;

import static java.lang.Integer.toUnsignedLong;

import io.qpsim.streams.internal.model.FrameBuffer;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Ipv4Address;

/** RFC 791 3.1, as a view of at least {@link #SIZE} bytes that start with the header. */
public record Ipv4Header(Bytes bytes) {
    /** Without options. */
    public static final int SIZE = 20;

    public static final int IDENTIFICATION = 4;
    public static final int CHECKSUM = 10;
    public static final int DONT_FRAGMENT = 0x4000;

    private static final int MORE_FRAGMENTS = 0x2000;
    private static final int FRAGMENT_OFFSET = 0x1FFF;

    /** Writes the EtherType, and behind it a header with its checksum and no options. */
    public static void put(
            FrameBuffer frame,
            int tos,
            int payloadLength,
            int identification,
            int fragmentation,
            int ttl,
            int protocol,
            Ipv4Address source,
            Ipv4Address destination) {
        int first = 0x45 << 24 | (tos & 0xFF) << 16 | ((SIZE + payloadLength) & 0xFFFF);
        int second = identification << 16 | (fragmentation & 0xFFFF);
        int third = ttl << 24 | protocol << 16;
        long sum = toUnsignedLong(first)
                + toUnsignedLong(second)
                + toUnsignedLong(third)
                + addressSum(source, destination);
        frame.putShort(Ethernet.ADDRESSES, Ethernet.IPV4);
        frame.putInt(Ethernet.HEADER, first);
        frame.putInt(Ethernet.HEADER + 4, second);
        frame.putInt(Ethernet.HEADER + 8, third | InternetChecksum.of(sum));
        frame.putInt(Ethernet.HEADER + 12, source.bits());
        frame.putInt(Ethernet.HEADER + 16, destination.bits());
    }

    /** What the addresses add to a checksum. */
    public static long addressSum(Ipv4Address source, Ipv4Address destination) {
        return toUnsignedLong(source.bits()) + toUnsignedLong(destination.bits());
    }

    /** Whether an untagged frame holds IPv4, and at least this many bytes after a header without options. */
    public static boolean isIn(Bytes frame, int payloadLength) {
        return frame.length() >= Ethernet.HEADER + SIZE + payloadLength
                && Ethernet.typeOf(frame) == Ethernet.IPV4
                && frame.u8(Ethernet.HEADER) >> 4 == 4;
    }

    public int length() {
        return 4 * (bytes.u8(0) & 0x0F);
    }

    public int tos() {
        return bytes.u8(1);
    }

    public int totalLength() {
        return bytes.u16(2);
    }

    public int identification() {
        return bytes.u16(IDENTIFICATION);
    }

    /** The flags and the fragment offset. */
    public int fragmentation() {
        return bytes.u16(6);
    }

    public boolean isFragment() {
        return (fragmentation() & (MORE_FRAGMENTS | FRAGMENT_OFFSET)) != 0;
    }

    public boolean hasMoreFragments() {
        return (fragmentation() & MORE_FRAGMENTS) != 0;
    }

    /** In bytes. */
    public int fragmentOffset() {
        return 8 * (fragmentation() & FRAGMENT_OFFSET);
    }

    public int ttl() {
        return bytes.u8(8);
    }

    public int protocol() {
        return bytes.u8(9);
    }

    public int checksum() {
        return bytes.u16(CHECKSUM);
    }

    public boolean checksumHolds() {
        if (length() < SIZE || length() > bytes.length()) {
            return false;
        }
        long sum = 0;
        for (int at = 0; at < length(); at += 4) {
            sum += bytes.u32(at);
        }
        return InternetChecksum.of(sum) == 0;
    }

    public Ipv4Address source() {
        return new Ipv4Address(bytes.i32(12));
    }

    public Ipv4Address destination() {
        return new Ipv4Address(bytes.i32(16));
    }

    /** What the addresses add to the checksum of a pseudo-header. */
    public long addressSum() {
        return bytes.u32(12) + bytes.u32(16);
    }
}
