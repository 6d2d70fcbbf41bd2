package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.memory.Grant;
import io.qpsim.trace.EventId;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.MemoryRegion;
import io.qpsim.verbs.RemoteAddress;
import io.qpsim.verbs.Sge;
import io.qpsim.wire.Bytes;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A memory region. */
final class RegionHandle extends Handle implements MemoryRegion {
    private final PdHandle pd;
    private final Grant grant;
    private final RemoteAddress start;
    private final String name;
    private final @Nullable RegionUsers users;

    RegionHandle(PdHandle pd, String name, Grant grant) {
        super(pd.host);
        this.pd = pd;
        this.name = name;
        this.grant = grant;
        users = name.isEmpty() ? null : new RegionUsers();
        start = IssuedKey.issue(grant.remote(), host, users);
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
    public void invalidate() {
        requireAlive();
        host.memory.invalidate(grant);
        record(() -> "invalidation of " + name, 0, size());
    }

    @Override
    public void deregister() {
        requireAlive();
        host.memory.free(grant);
        markDestroyed();
        destroyedBy(record(() -> "dereg_mr of " + name, 0, size()));
        pd.use(-1);
    }

    private EventId record(Supplier<String> call, long offset, long length) {
        if (users == null) {
            return EventId.NONE;
        }
        return users.overlapping(start.address() + offset, length)
                .map(use -> host.record(
                        use.wqe().posted(),
                        use.qp().origin(),
                        new HostEvent.BufferInUse(call.get(), use.wqe().request())))
                .orElseGet(() -> host.record(host.cause(), host.site().origin(), new HostEvent.Called(call.get())));
    }

    @Override
    String kind() {
        return "region";
    }
}
