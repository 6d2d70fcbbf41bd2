package io.qpsim.actors.internal.host;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.adapter.SharedQueue;
import io.qpsim.actors.internal.memory.Checks;
import io.qpsim.codes.Errno;
import io.qpsim.verbs.QueuePair;
import io.qpsim.verbs.XrcDomain;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** One reference to an XRC domain. */
final class XrcDomainHandle extends Handle implements XrcDomain {
    /** What the references share. */
    static final class Shared {
        /** Target QPs look here from their own actors. */
        final Map<Integer, SharedQueue> srqs = new ConcurrentHashMap<>();

        final Map<Integer, QpHandle> targets = new HashMap<>();
        private int references;
    }

    final Shared shared;
    private final String file;

    XrcDomainHandle(HostActor host, String file, boolean exclusive) {
        super(host);
        Checks.require(!exclusive || !host.xrcDomains.containsKey(file), Errno.EEXIST, "the file has a domain already");
        this.file = file;
        shared = host.xrcDomains.computeIfAbsent(file, unused -> new Shared());
        shared.references++;
    }

    @Override
    public QueuePair openQp(int qpn) {
        requireAlive();
        Checks.require(shared.targets.containsKey(qpn), Errno.EINVAL, "the domain has no such target QP");
        return requireNonNull(shared.targets.get(qpn)).share();
    }

    @Override
    public void close() {
        Checks.require(
                isDestroyed() || shared.references > 1 || (shared.srqs.isEmpty() && shared.targets.isEmpty()),
                Errno.EBUSY,
                "an SRQ or a QP is in the domain");
        markDestroyed();
        if (--shared.references == 0) {
            host.xrcDomains.remove(file);
        }
    }

    @Override
    String kind() {
        return "XRC domain";
    }
}
