package io.qpsim.streams.internal.inspect.capture;

import io.qpsim.streams.internal.codec.ib.IbFrame;
import io.qpsim.streams.internal.codec.net.Ethernet;
import io.qpsim.streams.internal.codec.net.PauseFrame;
import io.qpsim.wire.Bytes;
import java.util.HexFormat;
import java.util.List;

/**
 * Takes the headers off a frame, down to TCP's payload or the innermost InfiniBand packet. The link's are read here,
 * and the rest by {@link IpLayers} and {@link Tunnels}.
 */
public final class Layers {
    private static final int LINKTYPE_NULL = 0;
    private static final int LINKTYPE_ETHERNET = 1;
    private static final int LINKTYPE_RAW = 101;
    private static final int LINKTYPE_LOOP = 108;
    private static final int LINKTYPE_LINUX_SLL = 113;
    private static final int LINKTYPE_ERF = 197;
    private static final int LINKTYPE_IPV4 = 228;
    private static final int LINKTYPE_IPV6 = 229;
    private static final int LINKTYPE_INFINIBAND = 247;
    private static final int LINKTYPE_LINUX_SLL2 = 276;
    private static final int ERF_HEADER = 16;
    private static final int ERF_ETHERNET = 2;
    private static final int ERF_INFINIBAND = 21;
    private static final int ERF_METADATA = 27;
    private static final int VLAN_TAG = 4;
    /** Any number are read, but a frame of nothing else must not make a list as long. */
    private static final int MOST_TAGS_KEPT = 16;

    private Layers() {}

    public static Carried of(Frame frame) {
        Rest rest = new Rest(frame.bytes(), frame.missing(), 0, List.of());
        return switch (frame.linkType()) {
            case LINKTYPE_ETHERNET -> ethernet(rest);
            case LINKTYPE_LINUX_SLL -> link(rest, 14, 16);
            case LINKTYPE_LINUX_SLL2 -> link(rest, 0, 20);
            case LINKTYPE_RAW, LINKTYPE_IPV4, LINKTYPE_IPV6 -> IpLayers.of(rest);
            case LINKTYPE_NULL, LINKTYPE_LOOP -> IpLayers.of(rest.after(4));
            case LINKTYPE_INFINIBAND -> infiniband(rest);
            case LINKTYPE_ERF -> erf(rest);
            default -> new Carried.Unreadable("frames of link type " + frame.linkType() + ", which is not read");
        };
    }

    static Carried byEtherType(int outerType, Rest tagged) {
        int type = outerType;
        Rest rest = tagged;
        while (Ethernet.isVlan(type)) {
            if (rest.lacks(VLAN_TAG)) {
                return rest.tooShort();
            }
            // VLAN 0 only gives a priority.
            int vlan = rest.bytes().u16(0) & 0xFFF;
            type = rest.bytes().u16(2);
            rest = rest.after(VLAN_TAG);
            if (vlan != 0 && rest.tunnels().size() < MOST_TAGS_KEPT) {
                rest = rest.inside(new Tunnel(Tunnel.Kind.VLAN, vlan, null));
            }
        }
        return switch (type) {
            case Ethernet.IPV4, Ethernet.IPV6 -> IpLayers.of(rest);
            case Ethernet.ROCE -> roceV1(rest);
            case PauseFrame.ETHERTYPE -> pause("an unknown port", rest);
            case Ethernet.MPLS, Ethernet.MPLS_UPSTREAM -> Tunnels.mpls(rest, null);
            default -> OtherProtocols.ofEtherType(type);
        };
    }

    static Carried ethernet(Rest frame) {
        if (!frame.lacks(Ethernet.HEADER) && Ethernet.typeOf(frame.bytes()) == PauseFrame.ETHERTYPE) {
            return pause(
                    HexFormat.ofDelimiter(":")
                            .formatHex(frame.bytes().slice(6, 6).toArray()),
                    frame.after(Ethernet.HEADER));
        }
        return link(frame, Ethernet.ADDRESSES, Ethernet.HEADER);
    }

    private static Carried pause(String sender, Rest control) {
        return new Carried.Pause(sender, PauseFrame.quantaOf(control.bytes()).orElse(0));
    }

    private static Carried link(Rest frame, int typeAt, int header) {
        return frame.lacks(header)
                ? frame.tooShort()
                : byEtherType(frame.bytes().u16(typeAt), frame.after(header));
    }

    private static Carried erf(Rest rest) {
        Bytes record = rest.bytes();
        int start = ERF_HEADER;
        // The top bit of the type, and of each extension header, says that one more follows.
        for (int more = 8; start <= record.length() && record.u8(more) >= 0x80; start += 8) {
            more = start;
        }
        if (rest.lacks(start + 2)) {
            return rest.tooShort();
        }
        int type = record.u8(8) & 0x7F;
        int onTheWire = record.u16(14);
        return switch (type) {
            case ERF_INFINIBAND -> infiniband(rest.after(start).sized(onTheWire));
            case ERF_ETHERNET -> ethernet(rest.after(start + 2).sized(onTheWire));
            case ERF_METADATA -> new Carried.Other("ERF metadata");
            default -> new Carried.Unreadable("ERF records of type " + type + ", which is not read");
        };
    }

    private static Carried infiniband(Rest rest) {
        if (rest.lacks(IbFrame.LRH)) {
            return rest.tooShort();
        }
        Bytes lrh = rest.bytes();
        return ib(Carried.Link.INFINIBAND, Address.lid(lrh, 6), Address.lid(lrh, 2), rest, IbFrame.bthOffset(lrh));
    }

    private static Carried roceV1(Rest rest) {
        if (rest.lacks(IbFrame.GRH)) {
            return rest.tooShort();
        }
        Bytes grh = rest.bytes();
        int claimed = IbFrame.GRH + grh.u16(4);
        int length = rest.isMirrored() ? claimed : Math.min(claimed, grh.length() + rest.missing());
        return ib(Carried.Link.ROCE_V1, Address.ipv6(grh, 8), Address.ipv6(grh, 24), rest.sized(length), IbFrame.GRH);
    }

    static Carried ib(Carried.Link link, Address source, Address destination, Rest rest, int bth) {
        return new Carried.Ib(
                link, source, destination, rest.tunnels(), rest.offset(), rest.bytes(), bth, rest.missing());
    }
}
