package io.qpsim.actors.internal.adapter;

import io.qpsim.verbs.QpAddress;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.PortAddress;

/** Names the connections that QPs make without the connection manager. They have no ports, so QP numbers stand in. */
public final class Pairs {
    private Pairs() {}

    public static ConnectionId between(QpAddress one, QpAddress other) {
        return new ConnectionId(portOf(one), portOf(other));
    }

    private static PortAddress portOf(QpAddress qp) {
        return new PortAddress(qp.host(), qp.qpn() & 0xFFFF);
    }
}
