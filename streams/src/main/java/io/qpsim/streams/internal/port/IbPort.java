package io.qpsim.streams.internal.port;

import static java.util.Objects.requireNonNull;

import io.qpsim.config.internal.Rules;
import io.qpsim.streams.internal.codec.ib.IbContent;
import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.codec.ib.IbFrame;
import io.qpsim.streams.internal.codec.ib.IbOpcode;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.codec.ib.Route;
import io.qpsim.streams.internal.codec.net.Ecn;
import io.qpsim.streams.internal.codec.net.UdpHeader;
import io.qpsim.streams.internal.model.Credit;
import io.qpsim.streams.internal.network.Network;
import io.qpsim.streams.internal.network.WirePacket;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import io.qpsim.wire.AddressVector;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Gid;
import io.qpsim.wire.GlobalRoute;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PortAddress;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A port on native InfiniBand or on RoCEv2: gives packets their routes, and checks those of what arrives. */
public record IbPort(Network.Port port, boolean isNative) {
    private static final int DONT_FRAGMENT = 0x4000;
    private static final int ETHERNET_HEADER = 14;

    /** Linux leaves this much of the IP MTU for headers. */
    private static final int ROCE_HEADERS = 96;
    /** By custom, data has DSCP 26, which is priority 3, and CNPs have DSCP 48. */
    private static final int DATA_TOS = 26 << 2;

    private static final int CNP_TOS = 48 << 2 | Ecn.ECT_0;

    /** What all packets from one QP to another share. {@code name} is that of the host or the group. */
    public record Way(Ipv4Address to, String name, Route route, boolean hasRawEnd) {}

    /** A packet to send, with what patterns need to know of it. */
    public record Outgoing(
            Way way, IbContent content, Origin origin, boolean again, EventId cause, Credit.@Nullable Ticket ticket) {}

    /** What a frame amounts to. */
    public sealed interface Arrival {
        EventId cause();
    }

    public record Incoming(Ipv4Address from, IbFrame frame, Bytes bytes, EventId cause) implements Arrival {
        public Bytes globalHeader() {
            return frame.globalHeader(bytes);
        }

        public IbPacket packet() {
            return frame.packet();
        }

        /** Whether a switch has marked it with CE. */
        public boolean isMarked() {
            return !(frame.route() instanceof Route.Native) && Ecn.ofFrame(bytes) == Ecn.CE;
        }
    }

    public record Refused(IbFrame.Unsound why, EventId cause) implements Arrival {}

    /** The largest that fits the link. */
    public int pathMtu() {
        return isNative ? 4096 : Math.max(256, Math.min(4096, Integer.highestOneBit(port.mtu() - ROCE_HEADERS)));
    }

    public Addresses addresses() {
        return new Addresses(port, isNative);
    }

    /** Whether a packet for this host or group would go anywhere. */
    public boolean reaches(Ipv4Address host) {
        return host.isMulticast() ? !port.leadsOutside() : port.hasNeighbour(host);
    }

    /** It serves every packet for the same QP, except that CNPs have their own. With no {@code path} it is the usual one. */
    public Way wayOf(IbPacket packet, int sourceQpn, Ipv4Address to, @Nullable AddressVector path) {
        Route route = routeOf(
                packet,
                sourceQpn,
                to,
                path == null && to.isMulticast() ? addresses().pathTo(to) : path);
        return new Way(to, port.neighbour(to).orElseGet(to::toString), route, port.hasRawEnd(to));
    }

    public WirePacket frame(Outgoing out) {
        IbFrame frame = new IbFrame(out.way.route, out.content.packet());
        return onTheWire(out, frame.route(), frame.encode(out.content.buffer()));
    }

    /** Sends bytes that need not be a frame at all. */
    public WirePacket frame(Outgoing out, Bytes bytes) {
        return onTheWire(out, null, bytes);
    }

    public Arrival check(Bytes bytes, EventId cause) {
        IbFrame.Decoded decoded = isNative ? IbFrame.decodeNative(bytes) : IbFrame.decodeEthernet(bytes);
        if (!(decoded instanceof IbFrame.Sound sound)) {
            return new Refused((IbFrame.Unsound) decoded, cause);
        }
        IbPacket packet = sound.frame().packet();
        Optional<Ipv4Address> from = senderOf(sound.frame());
        // We are a full member, so only the partition has to match.
        String problem = from.isEmpty()
                ? "its addresses are wrong"
                : packet.isSet(IbField.TVER)
                        ? "TVer is not 0"
                        : (packet.get(IbField.P_KEY) | 0x8000) != IbPacket.DEFAULT_P_KEY
                                ? "its P_Key is another partition's"
                                : null;
        return problem == null
                ? new Incoming(from.orElseThrow(), sound.frame(), bytes, cause)
                : new Refused(new IbFrame.Unsound(Rules.PKT_5_SILENT_DROP, problem), cause);
    }

