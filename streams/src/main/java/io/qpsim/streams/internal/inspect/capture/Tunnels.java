package io.qpsim.streams.internal.inspect.capture;

import io.qpsim.streams.internal.codec.net.Ethernet;
import io.qpsim.streams.internal.codec.net.Ipv4Header;
import io.qpsim.streams.internal.inspect.capture.Tunnel.Ends;
import io.qpsim.streams.internal.inspect.capture.Tunnel.Kind;
import io.qpsim.wire.Bytes;
import org.jspecify.annotations.Nullable;

/** Takes off the headers of tunnels, and hands what is inside back to {@link Layers}. */
final class Tunnels {
    private static final int DEEPEST = 8;
    private static final Carried TOO_DEEP = new Carried.Unreadable("frames in more than " + DEEPEST + " tunnels");

    private static final int PROTOCOL_IPV4 = 4;
    private static final int PROTOCOL_IPV6 = 41;
    private static final int PROTOCOL_GRE = 47;
    private static final int PROTOCOL_ETHERIP = 97;
    private static final int PROTOCOL_MPLS = 137;
    private static final int PROTOCOL_ETHERNET = 143;

    private static final int PORT_GRE = 4754;
    private static final int PORT_VXLAN = 4789;
    private static final int PORT_VXLAN_GPE = 4790;
    private static final int PORT_GENEVE = 6081;
    private static final int PORT_MPLS = 6635;
    private static final int PORT_LINUX_VXLAN = 8472;

    private static final int VXLAN = 8;
    private static final int VXLAN_VALID_VNI = 0x0800_0000;
    private static final int GPE_NEXT_PROTOCOL = 0x04;
    private static final int GENEVE = 8;

    private static final int GRE_CHECKSUM = 0x8000;
    private static final int GRE_ROUTING = 0x4000;
    private static final int GRE_KEY = 0x2000;
    private static final int GRE_SEQUENCE = 0x1000;
    private static final int GRE_VERSION = 0x0007;
    /** Those below are reserved (RFC 7637 3.4), which tells NVGRE from a bridge with a small key. */
    private static final int FIRST_VSID = 0x1000;

    private static final int TYPE_ERSPAN = 0x88BE;
    private static final int TYPE_ERSPAN_III = 0x22EB;
    private static final int ERSPAN_II = 8;
    private static final int ERSPAN_III = 12;
    private static final int ERSPAN_SUBHEADER = 8;

    private static final int LABEL = 4;
    private static final int BOTTOM_OF_STACK = 0x100;
    private static final int ENTROPY_LABEL_INDICATOR = 7;
    private static final int FIRST_ORDINARY_LABEL = 16;
    private static final int CONTROL_WORD = 4;

    private Tunnels() {}

    static Carried inIp(int protocol, Rest rest, Ends ends) {
        return switch (protocol) {
            case PROTOCOL_IPV4, PROTOCOL_IPV6 ->
                enter(new Tunnel(Kind.IP_IN_IP, Tunnel.NO_ID, ends), Ethernet.IPV4, rest);
            case PROTOCOL_GRE -> gre(rest, ends);
            case PROTOCOL_MPLS -> mpls(rest, ends);
            case PROTOCOL_ETHERNET, PROTOCOL_ETHERIP ->
                enter(
                        new Tunnel(Kind.ETHERNET_IN_IP, Tunnel.NO_ID, ends),
                        Ethernet.BRIDGED,
                        rest.after(protocol == PROTOCOL_ETHERIP ? 2 : 0));
            default -> OtherProtocols.ofIpProtocol(protocol);
        };
    }

    static Carried inUdp(int port, Rest rest, Ends ends) {
        return switch (port) {
            case PORT_VXLAN, PORT_LINUX_VXLAN, PORT_VXLAN_GPE -> vxlan(rest, ends, port == PORT_VXLAN_GPE);
            case PORT_GENEVE -> geneve(rest, ends);
            case PORT_GRE -> gre(rest, ends);
            case PORT_MPLS -> mpls(rest, ends);
            // VXLAN's port is a setting (RFC 7348 5).
            default ->
                opensEthernet(rest.after(VXLAN)) && rest.bytes().i32(0) == VXLAN_VALID_VNI
                        ? vxlan(rest, ends, false)
                        : OtherProtocols.ofUdpPort(port);
        };
    }

