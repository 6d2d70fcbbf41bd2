package io.qpsim.streams.internal.inspect.capture;

import io.qpsim.streams.internal.codec.net.Ethernet;

/** Names what is not read, and says whether RDMA may be inside. Of an unknown EtherType or IP protocol, it may. */
final class OtherProtocols {
    private static final int FIRST_ETHERTYPE = 0x0600;

    private OtherProtocols() {}

    /** IEEE 802.3 has a length in the place of the EtherType. */
    static boolean isLength(int type) {
        return type < FIRST_ETHERTYPE;
    }

    static Carried ofEtherType(int type) {
        return switch (type) {
            case Ethernet.ARP, 0x8035 -> new Carried.Other("ARP");

            case 0x8809 -> new Carried.Other("LACP");
            case 0x888E -> new Carried.Other("EAPOL");
            case 0x88CC -> new Carried.Other("LLDP");
            case 0x88F7 -> new Carried.Other("PTP");
            case 0x8906, 0x8914 -> new Carried.Other("FCoE");
            case 0x8864 -> unread("PPPoE");
            case 0x88E5 -> unread("MACsec");
            default ->
                isLength(type)
                        ? new Carried.Other("LLC, such as STP")
                        : unread(String.format("EtherType 0x%04X", type));
        };
    }

    static Carried ofIpProtocol(int protocol) {
        return switch (protocol) {
            case 1, 58 -> new Carried.Other("ICMP");
            case 2 -> new Carried.Other("IGMP");
            case 89 -> new Carried.Other("OSPF");
            case 103 -> new Carried.Other("PIM");
            case 112 -> new Carried.Other("VRRP");
            case 50 -> unread("IPsec ESP");
            case 115 -> unread("L2TP");
            case 132 -> unread("SCTP");
            default -> unread("IP protocol " + protocol);
        };
    }

    static Carried ofUdpPort(int port) {
        return switch (port) {
            case 1701 -> unread("L2TP");
            case 2152 -> unread("GTP-U");
            case 4500 -> unread("IPsec ESP");
            case 37008 -> unread("TZSP");
            case 51820 -> unread("WireGuard");
            default -> new Carried.Other("UDP, not to RoCE's port 4791");
        };
    }

    static Carried unread(String protocol) {
        return new Carried.Unreadable("frames of " + protocol + ", which is not read");
    }
}
