package io.qpsim.streams.internal.port;

import io.qpsim.streams.internal.codec.ib.IbFrame;
import io.qpsim.streams.internal.codec.ib.Route;
import io.qpsim.streams.internal.codec.net.Ipv4Header;
import io.qpsim.streams.internal.network.Network;
import io.qpsim.wire.AddressVector;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Gid;
import io.qpsim.wire.GlobalRoute;
import io.qpsim.wire.Ipv4Address;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The LIDs and GIDs that go with hosts' IPv4 addresses, as one port sees them. LIDs go by the order of the hosts. On
 * RoCE a host's GIDs are those that Linux makes: link-local from its MAC, IPv4, and then its address in fd00::/8.
 */
public record Addresses(Network.Port port, boolean isNative) {
    public static final int IPV4_INDEX = 1;
    public static final int IPV6_INDEX = 2;

    /** The host of a path that leads to none. */
    public static final Ipv4Address NOBODY = new Ipv4Address(0);

    private static final int FIRST_MULTICAST_LID = 0xC000;
    private static final int PERMISSIVE_LID = 0xFFFF;
    private static final long LINK_LOCAL = 0xFE80L << 48;
    private static final long UNIQUE_LOCAL = 0xFD00L << 48;

    /** What rdma_cm makes of an IPv4 group in the default partition. */
    private static final long RDMA_CM_GROUPS = 0xFF12_401B_FFFF_0001L;

    public static boolean isMulticast(int lid) {
        return lid >= FIRST_MULTICAST_LID && lid != PERMISSIVE_LID;
    }

    /** The address by which the switch knows a group. */
    public static Ipv4Address groupOf(Gid group) {
        return new Ipv4Address(0xE << 28 | ((int) group.interfaceId() & 0x0FFF_FFFF));
    }

    public static Gid ipv6Of(Ipv4Address host) {
        return new Gid(UNIQUE_LOCAL, Integer.toUnsignedLong(host.bits()));
    }

    /** On Ethernet it is the modified EUI-64 of the MAC (RFC 4291 appendix A). */
    public long guidOf(Ipv4Address host) {
        long bits = Integer.toUnsignedLong(host.bits());
        return isNative ? 0x0200_0000L << 32 | bits : (bits >>> 24) << 40 | 0xFF_FE00_0000L | (bits & 0xFF_FFFF);
    }

    /** 0 on Ethernet, and for an address that no host has. */
    public int lidOf(Ipv4Address host) {
        if (host.isMulticast()) {
            return isNative ? FIRST_MULTICAST_LID + (host.bits() & 0x1FFF) : 0;
        }
        return isNative && port.hasNeighbour(host) ? port.numberOf(host) : 0;
    }

    public List<Gid> gidsOf(Ipv4Address host) {
        Gid linkLocal = new Gid(LINK_LOCAL, guidOf(host));
        return isNative ? List.of(linkLocal) : List.of(linkLocal, Gid.of(host), ipv6Of(host));
    }

    /** The address of the host that would have this GID or IP address. */
    public Optional<Ipv4Address> ownerOf(Gid gid) {
        long id = gid.interfaceId();
        return Stream.of((int) id, (int) (id >>> 40 << 24 | (id & 0xFF_FFFF)))
                .map(Ipv4Address::new)
                .filter(host -> gid.equals(Gid.of(host))
                        || gid.equals(ipv6Of(host))
                        || gidsOf(host).contains(gid))
                .findFirst();
    }

    /** Why nothing can be sent along a path that leads to no host. It names the address as the application gave it. */
    public String whyUnreachable(Ipv4Address host, @Nullable AddressVector path) {
        if (host.isMulticast()) {
            return "a live run cannot reach the group " + host;
        }
        return isNative && host.equals(NOBODY) && path != null
                ? "no host has the LID " + path.lid()
                : "no host has the address " + host;
    }

    /** Over IPv4 on RoCE. On InfiniBand only a group needs a GRH. */
    public AddressVector pathTo(Ipv4Address host) {
        return isNative && !host.isMulticast()
                ? new AddressVector(host, lidOf(host), Optional.empty())
                : pathTo(host, isNative ? 0 : IPV4_INDEX);
    }

    /** Between the GIDs that both have in this place. */
    public AddressVector pathTo(Ipv4Address host, int gidIndex) {
        Gid gid = !host.isMulticast()
                ? gidsOf(host).get(gidIndex)
                : isNative ? new Gid(RDMA_CM_GROUPS, host.bits() & 0x0FFF_FFFF) : Gid.of(host);
        return new AddressVector(
                host, lidOf(host), Optional.of(new GlobalRoute(gid, gidIndex, Route.RoceV2.TTL, 0, 0)));
    }

    /** Whom an {@code ibv_ah_attr} leads to. */
    public AddressVector resolve(int lid, Optional<GlobalRoute> global) {
        Optional<Gid> gid = global.map(GlobalRoute::destination);
        Optional<Ipv4Address> host = gid.filter(Gid::isMulticast)
                .map(Addresses::groupOf)
                .filter(group -> !isNative || isMulticast(lid))
                .or(() -> isNative ? port.addressOf(lid) : gid.flatMap(this::ownerOf));
        return new AddressVector(host.orElse(NOBODY), isNative ? lid : 0, global);
    }

    /** The way back to the sender of a datagram, from the 40 bytes before it. They are empty if it had no GRH. */
    public AddressVector pathBack(int lid, Bytes header) {
        if (header.isEmpty()) {
            return resolve(lid, Optional.empty());
        }
        Route.Grh grh = Route.Grh.at(header, 0);
        Ipv4Header ip = new Ipv4Header(header.from(IbFrame.GRH - Ipv4Header.SIZE));
        boolean isIpv4 = !isNative && (grh.flow() >>> 28 != IbFrame.GRH_VERSION || ip.checksumHolds());
        int index = isIpv4 ? IPV4_INDEX : gidsOf(port.address()).indexOf(Gid.of(grh.dgid()));
        return resolve(
                lid,
                Optional.of(new GlobalRoute(
                        isIpv4 ? Gid.of(ip.source()) : Gid.of(grh.sgid()),
                        Math.max(0, index),
                        0xFF,
                        isIpv4 ? ip.tos() : (grh.flow() >> 20) & 0xFF,
                        isIpv4 ? 0 : grh.flow() & 0xF_FFFF)));
    }
}