    /** RFC 3032 2.1. The innermost ordinary label names the VPN or the pseudowire. */
    static Carried mpls(Rest stack, @Nullable Ends ends) {
        long id = Tunnel.NO_ID;
        int at = 0;
        for (int entry = 0; (entry & BOTTOM_OF_STACK) == 0; at += LABEL) {
            if (stack.lacks(at + LABEL + 1)) {
                return stack.tooShort();
            }
            boolean isEntropy = entry >>> 12 == ENTROPY_LABEL_INDICATOR;
            entry = stack.bytes().i32(at);
            id = isEntropy || entry >>> 12 < FIRST_ORDINARY_LABEL ? id : entry >>> 12;
        }
        // Nothing says what follows the stack, and a MAC address may start as IP or a control word does (RFC 4928).
        Tunnel tunnel = new Tunnel(Kind.MPLS, id, ends);
        Rest rest = stack.after(at);
        int nibble = rest.bytes().u8(0) >> 4;
        if (opensIp(rest)) {
            return enter(tunnel, Ethernet.IPV4, rest);
        }
        if (nibble == 0 && opensEthernet(rest.after(CONTROL_WORD))) {
            return enter(tunnel, Ethernet.BRIDGED, rest.after(CONTROL_WORD));
        }
        if (opensEthernet(rest)) {
            return enter(tunnel, Ethernet.BRIDGED, rest);
        }
        if (nibble == 0 && opensIp(rest.after(CONTROL_WORD))) {
            return enter(tunnel, Ethernet.IPV4, rest.after(CONTROL_WORD));
        }
        return nibble == 4 || nibble == 6
                ? enter(tunnel, Ethernet.IPV4, rest)
                : OtherProtocols.unread("MPLS with a payload of unknown kind");
    }

    /** RFC 7348 5. The Generic Protocol Extension adds a next protocol. */
    private static Carried vxlan(Rest rest, Ends ends, boolean extended) {
        if (rest.lacks(VXLAN)) {
            return rest.tooShort();
        }
        Bytes header = rest.bytes();
        Tunnel tunnel = new Tunnel(Kind.VXLAN, header.i32(4) >>> 8, ends);
        return switch (extended && (header.u8(0) & GPE_NEXT_PROTOCOL) != 0 ? header.u8(3) : 3) {
            case 1, 2 -> enter(tunnel, Ethernet.IPV4, rest.after(VXLAN));
            case 3 -> enter(tunnel, Ethernet.BRIDGED, rest.after(VXLAN));
            case 5 -> enter(tunnel, Ethernet.MPLS, rest.after(VXLAN));
            default -> OtherProtocols.unread("VXLAN-GPE with next protocol " + header.u8(3));
        };
    }

    /** RFC 8926 3.4. */
    private static Carried geneve(Rest rest, Ends ends) {
        if (rest.lacks(GENEVE)) {
            return rest.tooShort();
        }
        Bytes header = rest.bytes();
        return header.u8(0) >> 6 != 0
                ? OtherProtocols.unread("Geneve version " + (header.u8(0) >> 6))
                : enter(
                        new Tunnel(Kind.GENEVE, header.i32(4) >>> 8, ends),
                        header.u16(2),
                        rest.after(GENEVE + 4 * header.u8(0)));
    }

    /** RFC 2784, with the key and the sequence number of RFC 2890 and the routing of RFC 1701. */
    private static Carried gre(Rest rest, Ends ends) {
        if (rest.lacks(4)) {
            return rest.tooShort();
        }
        Bytes header = rest.bytes();
        int flags = header.u16(0);
        if ((flags & GRE_VERSION) != 0) {
            return OtherProtocols.unread("GRE version " + (flags & GRE_VERSION));
        }
        int keyAt = (flags & (GRE_CHECKSUM | GRE_ROUTING)) == 0 ? 4 : 8;
        int length = keyAt + 4 * Integer.bitCount(flags & (GRE_KEY | GRE_SEQUENCE));
        for (boolean routed = (flags & GRE_ROUTING) != 0; routed && !rest.lacks(length + 4); ) {
            routed = header.u8(length + 3) != 0;
            length += 4 + header.u8(length + 3);
        }
        if (rest.lacks(length)) {
            return rest.tooShort();
        }
        int type = header.u16(2);
        long key = (flags & GRE_KEY) == 0 ? Tunnel.NO_ID : header.u32(keyAt);
        Rest inner = rest.after(length);
        if (type == TYPE_ERSPAN_III) {
            return erspan3(inner, ends);
        }
        if (type == TYPE_ERSPAN) {
            return erspan(inner, ends, (flags & GRE_SEQUENCE) != 0);
        }
        boolean isNvgre = type == Ethernet.BRIDGED && key >> 8 >= FIRST_VSID;
        return enter(isNvgre ? new Tunnel(Kind.NVGRE, key >> 8, ends) : new Tunnel(Kind.GRE, key, ends), type, inner);
    }

