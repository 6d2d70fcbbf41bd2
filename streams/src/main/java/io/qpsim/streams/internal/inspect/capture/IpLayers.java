package io.qpsim.streams.internal.inspect.capture;

import io.qpsim.streams.internal.codec.ib.IbFrame;
import io.qpsim.streams.internal.codec.net.Ecn;
import io.qpsim.streams.internal.codec.net.InternetChecksum;
import io.qpsim.streams.internal.codec.net.Ipv4Header;
import io.qpsim.streams.internal.codec.net.TcpHeader;
import io.qpsim.streams.internal.codec.net.UdpHeader;
import io.qpsim.wire.Bytes;

/** Takes off the headers of IP, and of the TCP or UDP in it. */
final class IpLayers {
    static final int IPV6 = 40;
    static final Carried.Unreadable FRAGMENT =
            new Carried.Unreadable("IP fragments of RoCE, or of datagrams that are not whole in the capture");

    private static final int HOP_BY_HOP = 0;
    private static final int ROUTING = 43;
    private static final int IPV6_FRAGMENT = 44;
    private static final int AUTHENTICATION = 51;
    private static final int DESTINATION_OPTIONS = 60;
    private static final int SHORTEST_EXTENSION = 8;

    private IpLayers() {}

    static Carried of(Rest rest) {
        if (rest.lacks(Ipv4Header.SIZE)) {
            return rest.tooShort();
        }
        return switch (rest.bytes().u8(0) >> 4) {
            case 4 -> ipv4(rest);
            case 6 -> rest.lacks(IPV6) ? rest.tooShort() : ipv6(rest);
            default -> Rest.MALFORMED;
        };
    }

    /** A payload that has been put together from fragments. */
    static Carried of(Carried.Fragment.Datagram datagram, Bytes payload) {
        Tunnel.Ends ends = new Tunnel.Ends(datagram.source(), datagram.destination());
        return payload(ends, datagram.protocol(), new Rest(payload, 0, 0, datagram.tunnels()), 0);
    }

    private static Carried ipv4(Rest rest) {
        Ipv4Header ip = new Ipv4Header(rest.bytes());
        if (ip.length() < Ipv4Header.SIZE) {
            return Rest.MALFORMED;
        }
        Tunnel.Ends ends = new Tunnel.Ends(Address.ipv4(ip.source()), Address.ipv4(ip.destination()));
        // Segmentation offload may leave the length 0.
        Rest datagram = ip.totalLength() == 0 ? rest : rest.sized(ip.totalLength());
        return ip.isFragment()
                ? fragment(
                        ends,
                        ip.protocol(),
                        ip.identification(),
                        ip.fragmentOffset(),
                        !ip.hasMoreFragments(),
                        datagram.after(ip.length()))
                : payload(ends, ip.protocol(), datagram, ip.length());
    }

    private static Carried ipv6(Rest rest) {
        Bytes ip = rest.bytes();
        Tunnel.Ends ends = new Tunnel.Ends(Address.ipv6(ip, 8), Address.ipv6(ip, 24));
        return payload(ends, ip.u8(6), ip.u16(4) == 0 ? rest : rest.sized(IPV6 + ip.u16(4)), IPV6);
    }

