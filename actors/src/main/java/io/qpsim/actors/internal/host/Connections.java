package io.qpsim.actors.internal.host;

import io.qpsim.verbs.PortSpace;
import io.qpsim.verbs.QpAddress;
import io.qpsim.verbs.QpAttribute;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.ConnectionId;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** What the connection manager of one host keeps for all its ids. */
final class Connections {
    final Set<ListenerHandle> listeners = new LinkedHashSet<>();
    final Set<CmIdHandle> ids = new LinkedHashSet<>();
    final Set<CmConnection> unanswered = new LinkedHashSet<>();

    /** By which a QP that its application moves is known to belong to a connection. */
    final Map<QpAddress, ConnectionId> byPeerQp = new HashMap<>();

    private final Map<PortSpace, BoundPorts> ports = new EnumMap<>(PortSpace.class);

    static Optional<QpAddress> peerIn(QpAttributes attributes) {
        OptionalInt qpn = attributes.get(QpAttribute.DEST_QPN);
        return attributes.peer().filter(host -> qpn.isPresent()).map(host -> new QpAddress(host, qpn.getAsInt()));
    }

    BoundPorts ports(PortSpace space) {
        return ports.computeIfAbsent(space, unused -> new BoundPorts());
    }

    void closeAll() {
        List.copyOf(listeners).forEach(ListenerHandle::close);
        // A listener takes with it the ids of its requests that wait.
        while (!ids.isEmpty()) {
            ids.iterator().next().destroy();
        }
        List.copyOf(unanswered).forEach(request -> request.reject(Bytes.EMPTY));
    }
}
