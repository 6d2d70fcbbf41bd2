package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.adapter.Doorbell;
import io.qpsim.actors.internal.adapter.Retirement;
import io.qpsim.actors.internal.adapter.Wqe;
import io.qpsim.codes.WcStatus;
import io.qpsim.codes.WorkQueue;
import io.qpsim.trace.EventId;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.Invariant;
import io.qpsim.verbs.QpOptions;
import io.qpsim.verbs.QpType;
import io.qpsim.verbs.RecvRequest;
import io.qpsim.verbs.SendRequest;
import io.qpsim.verbs.WorkRequest;
import io.qpsim.wire.Bytes;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The host's account of one QP's requests, from the post until the completion has been polled. */
final class PostedWork {
    private final QpHandle qp;
    private final HostActor host;
    private final Ledger sends;
    private final Ledger receives;
    final OwnBuffers ownBuffers = new OwnBuffers();
    private long unpolled;
    private @Nullable Doorbell doorbell;

    PostedWork(QpHandle qp, QpOptions options) {
        this.qp = qp;
        host = qp.host;
        sends = new Ledger(options.sendDepth());
        receives = new Ledger(options.recvDepth());
    }

    void post(SendRequest request, int flushesSeen) {
        Bytes inline = request.has(SendRequest.Flag.INLINE) ? PostTimeWork.copyInline(host, request) : null;
        boolean actsNow = request.operation().isLocal() && !Wqe.isFencedInvalidation(request);
        ring(
                new Wqe<>(
                        sends.post(request.has(SendRequest.Flag.SIGNALED)),
                        request,
                        inline,
                        posted(request),
                        actsNow ? PostTimeWork.carryOut(qp, request.operation()) : null,
                        inline == null ? host.drawDmaDelay(request) : 0),
                flushesSeen);
    }

    void post(RecvRequest request, int flushesSeen) {
        ring(new Wqe<>(receives.post(true), request, null, posted(request)), flushesSeen);
    }

    /** A later post must not overtake another call by joining an earlier ring. */
    void onOtherCall() {
        doorbell = null;
    }

    boolean isEmpty() {
        return unpolled + outstanding() == 0;
    }

    void onNewConnection() {
        if (unpolled == 0) {
            sends.forgetRetired();
        }
    }

    void onReset() {
        sends.forgetRetired();
        receives.forgetRetired();
    }

    void onRetired(Retirement work, boolean silently) {
        long sequence = work.wqe().sequence();
        boolean send = work.queue() == WorkQueue.SEND;
        boolean shared = !send && (qp.setup.srq() != null || qp.type() == QpType.XRC_RECV);
        SrqHandle from = shared ? host.sharedReceives.remove(sequence) : null;
        if (shared ? from == null : !ledgerOf(work).retire(sequence)) {
            broken(work.wqe().request() + " was retired twice or out of order");
        }
        RegionUsers.onRetired(work.wqe());
        Bytes data = (from != null ? from.ownBuffers : ownBuffers).release(work);
        boolean unsignaled = work.status() == WcStatus.SUCCESS
                && work.wqe().request() instanceof SendRequest request
                && !request.has(SendRequest.Flag.SIGNALED);
        if (!silently && !unsignaled && !qp.isDestroyed()) {
            unpolled++;
            CqHandle cq = send ? qp.sendCq : (from != null && from.xrc != null) ? from.xrc.cq() : qp.recvCq;
            cq.add(qp.origin(), new Completion(qp, work, Optional.ofNullable(from), data));
        }
    }

    void onPolled(Retirement work) {
        unpolled--;
        ledgerOf(work).polled(work.wqe().sequence());
    }

    void onDestroyed() {
        if (outstanding() > 0) {
            broken("the QP is gone, and " + outstanding() + " requests were never retired");
        }
    }

    private long outstanding() {
        return sends.outstanding() + receives.outstanding();
    }

    private Ledger ledgerOf(Retirement work) {
        return work.queue() == WorkQueue.SEND ? sends : receives;
    }

    private EventId posted(WorkRequest request) {
        return host.called(qp.origin(), new HostEvent.Posted(request));
    }

    private void ring(Wqe<?> wqe, int flushesSeen) {
        RegionUsers.onPosted(qp, wqe);
        Doorbell.Post post = new Doorbell.Post(wqe, flushesSeen);
        if (doorbell == null || !doorbell.add(post)) {
            doorbell = new Doorbell();
            doorbell.add(post);
            qp.tell(doorbell, wqe.posted());
        }
    }

    private void broken(String how) {
        host.emit(qp.origin(), new HostEvent.InvariantBroken(Invariant.RETIRED_ONCE, how));
    }
}
