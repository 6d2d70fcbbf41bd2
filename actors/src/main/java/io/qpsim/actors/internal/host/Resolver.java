package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.adapter.CmNews;
import io.qpsim.codes.Errno;
import io.qpsim.codes.Transport;
import io.qpsim.streams.internal.model.Clock;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.CmEventType;
import io.qpsim.verbs.HostEvent;
import io.qpsim.wire.Ipv4Address;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;

/** Resolves addresses and routes. A host's own are known at once, so only a failure takes time. */
final class Resolver {
    private final HostActor host;
    private final Set<Ipv4Address> addedNeighbours = new HashSet<>();

    Resolver(HostActor host) {
        this.host = host;
    }

    void addNeighbour(Ipv4Address address) {
        addedNeighbours.add(address);
    }

    boolean knows(Ipv4Address peer) {
        return peer.isMulticast() || host.site().port().hasNeighbour(peer) || addedNeighbours.contains(peer);
    }

    /** InfiniBand asks its subnet manager, which knows only real ports. */
    boolean hasRoute(Ipv4Address peer) {
        return host.transport() != Transport.IB || host.site().port().hasNeighbour(peer);
    }

    /** Gives ADDR_ERROR or ROUTE_ERROR after a time, unless it is stopped. */
    Clock.Timer fail(Origin origin, CmNews.Reported error, String why, Duration after, Consumer<CmNews.Reported> id) {
        return host.soon(after, () -> {
            host.emit(origin, new HostEvent.ConnectionFailed(why));
            id.accept(error);
        });
    }

    Clock.Timer failAddress(Origin origin, Ipv4Address peer, Duration timeout, Consumer<CmNews.Reported> id) {
        return fail(
                origin,
                CmNews.Reported.of(CmEventType.ADDR_ERROR, Errno.ETIMEDOUT),
                "no host answers ARP for " + peer,
                timeout,
                id);
    }

    Clock.Timer failRoute(Origin origin, Ipv4Address peer, Consumer<CmNews.Reported> id) {
        return fail(
                origin,
                CmNews.Reported.of(CmEventType.ROUTE_ERROR, Errno.EINVAL),
                "the subnet manager knows no path to " + peer,
                Duration.ZERO,
                id);
    }
}