    /** {@code datagram} starts with the IP header, whose length is 0 if it was in fragments. */
    private static Carried payload(Tunnel.Ends ends, int firstProtocol, Rest datagram, int ipLength) {
        Bytes bytes = datagram.bytes();
        int protocol = firstProtocol;
        int at = ipLength;
        while (isExtension(protocol)) {
            if (datagram.lacks(at + SHORTEST_EXTENSION)) {
                return datagram.tooShort();
            }
            // A fragment header with no offset and no more to come holds a whole datagram (RFC 6946).
            if (protocol == IPV6_FRAGMENT && (bytes.u16(at + 2) & ~6) != 0) {
                int place = bytes.u16(at + 2);
                return fragment(
                        ends,
                        bytes.u8(at),
                        bytes.i32(at + 4),
                        place & ~7,
                        (place & 1) == 0,
                        datagram.after(at + SHORTEST_EXTENSION));
            }
            int unit = protocol == IPV6_FRAGMENT ? 0 : protocol == AUTHENTICATION ? 4 : 8;
            protocol = bytes.u8(at);
            at += SHORTEST_EXTENSION + unit * bytes.u8(at + 1);
        }
        return switch (protocol) {
            case TcpHeader.PROTOCOL ->
                datagram.lacks(at + TcpHeader.SIZE) ? datagram.tooShort() : tcp(ends, datagram, at);
            case UdpHeader.PROTOCOL ->
                datagram.lacks(at + UdpHeader.SIZE) ? datagram.tooShort() : udp(ends, datagram, at);
            default -> Tunnels.inIp(protocol, datagram.after(at), ends);
        };
    }

    private static boolean isExtension(int protocol) {
        return switch (protocol) {
            case HOP_BY_HOP, ROUTING, IPV6_FRAGMENT, AUTHENTICATION, DESTINATION_OPTIONS -> true;
            default -> false;
        };
    }

    private static Carried fragment(
            Tunnel.Ends ends, int protocol, int identification, int offset, boolean last, Rest data) {
        Carried.Fragment.Datagram datagram = new Carried.Fragment.Datagram(
                ends.source(), ends.destination(), data.tunnels(), protocol, identification);
        return data.missing() > 0 ? FRAGMENT : new Carried.Fragment(datagram, offset, last, data.bytes());
    }

    private static Carried udp(Tunnel.Ends ends, Rest datagram, int at) {
        int port = new UdpHeader(datagram.bytes().from(at)).destinationPort();
        if (port != IbFrame.UDP_PORT) {
            return Tunnels.inUdp(port, datagram.after(at + UdpHeader.SIZE), ends);
        }
        // The ICRC covers the IP header, and fragments have changed that.
        return at == 0
                ? FRAGMENT
                : Layers.ib(Carried.Link.ROCE_V2, ends.source(), ends.destination(), datagram, at + UdpHeader.SIZE);
    }

    private static Carried tcp(Tunnel.Ends ends, Rest datagram, int at) {
        Bytes segment = datagram.bytes().from(at);
        TcpHeader tcp = new TcpHeader(segment);
        int missing = datagram.missing();
        if (tcp.length() < TcpHeader.SIZE || tcp.length() > segment.length() + missing) {
            return Rest.MALFORMED;
        }
        Bytes payload = segment.from(Math.min(tcp.length(), segment.length()));
        return new Carried.Tcp(
                ends.source(),
                ends.destination(),
                datagram.tunnels(),
                datagram.offset(),
                at,
                tcp,
                missing > 0 ? Carried.Checksum.UNKNOWN : checksum(ends, tcp),
                payload,
                segment.length() + missing - tcp.length() - payload.length(),
                at == 0 ? Ecn.NOT_ECT : Ecn.of(datagram.bytes(), 0));
    }

    /** Under offload the field holds 0 or the sum of the pseudo-header, with or without the length. */
    private static Carried.Checksum checksum(Tunnel.Ends ends, TcpHeader tcp) {
        long sum = ends.source().sum() + ends.destination().sum() + TcpHeader.PROTOCOL;
        int unsized = ~InternetChecksum.of(sum, Bytes.EMPTY) & 0xFFFF;
        int pseudo = ~InternetChecksum.of(sum + tcp.bytes().length(), Bytes.EMPTY) & 0xFFFF;
        if (tcp.checksum() == 0 || tcp.checksum() == pseudo || tcp.checksum() == unsized) {
            return Carried.Checksum.UNKNOWN;
        }
        return InternetChecksum.of(pseudo, tcp.bytes()) == 0 ? Carried.Checksum.GOOD : Carried.Checksum.BAD;
    }
}
