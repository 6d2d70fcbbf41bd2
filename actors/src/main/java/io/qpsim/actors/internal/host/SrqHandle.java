package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.adapter.SharedQueue;
import io.qpsim.actors.internal.adapter.Wqe;
import io.qpsim.actors.internal.memory.Checks;
import io.qpsim.codes.Errno;
import io.qpsim.trace.EventId;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.RecvRequest;
import io.qpsim.verbs.SharedReceiveQueue;
import io.qpsim.verbs.VerbsException;
import io.qpsim.verbs.Work;
import org.jspecify.annotations.Nullable;

/** A shared receive queue. A slot is free again as soon as a QP has taken its receive. */
final class SrqHandle extends Handle implements SharedReceiveQueue {
    /** What makes an SRQ an XRC SRQ. */
    record Xrc(XrcDomainHandle.Shared domain, CqHandle cq) {}

    final SharedQueue queue;
    final @Nullable Xrc xrc;
    final OwnBuffers ownBuffers = new OwnBuffers();
    private final PdHandle pd;
    private int depth;

    SrqHandle(PdHandle pd, int depth, @Nullable Xrc xrc) {
        super(pd.host);
        this.pd = pd;
        this.xrc = xrc;
        queue = new SharedQueue(pd.domain, host.srqs.size() + 1);
        resize(depth);
        host.srqs.add(this);
        if (xrc != null) {
            xrc.domain.srqs.put(number(), queue);
            xrc.cq.use(1);
        }
    }

    @Override
    public int number() {
        return queue.number();
    }

    @Override
    public void post(RecvRequest request) {
        requireAlive(request);
        IssuedKey.requireNoStray(request, host);
        try {
            Checks.requireWithin(
                    request.sges().size(), 0, host.profile().limits().sge(), "the number of SGEs");
            Checks.require(queue.size() < depth, Errno.ENOMEM, "the SRQ is full");
        } catch (VerbsException refusal) {
            throw failed(request, refusal);
        }
        EventId posted = host.called(host.site().origin(), new HostEvent.Posted(request));
        host.sharedReceives.put(posted.number(), this);
        Wqe<RecvRequest> wqe = new Wqe<>(
                posted.number(),
                request,
                null,
                posted,
                null,
                host.site().run().clock().now(),
                0);
        RegionUsers.onPosted(this, wqe);
        queue.post(wqe);
    }

    @Override
    public long post(Work work) {
        requireAlive();
        OwnWork receive = (OwnWork) work;
        Checks.require(receive.kind() == OwnWork.Kind.RECV, Errno.EINVAL, "an SRQ takes only receives");
        return ownBuffers.post(pd, receive, request -> post((RecvRequest) request));
    }

    @Override
    public void armLimit(int limit) {
        requireAlive();
        Checks.requireWithin(limit, 0, depth, "the SRQ's limit");
        queue.armLimit(limit);
    }

    @Override
    public int depth() {
        return depth;
    }

    @Override
    public int limit() {
        return queue.limit();
    }

    @Override
    public void resize(int newDepth) {
        requireAlive();
        Checks.requireWithin(
                newDepth, Math.max(1, queue.size()), host.profile().limits().queueDepth(), "the SRQ's depth");
        depth = newDepth;
    }

    @Override
    public void destroy() {
        markDestroyed();
        ownBuffers.releaseAll();
        pd.use(-1);
        if (xrc != null) {
            xrc.domain.srqs.remove(number());
            xrc.cq.use(-1);
        }
    }

    @Override
    String kind() {
        return "SRQ";
    }
}