    /**
     * Type I has no header and type II a sequence number in GRE, but where the frame itself starts is the better sign.
     */
    private static Carried erspan(Rest rest, Ends ends, boolean sequenced) {
        boolean afterHeader = opensEthernet(rest.after(ERSPAN_II));
        if (afterHeader == opensEthernet(rest) ? !sequenced : !afterHeader) {
            return enter(new Tunnel(Kind.ERSPAN_I, Tunnel.NO_ID, ends), Ethernet.BRIDGED, rest);
        }
        return rest.lacks(ERSPAN_II)
                ? rest.tooShort()
                : enter(new Tunnel(Kind.ERSPAN_II, sessionOf(rest), ends), Ethernet.BRIDGED, rest.after(ERSPAN_II));
    }

    private static Carried erspan3(Rest rest, Ends ends) {
        if (rest.lacks(ERSPAN_III)) {
            return rest.tooShort();
        }
        int flags = rest.bytes().u16(10);
        int frameType = flags >> 10 & 0x1F;
        Tunnel tunnel = new Tunnel(Kind.ERSPAN_III, sessionOf(rest), ends);
        Rest inner = rest.after(ERSPAN_III + (flags & 1) * ERSPAN_SUBHEADER);
        return switch (frameType) {
            case 0 -> enter(tunnel, Ethernet.BRIDGED, inner);
            case 2 -> enter(tunnel, Ethernet.IPV4, inner);
            default -> OtherProtocols.unread("ERSPAN III with frame type " + frameType);
        };
    }

    private static int sessionOf(Rest erspan) {
        return erspan.bytes().u16(2) & 0x3FF;
    }

    /** IP tells its own version, so either EtherType does for both. */
    private static Carried enter(Tunnel tunnel, int etherType, Rest rest) {
        if (rest.tunnels().size() >= DEEPEST
                && rest.tunnels().stream()
                                .filter(outer -> outer.kind() != Kind.VLAN)
                                .count()
                        >= DEEPEST) {
            return TOO_DEEP;
        }
        Rest inner = rest.inside(tunnel);
        if (etherType == Ethernet.BRIDGED) {
            return Layers.ethernet(inner);
        }
        return OtherProtocols.isLength(etherType)
                ? OtherProtocols.unread(String.format("%s with protocol 0x%04X", tunnel.kind(), etherType))
                : Layers.byEtherType(etherType, inner);
    }

    private static boolean opensEthernet(Rest rest) {
        if (rest.lacks(Ethernet.HEADER)) {
            return false;
        }
        int type = Ethernet.typeOf(rest.bytes());
        return switch (type) {
            case Ethernet.IPV4, Ethernet.IPV6 -> opensIp(rest.after(Ethernet.HEADER));
            case Ethernet.ROCE, Ethernet.ARP, Ethernet.MPLS -> true;
            default -> Ethernet.isVlan(type);
        };
    }

    /** IPv6 has no checksum, so its length must fill the frame but for padding and a frame check sequence. */
    private static boolean opensIp(Rest rest) {
        if (rest.lacks(Ipv4Header.SIZE)) {
            return false;
        }
        Bytes bytes = rest.bytes();
        Ipv4Header ip = new Ipv4Header(bytes);
        int onTheWire = bytes.length() + rest.missing();
        int spare = onTheWire - IpLayers.IPV6 - bytes.u16(4);
        return switch (bytes.u8(0) >> 4) {
            case 4 -> ip.checksumHolds() || ip.totalLength() == onTheWire;
            case 6 -> spare <= 10 && (spare >= 0 || rest.isMirrored());
            default -> false;
        };
    }
}
