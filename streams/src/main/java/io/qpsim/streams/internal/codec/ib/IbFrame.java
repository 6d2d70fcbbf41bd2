package io.qpsim.streams.internal.codec.ib;

import io.qpsim.codes.Rule;
import io.qpsim.config.internal.Rules;
import io.qpsim.streams.internal.codec.net.Ethernet;
import io.qpsim.streams.internal.codec.net.Ipv4Header;
import io.qpsim.streams.internal.codec.net.UdpHeader;
import io.qpsim.streams.internal.model.FrameBuffer;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Gid;
import io.qpsim.wire.PortAddress;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A packet with its route, and the codec for a whole frame: from the LRH, or from the Ethernet header. */
public record IbFrame(Route route, IbPacket packet) {
    public static final int UDP_PORT = 4791;
    public static final int LRH = 8;
    public static final int GRH = 40;
    public static final int ICRC = 4;
    public static final int VCRC = 2;
    public static final int GRH_VERSION = 6;
    public static final int GRH_NEXT_HEADER = 0x1B;

    private static final int ETHERNET = Ethernet.HEADER;
    private static final int IP = Ipv4Header.SIZE;
    private static final int UDP = UdpHeader.SIZE;
    private static final int LNH_BTH = 2;
    private static final int LNH_GRH = 3;

    /** What some bytes amount to. */
    public sealed interface Decoded {}

    public record Sound(IbFrame frame) implements Decoded {}

    /** A receiver drops it in silence. */
    public record Unsound(Rule rule, String problem) implements Decoded {}

    public Bytes encode() {
        return encode(null);
    }

    /** In the packet's own buffer, if it has one. */
    public Bytes encode(@Nullable FrameBuffer own) {
        int transport = packet.bytes().length() + ICRC;
        FrameBuffer frame = FrameBuffer.around(
                packet.bytes(), own, routeLength(), ICRC + (route instanceof Route.Native ? VCRC : 0));
        if (route instanceof Route.Native link) {
            frame.putShort(
                    0,
                    link.virtualLane() << 12
                            | link.version() << 8
                            | link.flags()
                            | (link.grh() == null ? LNH_BTH : LNH_GRH));
            frame.putShort(2, link.dlid());
            frame.putShort(4, (routeLength() + transport) / 4);
            frame.putShort(6, link.slid());
            if (link.grh() != null) {
                put(frame, LRH, link.grh(), transport);
            }
        } else if (route instanceof Route.RoceV1 v1) {
            frame.put(0, v1.macs());
            frame.putShort(Ethernet.ADDRESSES, Ethernet.ROCE);
            put(frame, ETHERNET, v1.grh(), transport);
        } else if (route instanceof Route.RoceV2Ipv6 v6) {
            frame.put(0, v6.macs());
            frame.putShort(Ethernet.ADDRESSES, Ethernet.IPV6);
            put(frame, ETHERNET, v6.ip(), UDP + transport);
            UdpHeader.put(frame, ETHERNET + GRH, v6.sourcePort(), UDP_PORT, transport);
        } else if (route instanceof Route.RoceV2 v2) {
            frame.put(0, v2.macs());
            Ipv4Header.put(
                    frame,
                    v2.tos(),
                    UDP + transport,
                    v2.identification(),
                    v2.fragmentation(),
                    v2.ttl(),
                    UdpHeader.PROTOCOL,
                    v2.source().address(),
                    v2.destination());
            UdpHeader.put(frame, ETHERNET + IP, v2.source().port(), UDP_PORT, transport);
        }
        return seal(frame, route instanceof Route.Native, routeLength(), false);
    }

    /** The frame with one payload bit flipped, or one bit of the ICRC if there is no payload. The VCRC stays right. */
    public Bytes encodeCorrupted() {
        byte[] frame = encode().toArray();
        boolean hasPayload = packet.isWhole() && packet.payloadLength() > 0;
        frame[
                routeLength()
                        + (hasPayload
                                ? packet.opcode().headerLength()
                                : packet.bytes().length())] ^= 1;
        FrameBuffer damaged = FrameBuffer.around(Bytes.wrap(frame), null, 0, 0);
        if (route instanceof Route.Native) {
            Vcrc.put(damaged);
        }
        return damaged.bytes();
    }

    /** Adds the CRCs to bytes that start with an LRH, whatever that says. */
    public static Bytes sealNative(Bytes fromLrh, boolean badIcrc) {
        return seal(
                FrameBuffer.around(fromLrh, null, 0, ICRC + VCRC),
                true,
                Math.min(fromLrh.length(), bthOffset(fromLrh)),
                badIcrc);
    }

