package io.qpsim.streams.internal.port;

import io.qpsim.streams.internal.codec.ib.Header;
import io.qpsim.streams.internal.codec.ib.IbContent;
import io.qpsim.streams.internal.codec.ib.IbFrame;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.codec.ib.Route;
import io.qpsim.streams.internal.codec.net.Ethernet;
import io.qpsim.streams.internal.codec.net.Ipv4Header;
import io.qpsim.streams.internal.codec.net.UdpHeader;
import io.qpsim.streams.internal.network.WirePacket;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PortAddress;
import java.util.Optional;

/** RoCEv2 as a UDP socket has it: the packet and its ICRC, without the IP header that the ICRC covers. */
public final class RoceDatagrams {
    private static final int IDENTIFICATION = Ethernet.HEADER + Ipv4Header.IDENTIFICATION;
    private static final int BTH = Ethernet.HEADER + Ipv4Header.SIZE + UdpHeader.SIZE;
    private static final int DONT_FRAGMENT = Ipv4Header.DONT_FRAGMENT;
    private static final int CRC32_REFLECTED = 0xEDB88320;

    private RoceDatagrams() {}

    /** What a socket must send for a frame. */
    public record Datagram(Ipv4Address to, Bytes payload) {}

    /** Empty if the frame is not UDP to the RoCE port. Nothing else is checked, since faults may have damaged it. */
    public static Optional<Datagram> of(Bytes frame) {
        if (!Ipv4Header.isIn(frame, UdpHeader.SIZE)) {
            return Optional.empty();
        }
        Ipv4Header ip = new Ipv4Header(frame.from(Ethernet.HEADER));
        UdpHeader udp = new UdpHeader(ip.bytes().from(Ipv4Header.SIZE));
        return ip.length() == Ipv4Header.SIZE && udp.destinationPort() == IbFrame.UDP_PORT
                ? Optional.of(new Datagram(ip.destination(), frame.from(BTH)))
                : Optional.empty();
    }

    /** Empty if the datagram is too short for a BTH and an ICRC. */
    public static Optional<IbPacket> packetIn(Bytes datagram) {
        return datagram.length() < Header.BTH.size() + IbFrame.ICRC
                ? Optional.empty()
                : Optional.of(new IbPacket(datagram.slice(0, datagram.length() - IbFrame.ICRC)));
    }

    /**
     * The frame that a datagram came in. The socket hides the identification and the flags, so they are those under
     * which the ICRC holds. Of their 32 bits, 15 are known to be 0 and still check the packet; if they are not, the
     * frame has a wrong ICRC.
     */
    public static WirePacket received(
            PortAddress from, String host, Ipv4Address to, ConnectionId connection, IbContent content, Bytes datagram) {
        int icrc = datagram.i32(datagram.length() - IbFrame.ICRC);
        Bytes guess = new IbFrame(Route.RoceV2.between(from, to, 0, DONT_FRAGMENT), content.packet()).encode();
        int end = guess.length() - IbFrame.ICRC;
        int change = changeThatGives(icrc ^ guess.i32(end), end - IDENTIFICATION);
        Route route = (change & 0xFFFF & ~DONT_FRAGMENT) != 0
                ? null
                : Route.RoceV2.between(from, to, change >>> 16, DONT_FRAGMENT ^ (change & 0xFFFF));
        Bytes frame =
                route == null ? guess.slice(0, BTH).concat(datagram) : new IbFrame(route, content.packet()).encode();
        return new IbWirePacket(
                from.address().toString(), host, to, connection, content, route, frame, content.isReliable(), 0);
    }

    /**
     * A CRC is linear, so running its register back over zeros turns a difference in it into one in an earlier word.
     */
    private static int changeThatGives(int icrcDifference, int bytesFromWordToIcrc) {
        int register = Integer.reverseBytes(icrcDifference);
        for (int bit = 0; bit < 8 * bytesFromWordToIcrc && register != 0; bit++) {
            register = register < 0 ? (register ^ CRC32_REFLECTED) << 1 | 1 : register << 1;
        }
        return Integer.reverseBytes(register);
    }
}
