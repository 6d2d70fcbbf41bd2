package io.qpsim.streams.internal.capture;

import io.qpsim.streams.internal.bits.InternetChecksum;
import io.qpsim.streams.internal.ib.IbFrame;
import io.qpsim.wire.Bytes;

/**
 * Takes the headers off a frame, down to TCP's payload or the InfiniBand packet. The simulator's own frame codecs read
 * only what it sends; a capture also has other links, tags, IPv6 and frames without their ends.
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
    private static final int ETHERTYPE_IPV4 = 0x0800;
    private static final int ETHERTYPE_IPV6 = 0x86DD;
    private static final int ETHERTYPE_ROCE = 0x8915;
    private static final int IPV4 = 20;
    private static final int IPV6 = 40;
    private static final int TCP = 20;
    private static final int UDP = 8;
    private static final int PROTOCOL_TCP = 6;
    private static final int PROTOCOL_UDP = 17;
    private static final int IPV6_FRAGMENT = 44;

    private static final Carried OTHER = new Carried.Other();
    private static final Carried SNAPPED =
            new Carried.Unreadable("frames that the snap length cuts inside their headers");
    private static final Carried MALFORMED =
            new Carried.Unreadable("frames whose link, IP, TCP or UDP header is malformed");
    private static final Carried FRAGMENT = new Carried.Unreadable("IP fragments, which are not put together");

    private Layers() {}

    public static Carried of(Frame frame) {
        Bytes bytes = frame.bytes();
        int missing = frame.missing();
        return switch (frame.linkType()) {
            case LINKTYPE_ETHERNET -> byEtherType(bytes, 12, 14, missing);
            case LINKTYPE_LINUX_SLL -> byEtherType(bytes, 14, 16, missing);
            case LINKTYPE_LINUX_SLL2 -> byEtherType(bytes, 0, 20, missing);
            case LINKTYPE_RAW, LINKTYPE_IPV4, LINKTYPE_IPV6 -> ip(bytes, missing);
            case LINKTYPE_NULL, LINKTYPE_LOOP -> ip(bytes.from(Math.min(4, bytes.length())), missing);
            case LINKTYPE_INFINIBAND -> infiniband(bytes, missing);
            case LINKTYPE_ERF -> erf(bytes, missing);
            default -> new Carried.Unreadable("frames of link type " + frame.linkType() + ", which is not read");
        };
    }

    private static Carried erf(Bytes record, int missing) {
        int start = ERF_HEADER;
        // The top bit of the type, and of each extension header, says that one more follows.
        for (int more = 8; start <= record.length() && record.u8(more) >= 0x80; start += 8) {
            more = start;
        }
        if (start + 2 > record.length()) {
            return tooShort(missing);
        }
        int type = record.u8(8) & 0x7F;
        start += type == ERF_ETHERNET ? 2 : 0;
        int onTheWire = record.u16(14);
        Bytes bytes = record.slice(start, Math.min(onTheWire, record.length() - start));
        return switch (type) {
            case ERF_INFINIBAND -> infiniband(bytes, onTheWire - bytes.length());
            case ERF_ETHERNET -> byEtherType(bytes, 12, 14, onTheWire - bytes.length());
            default -> new Carried.Unreadable("ERF records of type " + type + ", which is not read");
        };
    }

    private static Carried infiniband(Bytes bytes, int missing) {
        if (bytes.length() < IbFrame.LRH) {
            return tooShort(missing);
        }
        Address source = Address.lid(bytes, 6);
        return new Carried.Ib(
                Carried.Link.INFINIBAND, source, Address.lid(bytes, 2), bytes, IbFrame.bthOffset(bytes), missing);
    }

    private static Carried byEtherType(Bytes frame, int typeAt, int header, int missing) {
        if (frame.length() < header) {
            return tooShort(missing);
        }
        int type = frame.u16(typeAt);
        int start = header;
        for (; type == 0x8100 || type == 0x88A8 || type == 0x9100; start += 4) {
            if (frame.length() < start + 4) {
                return tooShort(missing);
            }
            type = frame.u16(start + 2);
        }
        return switch (type) {
            case ETHERTYPE_IPV4, ETHERTYPE_IPV6 -> ip(frame.from(start), missing);
            case ETHERTYPE_ROCE -> roceV1(frame.from(start), missing);
            default -> OTHER;
        };
    }

    private static Carried roceV1(Bytes grh, int missing) {
        if (grh.length() < IbFrame.GRH) {
            return tooShort(missing);
        }
        int length = Math.min(IbFrame.GRH + grh.u16(4), grh.length() + missing);
        Bytes bytes = grh.slice(0, Math.min(length, grh.length()));
        Address source = Address.ipv6(grh, 8);
        return new Carried.Ib(
                Carried.Link.ROCE_V1, source, Address.ipv6(grh, 24), bytes, IbFrame.GRH, length - bytes.length());
    }

    private static Carried ip(Bytes bytes, int missing) {
        if (bytes.length() < IPV4) {
            return tooShort(missing);
        }
        return switch (bytes.u8(0) >> 4) {
            case 4 -> ipv4(bytes, missing);
            case 6 -> bytes.length() < IPV6 ? tooShort(missing) : ipv6(bytes, missing);
            default -> MALFORMED;
        };
    }

    private static Carried ipv4(Bytes bytes, int missing) {
        int header = 4 * (bytes.u8(0) & 0x0F);
        int protocol = bytes.u8(9);
        if ((bytes.u16(6) & 0x3FFF) != 0) {
            return protocol == PROTOCOL_TCP || protocol == PROTOCOL_UDP ? FRAGMENT : OTHER;
        }
        return header < IPV4
                ? MALFORMED
                : new Datagram(Address.ipv4(bytes, 12), Address.ipv4(bytes, 16), bytes, header)
                        .carried(protocol, bytes.u16(2), missing);
    }

    private static Carried ipv6(Bytes bytes, int missing) {
        int protocol = bytes.u8(6);
        int header = IPV6;
        // Hop-by-hop options, a routing header, destination options.
        while (protocol == 0 || protocol == 43 || protocol == 60) {
            if (bytes.length() < header + 2) {
                return tooShort(missing);
            }
            protocol = bytes.u8(header);
            header += 8 + 8 * bytes.u8(header + 1);
        }
        return protocol == IPV6_FRAGMENT
                ? FRAGMENT
                : new Datagram(Address.ipv6(bytes, 8), Address.ipv6(bytes, 24), bytes, header)
                        .carried(protocol, bytes.u16(4) == 0 ? 0 : IPV6 + bytes.u16(4), missing);
    }

    private static Carried tooShort(int missing) {
        return missing > 0 ? SNAPPED : MALFORMED;
    }

    /** {@code bytes} start with the IP header, and may run on into Ethernet's padding. */
    private record Datagram(Address source, Address destination, Bytes bytes, int header) {
        Carried carried(int protocol, int claimed, int snapped) {
            if (protocol != PROTOCOL_TCP && protocol != PROTOCOL_UDP) {
                return OTHER;
            }
            // Segmentation offload may leave the length 0.
            int length = claimed == 0 ? bytes.length() + snapped : claimed;
            Bytes whole = bytes.slice(0, Math.min(length, bytes.length()));
            int missing = length - whole.length();
            if (whole.length() < header + (protocol == PROTOCOL_TCP ? TCP : UDP)) {
                return tooShort(missing);
            }
            if (protocol == PROTOCOL_TCP) {
                return tcp(whole.from(header), missing);
            }
            return whole.u16(header + 2) == IbFrame.UDP_PORT
                    ? new Carried.Ib(Carried.Link.ROCE_V2, source, destination, whole, header + UDP, missing)
                    : OTHER;
        }

        private Carried tcp(Bytes tcp, int missing) {
            int offset = 4 * (tcp.u8(12) >> 4);
            if (offset < TCP || offset > tcp.length() + missing) {
                return MALFORMED;
            }
            Bytes payload = tcp.from(Math.min(offset, tcp.length()));
            return new Carried.Tcp(
                    source,
                    tcp.u16(0),
                    destination,
                    tcp.u16(2),
                    tcp.i32(4),
                    tcp.i32(8),
                    tcp.u8(13),
                    missing > 0 ? Carried.Checksum.UNKNOWN : checksum(tcp),
                    payload,
                    tcp.length() + missing - offset - payload.length());
        }

        /** Under offload the field holds 0 or the sum of the pseudo-header, with or without the length. */
        private Carried.Checksum checksum(Bytes tcp) {
            Bytes addresses = source.kind() == Address.Kind.IPV4 ? bytes.slice(12, 8) : bytes.slice(8, 32);
            int unsized = ~InternetChecksum.of(PROTOCOL_TCP, addresses) & 0xFFFF;
            int pseudo = ~InternetChecksum.of((long) unsized + tcp.length(), Bytes.EMPTY) & 0xFFFF;
            int field = tcp.u16(16);
            if (field == 0 || field == pseudo || field == unsized) {
                return Carried.Checksum.UNKNOWN;
            }
            return InternetChecksum.of(pseudo, tcp) == 0 ? Carried.Checksum.GOOD : Carried.Checksum.BAD;
        }
    }
}
