package io.qpsim.streams.internal.codec.tcp;

import io.qpsim.streams.internal.codec.net.Ecn;
import io.qpsim.streams.internal.codec.net.Ethernet;
import io.qpsim.streams.internal.codec.net.InternetChecksum;
import io.qpsim.streams.internal.codec.net.Ipv4Header;
import io.qpsim.streams.internal.codec.net.TcpHeader;
import io.qpsim.streams.internal.model.FrameBuffer;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PortAddress;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A TCP segment, and its codec for a whole Ethernet frame.
 *
 * @param options present on a SYN
 * @param ecn the field of its IP header
 */
public record TcpSegment(
        PortAddress source,
        PortAddress destination,
        int seq,
        int ack,
        int flags,
        int window,
        @Nullable Options options,
        Bytes payload,
        int ecn) {
    public static final int FIN = 0x01;
    public static final int SYN = 0x02;
    public static final int RST = 0x04;
    public static final int PSH = 0x08;
    public static final int ACK = 0x10;
    public static final int ECE = 0x40;
    public static final int CWR = 0x80;

    private static final int IP = Ethernet.HEADER;
    private static final int TCP = IP + Ipv4Header.SIZE;
    private static final int TTL = 64;
    private static final int OPTION_END = 0;
    private static final int OPTION_NOP = 1;
    private static final int OPTION_MSS = 2;
    private static final int OPTION_WINDOW_SCALE = 3;

    /** The options of a SYN. A {@code windowScale} of -1 is one that was not offered. */
    public record Options(int mss, int windowScale) {}

    /** One that is not ECN-capable. */
    public TcpSegment(
            PortAddress source,
            PortAddress destination,
            int seq,
            int ack,
            int flags,
            int window,
            @Nullable Options options,
            Bytes payload) {
        this(source, destination, seq, ack, flags, window, options, payload, Ecn.NOT_ECT);
    }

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

    public TcpSegment withPayload(Bytes other) {
        return new TcpSegment(source, destination, seq, ack, flags, window, options, other, ecn);
    }

    public Bytes encode() {
        return encode(null);
    }

    /** In the payload's own buffer, if it has one. */
    public Bytes encode(@Nullable FrameBuffer own) {
        int header = options == null ? 20 : 28;
        int tcpLength = header + payload.length();
        FrameBuffer frame = FrameBuffer.around(payload, own, TCP + header, 0);
        Ethernet.putAddresses(frame, macOf(destination.address()), macOf(source.address()));
        // A datagram that cannot be fragmented needs no identification (RFC 6864 4.1).
        Ipv4Header.put(
                frame,
                ecn,
                tcpLength,
                0,
                Ipv4Header.DONT_FRAGMENT,
                TTL,
                TcpHeader.PROTOCOL,
                source.address(),
                destination.address());
        frame.putShort(TCP, source.port());
        frame.putShort(TCP + 2, destination.port());
        frame.putInt(TCP + 4, seq);
        frame.putInt(TCP + 8, ack);
        frame.putShort(TCP + 12, header << 10 | flags);
        frame.putShort(TCP + 14, window);
        if (options != null) {
            frame.putInt(TCP + TcpHeader.SIZE, OPTION_MSS << 24 | 4 << 16 | options.mss);
            frame.putInt(
                    TCP + TcpHeader.SIZE + 4,
                    options.windowScale < 0
                            ? 0
                            : OPTION_NOP << 24 | OPTION_WINDOW_SCALE << 16 | 3 << 8 | options.windowScale);
        }
        Bytes bytes = frame.bytes();
        frame.putShort(
                TCP + TcpHeader.CHECKSUM,
                tcpChecksum(Ipv4Header.addressSum(source.address(), destination.address()), bytes.from(TCP)));
        return bytes;
    }

    /** Empty unless the frame holds one whole TCP segment in IPv4, and both checksums hold if {@code verify} is set. */
    public static Optional<TcpSegment> decode(Bytes frame, boolean verify) {
        if (!Ipv4Header.isIn(frame, TcpHeader.SIZE)) {
            return Optional.empty();
        }
        Ipv4Header ip = new Ipv4Header(frame.from(IP));
        int length = ip.totalLength() - ip.length();
        if (ip.protocol() != TcpHeader.PROTOCOL
                || ip.isFragment()
                || ip.length() < Ipv4Header.SIZE
                || length < TcpHeader.SIZE
                || IP + ip.totalLength() > frame.length()) {
            return Optional.empty();
        }
        TcpHeader tcp = new TcpHeader(frame.slice(IP + ip.length(), length));
        int header = tcp.length();
        if (header < TcpHeader.SIZE
                || header > length
                || (verify && (!ip.checksumHolds() || tcpChecksum(ip.addressSum(), tcp.bytes()) != 0))) {
            return Optional.empty();
        }
        return Optional.of(new TcpSegment(
                new PortAddress(ip.source(), tcp.sourcePort()),
                new PortAddress(ip.destination(), tcp.destinationPort()),
                tcp.seq(),
                tcp.ack(),
                tcp.flags(),
                tcp.window(),
                (tcp.flags() & SYN) == 0 ? null : options(tcp.bytes().slice(TcpHeader.SIZE, header - TcpHeader.SIZE)),
                tcp.bytes().from(header),
                ip.tos() & Ecn.CE));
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

    private static int tcpChecksum(long addressSum, Bytes tcp) {
        return InternetChecksum.of(addressSum + TcpHeader.PROTOCOL + tcp.length(), tcp);
    }
}
