package io.qpsim.actors.internal.host;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.adapter.CmNews;
import io.qpsim.actors.internal.adapter.Offer;
import io.qpsim.actors.internal.memory.Checks;
import io.qpsim.codes.Errno;
import io.qpsim.codes.Transport;
import io.qpsim.verbs.CmEventType;
import io.qpsim.verbs.CmId;
import io.qpsim.verbs.QpAttribute;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.verbs.VerbsException;
import io.qpsim.wire.Gid;
import io.qpsim.wire.Ipv4Address;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** The multicast groups that one id has joined. */
final class Memberships {
    private static final int MULTICAST_QPN = 0xFF_FFFF;

    private final HostActor host;

    /** Each with the QP that has been attached to it, if one has. */
    private final Map<Ipv4Address, Optional<QpHandle>> joined = new LinkedHashMap<>();

    Memberships(HostActor host) {
        this.host = host;
    }

    /** InfiniBand must ask its subnet manager. */
    CmNews.Reported join(Ipv4Address group) {
        Checks.require(group.isMulticast(), Errno.EINVAL, group + " is not a multicast address");
        joined.putIfAbsent(group, Optional.empty());
        boolean fails = host.transport() == Transport.IB && !host.port().isActive();
        return new CmNews.Reported(
                fails ? CmEventType.MULTICAST_ERROR : CmEventType.MULTICAST_JOIN,
                fails ? Errno.ETIMEDOUT : Errno.SUCCESS,
                Offer.NOTHING,
                OptionalInt.empty(),
                QpAttributes.NONE
                        .withPath(host.pathTo(group))
                        .with(QpAttribute.DEST_QPN, MULTICAST_QPN)
                        .with(QpAttribute.QKEY, CmId.UDP_QKEY));
    }

    boolean has(Ipv4Address group) {
        return joined.containsKey(group);
    }

    Errno attach(Ipv4Address group, QpHandle qp) {
        try {
            qp.attach(gidOf(group));
            joined.put(group, Optional.of(qp));
            return Errno.SUCCESS;
        } catch (VerbsException refused) {
            return refused.errno();
        }
    }

    void leave(Ipv4Address group) {
        Checks.require(has(group), Errno.EADDRNOTAVAIL, "the id has not joined " + group);
        requireNonNull(joined.remove(group))
                .filter(qp -> qp.groups.contains(gidOf(group)))
                .ifPresent(qp -> qp.detach(gidOf(group)));
    }

    private Gid gidOf(Ipv4Address group) {
        return host.pathTo(group).global().orElseThrow().destination();
    }
}
