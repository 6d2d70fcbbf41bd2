package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.adapter.Provider;
import io.qpsim.actors.internal.memory.Checks;
import io.qpsim.codes.Errno;
import io.qpsim.codes.Transport;
import io.qpsim.streams.internal.port.Addresses;
import io.qpsim.verbs.AddressHandle;
import io.qpsim.wire.AddressVector;
import io.qpsim.wire.GlobalRoute;
import java.util.Optional;

/** An address handle. */
final class AhHandle extends Handle implements AddressHandle {
    private final PdHandle pd;
    private final AddressVector path;

    AhHandle(PdHandle pd, AddressVector path) {
        super(pd.host);
        host.require(Provider.Feature.UNRELIABLE_SERVICES);
        check(host, path);
        this.pd = pd;
        this.path = path;
    }

    /** RoCE needs the peer's MAC before it takes a path. InfiniBand takes any LID. */
    static void check(HostActor host, AddressVector path) {
        Optional<GlobalRoute> global = path.global();
        Checks.require(
                global.map(GlobalRoute::gidIndex).orElse(0) < host.port().gids().size(),
                Errno.EINVAL,
                "the port has no GID in that place");
        if (host.transport() == Transport.ROCE) {
            Checks.require(global.isPresent(), Errno.EINVAL, "a path on RoCE needs a GID");
            boolean overIpv4 = global.get().gidIndex() == Addresses.IPV4_INDEX;
            Checks.require(
                    overIpv4 == global.get().destination().ipv4().isPresent(),
                    Errno.ENETUNREACH,
                    "one GID is for IPv4, and the other for IPv6");
            if (!overIpv4) {
                host.require(Provider.Feature.IPV6);
            }
            Checks.require(
                    host.resolver.knows(path.host()),
                    Errno.ETIMEDOUT,
                    "no host answers for " + global.get().destination());
        }
    }

    @Override
    public AddressVector path() {
        requireAlive();
        return path;
    }

    @Override
    public void destroy() {
        markDestroyed();
        pd.use(-1);
    }

    @Override
    String kind() {
        return "address handle";
    }
}
