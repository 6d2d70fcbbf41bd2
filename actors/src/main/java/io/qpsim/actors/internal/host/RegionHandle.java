package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.memory.Grant;
import io.qpsim.verbs.MemoryRegion;
import io.qpsim.verbs.RemoteAddress;
import io.qpsim.verbs.Sge;
import io.qpsim.wire.Bytes;

/** A memory region. */
final class RegionHandle extends Handle implements MemoryRegion {
    private final PdHandle pd;
    private final Grant grant;
    private final RemoteAddress start;

    RegionHandle(PdHandle pd, Grant grant) {
        super(pd.host);
        this.pd = pd;
        this.grant = grant;
        start = IssuedKey.issue(grant.remote(), host);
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
    }

    @Override
    public void fill(Bytes unit, long length) {
        host.checkCaller();
        host.memory.fill(grant, unit, length);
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
    }

    @Override
    public void deregister() {
        requireAlive();
        host.memory.free(grant);
        markDestroyed();
        pd.use(-1);
    }

    @Override
    String kind() {
        return "region";
    }
}
