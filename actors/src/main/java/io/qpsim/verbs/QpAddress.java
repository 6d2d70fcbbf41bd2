package io.qpsim.verbs;

import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PortAddress;

/** What a peer needs in order to reach an InfiniBand or RoCE QP. The host's address stands for its LID or GID. */
public record QpAddress(Ipv4Address host, int qpn) {
    /** The name of a connection that two QPs have made without the connection manager. */
    public ConnectionId connectionWith(QpAddress other) {
        return new ConnectionId(new PortAddress(host, qpn & 0xFFFF), new PortAddress(other.host, other.qpn & 0xFFFF));
    }
}
