package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.queue.SharedQueue;
import io.qpsim.actors.internal.queue.Wqe;
import io.qpsim.codes.Errno;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.RecvRequest;
import io.qpsim.verbs.SharedReceiveQueue;
import java.util.HashSet;
import java.util.Set;

/** A shared receive queue. A slot is free again as soon as a QP has taken its receive. */
final class SrqHandle extends Handle implements SharedReceiveQueue {
    final SharedQueue queue;
    private final PdHandle pd;
    private final Set<Long> unretired = new HashSet<>();
    private int depth;
    private long posted;

    SrqHandle(PdHandle pd, int depth) {
        super(pd.host);
        this.pd = pd;
        queue = new SharedQueue(pd.domain);
        resize(depth);
    }

    @Override
    public void post(RecvRequest request) {
        requireAlive();
        Checks.requireWithin(request.sges().size(), 0, host.profile().limits().sge(), "the number of SGEs");
        Checks.require(queue.size() < depth, Errno.ENOMEM, "the SRQ is full");
        unretired.add(posted);
        queue.post(
                new Wqe<>(posted++, request, null, host.called(host.site().origin(), new HostEvent.Posted(request))));
    }

    @Override
    public void armLimit(int limit) {
        requireAlive();
        Checks.requireWithin(limit, 0, depth, "the SRQ's limit");
        queue.armLimit(limit);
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
        pd.use(-1);
    }

    /** False if it had been retired already. */
    boolean retire(long sequence) {
        return unretired.remove(sequence);
    }
}
