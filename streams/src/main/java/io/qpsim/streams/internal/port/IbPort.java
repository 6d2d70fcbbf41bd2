package io.qpsim.streams.internal.port;

import static java.util.Objects.requireNonNull;

import io.qpsim.config.internal.Rules;
import io.qpsim.streams.internal.codec.ib.IbContent;
import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.codec.ib.IbFrame;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.codec.ib.Route;
import io.qpsim.streams.internal.model.Credit;
import io.qpsim.streams.internal.network.Network;
import io.qpsim.streams.internal.network.WirePacket;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import io.qpsim.wire.Bytes;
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

    /** A packet to send, with what patterns need to know of it. */
    public record Outgoing(
            Ipv4Address to,
            IbContent content,
            Origin origin,
            boolean again,
            EventId cause,
            Credit.@Nullable Ticket ticket) {}

    /** What a frame amounts to. */
    public sealed interface Arrival {
        EventId cause();
    }

    public record Incoming(Ipv4Address from, IbFrame frame, EventId cause) implements Arrival {
        public IbPacket packet() {
            return frame.packet();
        }
    }

    public record Refused(IbFrame.Unsound why, EventId cause) implements Arrival {}

    /** The largest that fits the link. */
    public int pathMtu() {
        return isNative ? 4096 : Math.max(256, Math.min(4096, Integer.highestOneBit(port.mtu() - ROCE_HEADERS)));
    }

    /** LIDs go by the order in which the hosts were added. RoCE has none. */
    public int lidOf(Ipv4Address host) {
        return isNative ? port.numberOf(host) : 0xFFFF;
    }

    public WirePacket frame(Outgoing out) {
        IbFrame frame = new IbFrame(routeTo(out.to, out.content.packet()), out.content.packet());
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
        Optional<Ipv4Address> from = senderOf(sound.frame().route());
        // We are a full member, so only the partition has to match.
        String problem = from.isEmpty()
                ? "its addresses are wrong"
                : packet.isSet(IbField.TVER)
                        ? "TVer is not 0"
                        : (packet.get(IbField.P_KEY) | 0x8000) != IbPacket.DEFAULT_P_KEY
                                ? "its P_Key is another partition's"
                                : null;
        return problem == null
                ? new Incoming(from.orElseThrow(), sound.frame(), cause)
                : new Refused(new IbFrame.Unsound(Rules.PKT_5_SILENT_DROP, problem), cause);
    }

    public Route routeTo(Ipv4Address peer, IbPacket packet) {
        if (isNative) {
            return new Route.Native(0, 0, 0, lidOf(peer), lidOf(port.address()), null);
        }

        // Each flow keeps to one source port, so that routers keep it on one path.
        int flow = packet.has(IbField.DEST_QP) ? packet.getInt(IbField.DEST_QP) & 0x3FFF : 0;
        // But the ICRC covers the port, and a live host has one socket.
        int source = port.leadsOutside() ? IbFrame.UDP_PORT : 0xC000 | flow;
        return Route.RoceV2.between(new PortAddress(port.address(), source), peer, 0, DONT_FRAGMENT);
    }

    private WirePacket onTheWire(Outgoing out, @Nullable Route route, Bytes bytes) {
        return new IbWirePacket(
                port.origin().host(),
                port.neighbour(out.to).orElseThrow(),
                out.to,
                requireNonNull(out.origin.connection()),
                out.content,
                route,
                bytes,
                out.content.isReliable() && !port.hasRawEnd(out.to),
                isNative ? 0 : bytes.length() - ETHERNET_HEADER);
    }

    private Optional<Ipv4Address> senderOf(Route route) {
        if (route instanceof Route.Native link) {
            return link.dlid() == lidOf(port.address()) ? port.addressOf(link.slid()) : Optional.empty();
        }
        return route instanceof Route.RoceV2 ip && ip.destination().equals(port.address())
                ? port.neighbour(ip.source().address()).map(name -> ip.source().address())
                : Optional.empty();
    }
}
