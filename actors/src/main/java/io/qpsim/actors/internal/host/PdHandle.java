package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.memory.Domain;
import io.qpsim.actors.internal.memory.Grant;
import io.qpsim.verbs.Access;
import io.qpsim.verbs.CompletionQueue;
import io.qpsim.verbs.MemoryRegion;
import io.qpsim.verbs.MemoryWindow;
import io.qpsim.verbs.ProtectionDomain;
import io.qpsim.verbs.QpOptions;
import io.qpsim.verbs.QueuePair;
import io.qpsim.verbs.SharedReceiveQueue;
import io.qpsim.verbs.XrcDomain;
import java.util.Set;

/** A protection domain, and the maker of what belongs to it. */
final class PdHandle extends Handle implements ProtectionDomain {
    final Domain domain = new Domain();

    PdHandle(HostActor host) {
        super(host);
    }

    @Override
    public MemoryRegion register(long size, Set<Access> access) {
        requireAlive();
        Grant grant = host.memory.register(domain, size, access);
        return made(
                new RegionHandle(this, "0x" + Long.toHexString(grant.remote().address()), grant));
    }

    @Override
    public MemoryRegion register(String name, long size, Set<Access> access) {
        requireAlive();
        return made(new RegionHandle(this, name, host.memory.register(domain, size, access)));
    }

    @Override
    public MemoryWindow allocWindow() {
        requireAlive();
        return made(new WindowHandle(this, host.memory.allocWindow(domain)));
    }

    @Override
    public SharedReceiveQueue createSrq(int depth) {
        requireAlive();
        return made(new SrqHandle(this, depth, null));
    }

    @Override
    public SharedReceiveQueue createXrcSrq(int depth, XrcDomain xrcDomain, CompletionQueue cq) {
        requireAlive();
        return made(new SrqHandle(
                this,
                depth,
                new SrqHandle.Xrc(sibling(xrcDomain, XrcDomainHandle.class).shared, sibling(cq, CqHandle.class))));
    }

    @Override
    public QueuePair createQp(String name, QpOptions options) {
        requireAlive();
        return made(new QpHandle(this, name, options));
    }

    @Override
    public void dealloc() {
        markDestroyed();
    }

    private <H extends Handle> H made(H child) {
        use(1);
        return child;
    }

    @Override
    String kind() {
        return "PD";
    }
}
