package io.qpsim.streams.internal.codec.net;

import io.qpsim.wire.Bytes;
import java.nio.ByteBuffer;

/** The ECN field of an IP header (RFC 3168 5). Neither TCP's checksum nor the ICRC covers it. */
public final class Ecn {
    public static final int NOT_ECT = 0;
    public static final int ECT_0 = 2;
    public static final int CE = 3;

    private static final int IP = Ethernet.HEADER;

    private Ecn() {}

    /** Of an Ethernet frame. One that is not IP is not ECN-capable. */
    public static int ofFrame(Bytes frame) {
        boolean isIp = frame.length() >= IP + Ipv4Header.SIZE
                && (Ethernet.typeOf(frame) == Ethernet.IPV4 || Ethernet.typeOf(frame) == Ethernet.IPV6);
        return isIp ? of(frame, IP) : NOT_ECT;
    }

    /** Of the IPv4 or IPv6 header that starts here. */
    public static int of(Bytes bytes, int at) {
        return (bytes.u8(at + 1) >> (bytes.u8(at) >> 4 == 6 ? 4 : 0)) & CE;
    }

    /** A copy of a frame of IP, with CE. */
    public static Bytes marked(Bytes frame) {
        byte[] copy = frame.toArray();
        if (Ethernet.typeOf(frame) == Ethernet.IPV6) {
            copy[IP + 1] |= (byte) (CE << 4);
        } else {
            copy[IP + 1] |= (byte) CE;
            ByteBuffer out = ByteBuffer.wrap(copy).putShort(IP + Ipv4Header.CHECKSUM, (short) 0);
            int checksum = InternetChecksum.of(0, Bytes.wrap(copy).slice(IP, Ipv4Header.SIZE));
            out.putShort(IP + Ipv4Header.CHECKSUM, (short) checksum);
        }
        return Bytes.wrap(copy);
    }
}
