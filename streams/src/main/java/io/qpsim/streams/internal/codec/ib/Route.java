package io.qpsim.streams.internal.codec.ib;

import io.qpsim.streams.internal.codec.net.Ethernet;
import io.qpsim.streams.internal.codec.tcp.TcpSegment;
import io.qpsim.streams.internal.model.FrameBuffer;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Gid;
import io.qpsim.wire.GlobalRoute;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PortAddress;
import org.jspecify.annotations.Nullable;

/** What goes before the BTH. Lengths and checksums are not kept, because the packet decides them. */
public sealed interface Route {
    /** {@code flags} is the second byte of the LRH, without LNH. */
    record Native(
            int virtualLane,
            int version,
            int flags,
            int dlid,
            int slid,
            @Nullable Grh grh) implements Route {}

    record RoceV1(Bytes macs, Grh grh) implements Route {}

    /** Over IPv4. {@code fragmentation} is the word with DF; the ICRC covers it and the identification. */
    record RoceV2(
            Bytes macs,
            int tos,
            int identification,
            int fragmentation,
            int ttl,
            PortAddress source,
            Ipv4Address destination)
            implements Route {
        public static final int TTL = 64;

        public static RoceV2 between(
                PortAddress source, Ipv4Address destination, int identification, int fragmentation) {
            return new RoceV2(
                    macsOf(source.address(), Gid.of(destination), destination),
                    0,
                    identification,
                    fragmentation,
                    TTL,
                    source,
                    destination);
        }
    }

    /** RoCEv2 over IPv6, whose header has the layout of a GRH. */
    record RoceV2Ipv6(Bytes macs, Grh ip, int sourcePort) implements Route {}

    /** The UDP source port, which keeps a flow on one path. As in Linux, two QPs without a flow label make one. */
    static int sourcePortOf(int flowLabel, int qpn, int otherQpn) {
        long product = (long) qpn * otherQpn;
        product ^= product >> 20;
        product ^= product >> 40;
        int label = flowLabel != 0 ? flowLabel : (int) product & 0xF_FFFF;
        return 0xC000 | ((label & 0x3FFF) ^ (label >> 14));
    }

    /** A group's MAC is the end of its address behind 01:00:5e (RFC 1112 6.4) or 33:33 (RFC 2464 7). */
    static Bytes macsOf(Ipv4Address sender, Gid destination, Ipv4Address receiver) {
        long to = !destination.isMulticast()
                ? TcpSegment.macOf(receiver)
                : destination.ipv4().isPresent()
                        ? 0x0100_5E00_0000L | (destination.interfaceId() & 0x7F_FFFF)
                        : 0x3333_0000_0000L | (destination.interfaceId() & 0xFFFF_FFFFL);
        FrameBuffer macs = FrameBuffer.of(Ethernet.ADDRESSES);
        Ethernet.putAddresses(macs, to, TcpSegment.macOf(sender));
        return Bytes.wrap(macs.bytes().toArray());
    }

    /** {@code flow} is the first word: IPVer, TClass and FlowLabel. */
    record Grh(int flow, int nextHeader, int hopLimit, Bytes sgid, Bytes dgid) {
        public static Grh of(Gid source, GlobalRoute route, int nextHeader) {
            return new Grh(
                    IbFrame.GRH_VERSION << 28 | route.trafficClass() << 20 | route.flowLabel(),
                    nextHeader,
                    route.hopLimit(),
                    source.bytes(),
                    route.destination().bytes());
        }

        public Grh withTrafficClass(int trafficClass) {
            return new Grh((flow & ~(0xFF << 20)) | trafficClass << 20, nextHeader, hopLimit, sgid, dgid);
        }

        public static Grh at(Bytes frame, int at) {
            return new Grh(
                    frame.i32(at),
                    frame.u8(at + 6),
                    frame.u8(at + 7),
                    frame.slice(at + 8, 16),
                    frame.slice(at + 24, 16));
        }
    }
}
