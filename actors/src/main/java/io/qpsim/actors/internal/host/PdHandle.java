package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.adapter.Retirement;
import io.qpsim.actors.internal.memory.Domain;
import io.qpsim.codes.Errno;
import io.qpsim.streams.internal.port.Addresses;
import io.qpsim.verbs.Access;
import io.qpsim.verbs.AddressHandle;
import io.qpsim.verbs.CompletionQueue;
import io.qpsim.verbs.MemoryRegion;
import io.qpsim.verbs.MemoryWindow;
import io.qpsim.verbs.ProtectionDomain;
import io.qpsim.verbs.QpOptions;
import io.qpsim.verbs.QueuePair;
import io.qpsim.verbs.RegionOptions;
import io.qpsim.verbs.SharedReceiveQueue;
import io.qpsim.verbs.VerbsException;
import io.qpsim.verbs.WorkCompletion;
import io.qpsim.verbs.XrcDomain;
import io.qpsim.wire.AddressVector;
import java.util.Set;
import java.util.function.Supplier;

/** A protection domain, and the maker of what belongs to it. */
final class PdHandle extends Handle implements ProtectionDomain {
    final Domain domain = new Domain();

    PdHandle(HostActor host) {
        super(host);
    }

    @Override
    public MemoryRegion register(long size, Set<Access> access) {
        return register(RegionOptions.of(size, access));
    }

    @Override
    public MemoryRegion register(String name, long size, Set<Access> access) {
        return register(RegionOptions.of(size, access).named(name));
    }

    @Override
    public MemoryRegion register(RegionOptions options) {
        requireAlive();
        return made("reg_mr", () -> new RegionHandle(this, options));
    }

    @Override
    public AddressHandle createAddressHandle(AddressVector path) {
        requireAlive();
        return made("create_ah", () -> new AhHandle(this, path));
    }

    @Override
    public AddressHandle createAddressHandle(WorkCompletion received) {
        Retirement.Datagram datagram = ((Completion) received)
                .work()
                .datagram()
                .orElseThrow(() -> new VerbsException(Errno.EINVAL, "the completion is not of a UD receive"));
        Addresses addresses = host.provider.addresses();
        return createAddressHandle(
                addresses.pathBack(addresses.lidOf(datagram.source().host()), datagram.grh()));
    }

    @Override
    public MemoryWindow allocWindow() {
        requireAlive();
        return made("alloc_mw", () -> new WindowHandle(this, host.memory.allocWindow(domain)));
    }

    @Override
    public SharedReceiveQueue createSrq(int depth) {
        requireAlive();
        return made("create_srq", () -> new SrqHandle(this, depth, null));
    }

    @Override
    public SharedReceiveQueue createXrcSrq(int depth, XrcDomain xrcDomain, CompletionQueue cq) {
        requireAlive();
        return made(
                "create_srq",
                () -> new SrqHandle(
                        this,
                        depth,
                        new SrqHandle.Xrc(
                                sibling(xrcDomain, XrcDomainHandle.class).shared, sibling(cq, CqHandle.class))));
    }

    @Override
    public QueuePair createQp(String name, QpOptions options) {
        requireAlive();
        return made("create_qp", () -> new QpHandle(this, name, options));
    }

    @Override
    public void dealloc() {
        markDestroyed();
    }

    private <H extends Handle> H made(String call, Supplier<H> maker) {
        try {
            H child = maker.get();
            use(1);
            return child;
        } catch (VerbsException refusal) {
            throw failed(call, refusal);
        }
    }

    @Override
    String kind() {
        return "PD";
    }
}
