package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.memory.Checks;
import io.qpsim.actors.internal.memory.Grant;
import io.qpsim.codes.Errno;
import io.qpsim.verbs.Access;
import io.qpsim.verbs.MemoryKey;
import io.qpsim.verbs.MemoryWindow;
import io.qpsim.verbs.Operation;
import io.qpsim.verbs.QueuePair;
import io.qpsim.verbs.RemoteAddress;
import io.qpsim.verbs.Sge;
import java.util.Set;

/** A memory window. */
final class WindowHandle extends Handle implements MemoryWindow {
    final PdHandle pd;
    private final Grant grant;
    private RemoteAddress latest;
    private int nextKeyByte;

    WindowHandle(PdHandle pd, Grant grant) {
        super(pd.host);
        this.pd = pd;
        this.grant = grant;
        latest = grant.remote();
        nextKeyByte = latest.rkey().bits() + 1;
    }

    @Override
    public RemoteAddress bind(Sge range, Set<Access> access) {
        return bind(range, access, 0);
    }

    @Override
    public RemoteAddress bind(Sge range, Set<Access> access, QueuePair qp) {
        QpHandle through = sibling(qp, QpHandle.class);
        Checks.require(through.pd == pd, Errno.EINVAL, "the QP is in another protection domain");
        return bind(range, access, through.number);
    }

    @Override
    public void invalidate() {
        requireAlive();
        host.memory.invalidate(grant);
    }

    @Override
    public void dealloc() {
        requireAlive();
        host.memory.free(grant);
        markDestroyed();
        pd.use(-1);
    }

    @Override
    public void chooseKey(int lowByte) {
        requireAlive();
        Checks.requireWithin(lowByte, 0, 0xFF, "the low byte of a key");
        nextKeyByte = lowByte;
    }

    @Override
    public RemoteAddress remote() {
        return IssuedKey.issue(latest, host, null);
    }

    /** Takes the key of a posted bind, and returns what carries that out. */
    Runnable planBind(Operation.BindWindow bind, QpHandle through) {
        Checks.require(through.pd == pd, Errno.EINVAL, "the window is in another protection domain");
        IssuedKey.requireNoStray(bind.range().lkey(), host);
        MemoryKey key = nextKey();
        take(bind.range(), key);
        return () -> host.memory.bind(grant, key, bind.range(), bind.access(), bind.toThisQp() ? through.number : 0);
    }

    @Override
    String kind() {
        return "window";
    }

    private RemoteAddress bind(Sge range, Set<Access> access, int qpn) {
        requireAlive();
        IssuedKey.requireNoStray(range.lkey(), host);
        host.memory.bind(grant, nextKey(), range, access, qpn);
        take(range, nextKey());
        return remote();
    }

    private MemoryKey nextKey() {
        return new MemoryKey((latest.rkey().bits() & ~0xFF) | (nextKeyByte & 0xFF));
    }

    private void take(Sge range, MemoryKey key) {
        latest = new RemoteAddress(range.address(), key);
        nextKeyByte = key.bits() + 1;
    }
}