    /** Where the BTH is, in bytes that start with an LRH. */
    public static int bthOffset(Bytes fromLrh) {
        return fromLrh.length() > 1 && (fromLrh.u8(1) & 3) == LNH_GRH ? LRH + GRH : LRH;
    }

    /** Whether bytes that start with an LRH say that no BTH follows it. */
    public static boolean isRaw(Bytes fromLrh) {
        return fromLrh.length() > 1 && (fromLrh.u8(1) & 3) < LNH_BTH;
    }

    /** What follows the LRH and the GRH, unchecked, in bytes without CRCs. Empty if they hold no BTH. */
    public static Optional<IbPacket> packetIn(Bytes fromLrh) {
        int start = bthOffset(fromLrh);
        return isRaw(fromLrh) || fromLrh.length() < start + Header.BTH.size()
                ? Optional.empty()
                : Optional.of(new IbPacket(fromLrh.from(start)));
    }

    public static Decoded decodeNative(Bytes frame) {
        int start = bthOffset(frame);
        if (frame.length() < start + Header.BTH.size() + ICRC + VCRC) {
            return new Unsound(Rules.PKT_1_HEADERS, "the packet is too short for a BTH and its CRCs");
        }
        int end = frame.length() - VCRC;
        if (!Vcrc.holds(frame)) {
            return new Unsound(Rules.PKT_5_SILENT_DROP, "the VCRC is wrong");
        }
        if ((frame.u8(0) & 0x0F) != 0 || isRaw(frame)) {
            return new Unsound(Rules.PKT_5_SILENT_DROP, "the LRH has another version, or no BTH follows it");
        }
        if ((frame.u16(4) & 0x7FF) * 4 != end || (start > LRH && frame.u16(LRH + 4) != end - start)) {
            return new Unsound(Rules.PKT_2_LENGTHS, "PktLen or PayLen disagrees with the packet");
        }
        return transport(
                new Route.Native(
                        frame.u8(0) >> 4,
                        0,
                        frame.u8(1) & ~3,
                        frame.u16(2),
                        frame.u16(6),
                        start > LRH ? Route.Grh.at(frame, LRH) : null),
                frame.slice(0, end),
                start);
    }

    /** Ethernet may have padded the frame. */
    public static Decoded decodeEthernet(Bytes frame) {
        if (frame.length() < ETHERNET + IP + UDP + Header.BTH.size() + ICRC) {
            return new Unsound(Rules.PKT_1_HEADERS, "the frame is too short for RoCE");
        }
        Bytes macs = frame.slice(0, Ethernet.ADDRESSES);
        if (Ethernet.typeOf(frame) == Ethernet.ROCE) {
            int end = ETHERNET + GRH + frame.u16(ETHERNET + 4);
            return end > frame.length()
                    ? new Unsound(Rules.PKT_2_LENGTHS, "PayLen is beyond the frame")
                    : transport(
                            new Route.RoceV1(macs, Route.Grh.at(frame, ETHERNET)), frame.slice(0, end), ETHERNET + GRH);
        }
        if (Ethernet.typeOf(frame) == Ethernet.IPV6) {
            return overIpv6(frame, macs);
        }
        Ipv4Header ip = new Ipv4Header(frame.from(ETHERNET));
        UdpHeader udp = new UdpHeader(frame.from(ETHERNET + IP));
        if (!Ipv4Header.isIn(frame, UDP)
                || ip.length() != IP
                || ip.protocol() != UdpHeader.PROTOCOL
                || udp.destinationPort() != UDP_PORT) {
            return new Unsound(Rules.PKT_5_SILENT_DROP, "the frame is not RoCE over plain IPv4");
        }
        if (!ip.checksumHolds()) {
            return new Unsound(Rules.PKT_5_SILENT_DROP, "the IP checksum is wrong");
        }
        if (ETHERNET + ip.totalLength() > frame.length() || udp.totalLength() != ip.totalLength() - IP) {
            return new Unsound(Rules.PKT_2_LENGTHS, "the IP or UDP length disagrees with the frame");
        }
        Route route = new Route.RoceV2(
                macs,
                ip.tos(),
                ip.identification(),
                ip.fragmentation(),
                ip.ttl(),
                new PortAddress(ip.source(), udp.sourcePort()),
                ip.destination());
        return transport(route, frame.slice(0, ETHERNET + ip.totalLength()), ETHERNET + IP + UDP);
    }

