package io.qpsim.verbs;

import io.qpsim.wire.Gid;
import java.util.List;

/** {@code ibv_port_attr}, with the port's tables. An adapter has one port, whose number is 1. */
public interface PortAttributes {
    /** False while its link is down. */
    boolean isActive();

    /** 0 on Ethernet. */
    int lid();

    /** On RoCE: link-local, IPv4 and IPv6. Otherwise there is one. */
    List<Gid> gids();

    /** The default partition alone; none on iWARP. */
    List<Integer> pkeys();

    /** The largest of InfiniBand's path MTUs that fits the link. */
    int activeMtu();

    /** The rate of its link. */
    long bitsPerSecond();
}
