package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.adapter.Checks;
import io.qpsim.actors.internal.memory.Grant;
import io.qpsim.codes.Errno;
import io.qpsim.verbs.Access;
import io.qpsim.verbs.MemoryWindow;
import io.qpsim.verbs.QueuePair;
import io.qpsim.verbs.RemoteAddress;
import io.qpsim.verbs.Sge;
import java.util.Set;

/** A memory window. */
final class WindowHandle extends Handle implements MemoryWindow {
    final PdHandle pd;
    private final Grant grant;

    WindowHandle(PdHandle pd, Grant grant) {
        super(pd.host);
        this.pd = pd;
        this.grant = grant;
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
    public RemoteAddress remote() {
        return IssuedKey.issue(grant.remote(), host, null);
    }

    @Override
    String kind() {
        return "window";
    }

    private RemoteAddress bind(Sge range, Set<Access> access, int qpn) {
        requireAlive();
        IssuedKey.requireNoStray(range.lkey(), host);
        return IssuedKey.issue(host.memory.bind(grant, range, access, qpn), host, null);
    }
}