    private static Decoded overIpv6(Bytes frame, Bytes macs) {
        Route.Grh ip = Route.Grh.at(frame, ETHERNET);
        int length = frame.u16(ETHERNET + 4);
        if (length < UDP || ETHERNET + GRH + length > frame.length()) {
            return new Unsound(Rules.PKT_2_LENGTHS, "the IP length disagrees with the frame");
        }
        UdpHeader udp = new UdpHeader(frame.from(ETHERNET + GRH));
        if (ip.flow() >>> 28 != GRH_VERSION
                || ip.nextHeader() != UdpHeader.PROTOCOL
                || udp.destinationPort() != UDP_PORT) {
            return new Unsound(Rules.PKT_5_SILENT_DROP, "the frame is not RoCE over plain IPv6");
        }
        return udp.totalLength() != length
                ? new Unsound(Rules.PKT_2_LENGTHS, "the UDP length disagrees with the frame")
                : transport(
                        new Route.RoceV2Ipv6(macs, ip, udp.sourcePort()),
                        frame.slice(0, ETHERNET + GRH + length),
                        ETHERNET + GRH + UDP);
    }

    /** The GID that it is for, unless it goes by its LID alone. */
    public Optional<Gid> destination() {
        if (route instanceof Route.RoceV2 v2) {
            return Optional.of(Gid.of(v2.destination()));
        }
        Route.Grh grh = route instanceof Route.RoceV2Ipv6 v6 ? v6.ip() : grhOf(route);
        return grh == null ? Optional.empty() : Optional.of(Gid.of(grh.dgid()));
    }

    /**
     * The 40 bytes that open a UD receive: the GRH, or on RoCEv2 the IP header in their second half. Empty if there is
     * neither. {@code encoded} is this frame as it came.
     */
    public Bytes globalHeader(Bytes encoded) {
        if (route instanceof Route.RoceV2) {
            return Bytes.wrap(new byte[GRH - IP]).concat(encoded.slice(ETHERNET, IP));
        }
        return routeLength() == LRH ? Bytes.EMPTY : encoded.slice(route instanceof Route.Native ? LRH : ETHERNET, GRH);
    }

    private int routeLength() {
        if (route instanceof Route.Native link) {
            return link.grh() == null ? LRH : LRH + GRH;
        }
        return ETHERNET + (route instanceof Route.RoceV2 ? IP + UDP : route instanceof Route.RoceV1 ? GRH : GRH + UDP);
    }

    /** {@code frame} ends with the ICRC. */
    private static Decoded transport(Route route, Bytes frame, int start) {
        int length = frame.length() - start - ICRC;
        if (length < Header.BTH.size()) {
            return new Unsound(Rules.PKT_1_HEADERS, "the packet is too short for a BTH");
        }
        if (icrcOf(frame.slice(0, start + length), route instanceof Route.Native, start) != frame.i32(start + length)) {
            return new Unsound(Rules.PKT_4_ICRC, "the ICRC is wrong");
        }
        Route.Grh grh = grhOf(route);
        if (grh != null && (grh.flow() >>> 28 != GRH_VERSION || grh.nextHeader() != GRH_NEXT_HEADER)) {
            return new Unsound(Rules.PKT_1_HEADERS, "the GRH has another version, or no BTH follows it");
        }
        IbPacket packet = new IbPacket(frame.slice(start, length));
        if (length % 4 != 0) {
            return new Unsound(Rules.PKT_2_LENGTHS, "the packet is not padded to a multiple of 4 bytes");
        }
        return packet.isWhole()
                ? new Sound(new IbFrame(route, packet))
                : new Unsound(Rules.PKT_1_HEADERS, "the packet is too short for the headers of " + packet.opcode());
    }

    private static Bytes seal(FrameBuffer buffer, boolean isNative, int start, boolean badIcrc) {
        Bytes frame = buffer.bytes();
        int end = frame.length() - ICRC - (isNative ? VCRC : 0);
        int icrc = icrcOf(frame.slice(0, end), isNative, start);
        buffer.putInt(end, badIcrc ? ~icrc : icrc);
        if (isNative) {
            Vcrc.put(buffer);
        }
        return frame;
    }

    static int icrcOf(Bytes frame, boolean isNative, int start) {
        if (isNative) {
            return Icrc.ofNative(frame, start);
        }
        return Icrc.ofRoce(frame.from(ETHERNET), start - ETHERNET, start != ETHERNET + GRH);
    }

    private static void put(FrameBuffer frame, int at, Route.Grh grh, int payLen) {
        frame.putInt(at, grh.flow());
        frame.putInt(at + 4, payLen << 16 | grh.nextHeader() << 8 | (grh.hopLimit() & 0xFF));
        frame.put(at + 8, grh.sgid());
        frame.put(at + 24, grh.dgid());
    }

    private static Route.@Nullable Grh grhOf(Route route) {
        return route instanceof Route.Native link ? link.grh() : route instanceof Route.RoceV1 v1 ? v1.grh() : null;
    }
}
