package io.qpsim.actors.internal.ib.device;

import io.qpsim.streams.internal.port.Addresses;
import io.qpsim.wire.Gid;
import io.qpsim.wire.Ipv4Address;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The UD QPs that are attached to each multicast group. The host and the port both come here, so it is a monitor. */
public final class Groups {
    /** The destination QP of a packet for a group. */
    static final int QPN = 0xFF_FFFF;

    private final Addresses addresses;
    private final Map<Gid, Set<Integer>> members = new HashMap<>();

    Groups(Addresses addresses) {
        this.addresses = addresses;
    }

    public synchronized void set(int qpn, Gid group, boolean attached) {
        Set<Integer> qps = members.computeIfAbsent(group, unused -> new TreeSet<>());
        if (attached) {
            qps.add(qpn);
        } else if (qps.remove(qpn) && qps.isEmpty()) {
            members.remove(group);
        }
        // The switch knows a group by fewer bits than its GID has.
        Ipv4Address known = Addresses.groupOf(group);
        addresses
                .port()
                .setMember(
                        known, members.keySet().stream().map(Addresses::groupOf).anyMatch(known::equals));
    }

    synchronized List<Integer> of(Gid group) {
        return List.copyOf(members.getOrDefault(group, Set.of()));
    }
}
