package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.adapter.Provider;
import io.qpsim.actors.internal.memory.Grant;
import io.qpsim.trace.EventId;
import io.qpsim.verbs.Access;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.MemoryRegion;
import io.qpsim.verbs.ProtectionDomain;
import io.qpsim.verbs.RegionOptions;
import io.qpsim.verbs.RemoteAddress;
import io.qpsim.verbs.Sge;
import io.qpsim.verbs.VerbsException;
import io.qpsim.wire.Bytes;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A memory region. */
final class RegionHandle extends Handle implements MemoryRegion {
    private PdHandle pd;
    private final Grant grant;
    private RemoteAddress start;
    private final String name;
    private final @Nullable RegionUsers users;

    RegionHandle(PdHandle pd, RegionOptions options) {
        super(pd.host);
        this.pd = pd;
        grant = host.memory.register(pd.domain, options, isPermanent(options));
        name = options.name()
                .orElseGet(() -> "0x" + Long.toHexString(grant.remote().address()));
        users = name.isEmpty() ? null : new RegionUsers();
        start = issueKey(options);
    }

    @Override
    public long size() {
        return grant.length();
    }

    @Override
    public RemoteAddress remote() {
        return start;
    }

    @Override
    public Sge sge(long offset, long length) {
        return new Sge(start.address() + offset, length, start.rkey());
    }

    @Override
    public Bytes read(long offset, int length) {
        host.checkCaller();
        return host.memory.load(grant, offset, length);
    }

    @Override
    public void write(long offset, Bytes bytes) {
        host.checkCaller();
        host.memory.store(grant, offset, bytes);
        record(() -> "store of " + bytes.length() + " bytes to " + name + "+" + offset, offset, bytes.length());
    }

    @Override
    public void fill(Bytes unit, long length) {
        host.checkCaller();
        host.memory.fill(grant, unit, length);
        record(() -> "store of " + length + " bytes to " + name + "+0", 0, size());
    }

    @Override
    public long mismatch(long offset, Bytes unit, long length) {
        host.checkCaller();
        return host.memory.mismatch(grant, offset, unit, length);
    }

    @Override
    public ProtectionDomain pd() {
        return pd;
    }

    @Override
    public void reregister(ProtectionDomain domain, Set<Access> access) {
        requireAlive();
        PdHandle next = sibling(domain, PdHandle.class);
        host.memory.reregister(grant, next.domain, access);
        pd.use(-1);
        next.use(1);
        pd = next;
        record(() -> "rereg_mr of " + name, 0, size());
    }

    @Override
    public void reregister(RegionOptions options) {
        requireAlive();
        record(() -> "rereg_mr of " + name, 0, size());
        host.memory.reregister(grant, options, isPermanent(options));
        start = issueKey(options);
    }

    @Override
    public void invalidate() {
        requireAlive();
        host.memory.invalidate(grant);
        record(() -> "invalidation of " + name, 0, size());
    }

    @Override
    public void deregister() {
        requireAlive();
        try {
            host.memory.free(grant);
        } catch (VerbsException refusal) {
            throw failed("dereg_mr of " + name, refusal);
        }
        markDestroyed();
        destroyedBy(record(() -> "dereg_mr of " + name, 0, size()));
        pd.use(-1);
    }

    private RemoteAddress issueKey(RegionOptions options) {
        if (users != null) {
            users.onRegistered(options, grant.remote().address());
        }
        return IssuedKey.issue(grant.remote(), host, users);
    }

    private boolean isPermanent(RegionOptions options) {
        return !options.isFastRegistered() && !host.provider.has(Provider.Feature.INVALIDATING_ANY_REGION);
    }

    private EventId record(Supplier<String> call, long offset, long length) {
        if (users == null) {
            return EventId.NONE;
        }
        return users.overlapping(start.address() + offset, length)
                .map(use -> host.record(
                        use.wqe().posted(),
                        use.queue().origin(),
                        new HostEvent.BufferInUse(call.get(), use.wqe().request())))
                .orElseGet(() -> host.record(host.cause(), host.site().origin(), new HostEvent.Called(call.get())));
    }

    @Override
    String kind() {
        return "region";
    }
}
