package io.qpsim.streams.internal.tcp;

import io.qpsim.streams.internal.bits.FrameBuffer;
import io.qpsim.streams.internal.bits.InternetChecksum;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PortAddress;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A TCP segment, and its codec for a whole Ethernet frame.
 *
 * @param options present on a SYN
 */
public record TcpSegment(
        PortAddress source,
        PortAddress destination,
        int seq,
        int ack,
        int flags,
        int window,
        @Nullable Options options,
        Bytes payload) {
    public static final int FIN = 0x01;
    public static final int SYN = 0x02;
    public static final int RST = 0x04;
    public static final int PSH = 0x08;
    public static final int ACK = 0x10;

    private static final int IP = 14;
    private static final int TCP = IP + 20;
    private static final int ETHERTYPE_IPV4 = 0x0800;
    private static final int PROTOCOL_TCP = 6;
    private static final int DONT_FRAGMENT = 0x4000;
    private static final int FRAGMENT_BITS = 0x3FFF;
    private static final int TTL = 64;
    private static final int OPTION_END = 0;
    private static final int OPTION_NOP = 1;
    private static final int OPTION_MSS = 2;
    private static final int OPTION_WINDOW_SCALE = 3;

    /** The options of a SYN. A {@code windowScale} of -1 is one that was not offered. */
    public record Options(int mss, int windowScale) {}

    public boolean has(int flag) {
        return (flags & flag) != 0;
    }

    /** How much sequence space it takes. */
    public int length() {
        return payload.length() + (has(SYN) ? 1 : 0) + (has(FIN) ? 1 : 0);
    }

    /** A locally administered address with the IP address in it, so that no ARP table is needed. */
    public static long macOf(Ipv4Address address) {
        return 0x0200_0000_0000L | Integer.toUnsignedLong(address.bits());
    }

    /** The two addresses of an Ethernet header. */
    public static ByteBuffer putMacs(ByteBuffer out, Ipv4Address source, Ipv4Address destination) {
        return out.putShort((short) (macOf(destination) >>> 32))
                .putInt(destination.bits())
                .putShort((short) (macOf(source) >>> 32))
                .putInt(source.bits());
    }

    public TcpSegment withPayload(Bytes other) {
        return new TcpSegment(source, destination, seq, ack, flags, window, options, other);
    }

    public Bytes encode() {
        return encode(null);
    }

    /** In the payload's own buffer, if it has one. */
    Bytes encode(@Nullable FrameBuffer own) {
        int header = options == null ? 20 : 28;
        int tcpLength = header + payload.length();
        FrameBuffer frame = FrameBuffer.around(payload, own, TCP + header, 0);
        ByteBuffer out = frame.writer();

        putMacs(out, source.address(), destination.address()).putShort((short) ETHERTYPE_IPV4);
        // A datagram that cannot be fragmented needs no identification (RFC 6864 4.1).
        out.putShort((short) 0x4500)
                .putShort((short) (20 + tcpLength))
                .putInt(DONT_FRAGMENT)
                .putInt(TTL << 24 | PROTOCOL_TCP << 16);
        out.putInt(source.address().bits()).putInt(destination.address().bits());
        out.putShort((short) source.port())
                .putShort((short) destination.port())
                .putInt(seq)
                .putInt(ack);
        out.putShort((short) (header << 10 | flags)).putShort((short) window).putInt(0);
        if (options != null) {
            out.putInt(OPTION_MSS << 24 | 4 << 16 | options.mss);
            out.putInt(
                    options.windowScale < 0
                            ? 0
                            : OPTION_NOP << 24 | OPTION_WINDOW_SCALE << 16 | 3 << 8 | options.windowScale);
        }
        Bytes bytes = frame.bytes();
        frame.putShort(IP + 10, InternetChecksum.of(0, bytes.slice(IP, 20)));
        frame.putShort(TCP + 16, tcpChecksum(bytes, bytes.from(TCP)));
        return bytes;
    }

    /** Empty unless the frame holds one whole TCP segment in IPv4, and both checksums hold if {@code verify} is set. */
    public static Optional<TcpSegment> decode(Bytes frame, boolean verify) {
        if (frame.length() < TCP
                || frame.u16(12) != ETHERTYPE_IPV4
                || frame.u8(IP) >> 4 != 4
                || frame.u8(IP + 9) != PROTOCOL_TCP
                || (frame.u16(IP + 6) & FRAGMENT_BITS) != 0) {
            return Optional.empty();
        }
        int ipHeader = 4 * (frame.u8(IP) & 0x0F);
        int ipLength = frame.u16(IP + 2);
        if (ipHeader < 20 || ipLength < ipHeader + 20 || IP + ipLength > frame.length()) {
            return Optional.empty();
        }
        Bytes tcp = frame.slice(IP + ipHeader, ipLength - ipHeader);
        int header = 4 * (tcp.u8(12) >> 4);
        if (header < 20
                || header > tcp.length()
                || (verify
                        && (InternetChecksum.of(0, frame.slice(IP, ipHeader)) != 0 || tcpChecksum(frame, tcp) != 0))) {
            return Optional.empty();
        }
        int flags = tcp.u8(13);
        return Optional.of(new TcpSegment(
                new PortAddress(new Ipv4Address(frame.i32(IP + 12)), tcp.u16(0)),
                new PortAddress(new Ipv4Address(frame.i32(IP + 16)), tcp.u16(2)),
                tcp.i32(4),
                tcp.i32(8),
                flags,
                tcp.u16(14),
                (flags & SYN) == 0 ? null : options(tcp.slice(20, header - 20)),
                tcp.from(header)));
    }

    private static Options options(Bytes bytes) {
        int mss = 536; // RFC 9293 3.7.1
        int scale = -1;
        for (int at = 0; at < bytes.length() - 1 && bytes.u8(at) != OPTION_END; ) {
            int kind = bytes.u8(at);
            int size = kind == OPTION_NOP ? 1 : Math.max(2, bytes.u8(at + 1));
            if (at + size > bytes.length()) {
                break;
            }
            if (kind == OPTION_MSS && size == 4) {
                mss = bytes.u16(at + 2);
            } else if (kind == OPTION_WINDOW_SCALE && size == 3) {
                scale = Math.min(14, bytes.u8(at + 2));
            }
            at += size;
        }
        return new Options(mss, scale);
    }

    private static int tcpChecksum(Bytes frame, Bytes tcp) {
        return InternetChecksum.of(frame.u32(IP + 12) + frame.u32(IP + 16) + PROTOCOL_TCP + tcp.length(), tcp);
    }
}