    private Route routeOf(IbPacket packet, int sourceQpn, Ipv4Address to, @Nullable AddressVector path) {
        Addresses addresses = addresses();
        Ipv4Address own = port.address();

        GlobalRoute global = path == null ? null : path.global().orElse(null);
        if (isNative) {
            return new Route.Native(
                    0,
                    0,
                    0,
                    path == null ? addresses.lidOf(to) : path.lid(),
                    addresses.lidOf(own),
                    global == null
                            ? null
                            : Route.Grh.of(addresses.gidsOf(own).get(0), global, IbFrame.GRH_NEXT_HEADER));
        }

        boolean isCnp = packet.opcode() == IbOpcode.CNP;
        int flow = Route.sourcePortOf(
                global == null ? 0 : global.flowLabel(),
                sourceQpn,
                packet.has(IbField.DEST_QP) ? packet.getInt(IbField.DEST_QP) : 0);
        // The ICRC covers the port, and a live host has one socket.
        PortAddress source = new PortAddress(own, port.leadsOutside() ? IbFrame.UDP_PORT : isCnp ? 0 : flow);
        int tos = isCnp ? CNP_TOS : tosOf(global == null ? 0 : global.trafficClass());
        if (global == null) {
            return new Route.RoceV2(
                    Route.macsOf(own, Gid.of(to), to), tos, 0, DONT_FRAGMENT, Route.RoceV2.TTL, source, to);
        }
        Bytes macs = Route.macsOf(own, global.destination(), to);
        return global.gidIndex() == Addresses.IPV4_INDEX
                ? new Route.RoceV2(macs, tos, 0, DONT_FRAGMENT, global.hopLimit(), source, to)
                : new Route.RoceV2Ipv6(
                        macs,
                        Route.Grh.of(addresses.gidsOf(own).get(global.gidIndex()), global, UdpHeader.PROTOCOL)
                                .withTrafficClass(tos),
                        source.port());
    }

    private int tosOf(int trafficClass) {
        if (port.switches().isEmpty()) {
            return trafficClass;
        }
        return (trafficClass == 0 ? DATA_TOS : trafficClass & ~Ecn.CE) | (port.hasEcn() ? Ecn.ECT_0 : Ecn.NOT_ECT);
    }

    private WirePacket onTheWire(Outgoing out, @Nullable Route route, Bytes bytes) {
        return new IbWirePacket(
                port.origin().host(),
                out.way.name,
                out.way.to,
                requireNonNull(out.origin.connection()),
                out.content,
                route,
                bytes,
                out.content.isReliable() && !out.way.hasRawEnd,
                isNative ? 0 : bytes.length() - ETHERNET_HEADER);
    }

    /** Empty unless the frame is for this port, or for a group. */
    private Optional<Ipv4Address> senderOf(IbFrame frame) {
        Ipv4Address own = port.address();
        if (frame.route() instanceof Route.RoceV2 ip) {
            boolean ours = ip.destination().equals(own) || ip.destination().isMulticast();
            return ours && port.hasNeighbour(ip.source().address())
                    ? Optional.of(ip.source().address())
                    : Optional.empty();
        }
        Addresses addresses = addresses();
        Gid destination = frame.destination().orElse(null);
        boolean toGroup = destination != null && destination.isMulticast();
        if (destination != null && !toGroup && !addresses.gidsOf(own).contains(destination)) {
            return Optional.empty();
        }
        if (frame.route() instanceof Route.Native link) {
            boolean ours = toGroup ? Addresses.isMulticast(link.dlid()) : link.dlid() == addresses.lidOf(own);
            return ours ? port.addressOf(link.slid()) : Optional.empty();
        }
        return frame.route() instanceof Route.RoceV2Ipv6 v6
                ? addresses.ownerOf(Gid.of(v6.ip().sgid())).filter(port::hasNeighbour)
                : Optional.empty();
    }
}
