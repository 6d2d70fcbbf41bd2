package io.qpsim.actors.internal.host;

import static java.util.Objects.requireNonNullElseGet;

import io.qpsim.actors.internal.adapter.Doorbell;
import io.qpsim.actors.internal.adapter.Retirement;
import io.qpsim.actors.internal.adapter.WorkOpcode;
import io.qpsim.actors.internal.adapter.Wqe;
import io.qpsim.actors.internal.memory.Accessor;
import io.qpsim.actors.internal.memory.Checks;
import io.qpsim.codes.Errno;
import io.qpsim.codes.WcStatus;
import io.qpsim.codes.WorkQueue;
import io.qpsim.trace.EventId;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.Invariant;
import io.qpsim.verbs.Operation;
import io.qpsim.verbs.QpOptions;
import io.qpsim.verbs.QpType;
import io.qpsim.verbs.RecvRequest;
import io.qpsim.verbs.SendRequest;
import io.qpsim.verbs.VerbsException;
import io.qpsim.verbs.WorkRequest;
import io.qpsim.wire.Bytes;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The host's account of one QP's requests, from the post until the completion has been polled. */
final class PostedWork {
    private final QpHandle qp;
    private final HostActor host;
    private final Ledger sends;
    private final Ledger receives;

    private final boolean signalsAll;
    private long unpolled;
    private int purges;
    private @Nullable Doorbell doorbell;
    private @Nullable OwnBuffers ownBuffers;

    PostedWork(QpHandle qp, QpOptions options) {
        this.qp = qp;
        host = qp.host;
        signalsAll = options.signalsAll();
        sends = new Ledger(options.sendDepth());
        receives = new Ledger(options.recvDepth());
    }

    /** {@code given} is the payload, if the application has passed it in place of SGEs. */
    void post(SendRequest request, @Nullable Bytes given, int flushesSeen) {
        Bytes inline = request.has(SendRequest.Flag.INLINE) ? copyInline(request, given) : null;
        ring(
                new Wqe<>(
                        sends.post(isSignaled(request)),
                        request,
                        inline,
                        posted(request),
                        request.operation().isLocal() ? localWork(request.operation()) : null,
                        now(),
                        host.costs.delayOfPost(now()) + (inline == null ? host.drawDmaDelay(request) : 0)),
                flushesSeen);
    }

    void post(RecvRequest request, int flushesSeen) {
        ring(new Wqe<>(receives.post(true), request, null, posted(request), null, now(), 0), flushesSeen);
    }

    OwnBuffers ownBuffers() {
        ownBuffers = requireNonNullElseGet(ownBuffers, OwnBuffers::new);
        return ownBuffers;
    }

    /** A later post must not overtake another call by joining an earlier ring. */
    void onOtherCall() {
        doorbell = null;
    }

    void requireRoom(long requests) {
        Checks.require(requests <= sends.room(), Errno.ENOMEM, "the send queue has no room for all the requests");
    }

    boolean isEmpty() {
        return unpolled + outstanding() == 0;
    }

    void onNewConnection() {
        if (unpolled == 0) {
            sends.forgetRetired();
        }
    }

    /** The QP has been reset or destroyed. */
    void onEmptied() {
        if (!host.profile().verbs().keepsCompletions()) {
            purge();
        }
    }

    void purge() {
        purges++;
        Stream.of(qp.sendCq, qp.recvCq).forEach(cq -> cq.purge(qp));
    }

    void onReset() {
        onEmptied();
        sends.forgetRetired();
        receives.forgetRetired();
    }

    void onRetired(Retirement work, boolean silently) {
        if (work.status() == WcStatus.SUCCESS) {
            host.site()
                    .work()
                    .add(work.opcode(), work.byteLen(), work.wqe().postedNanos(), now() + host.costs.completionNanos);
        }
        long sequence = work.wqe().sequence();
        boolean send = work.queue() == WorkQueue.SEND;
        boolean shared = !send && (qp.setup.srq() != null || qp.type() == QpType.XRC_RECV);
        SrqHandle from = shared ? host.sharedReceives.remove(sequence) : null;
        if (shared ? from == null : !ledgerOf(work).retire(sequence)) {
            broken(work.wqe().request() + " was retired twice or out of order");
        }
        RegionUsers.onRetired(qp, work.wqe());
        OwnBuffers lender = from != null ? from.ownBuffers : ownBuffers;
        Bytes data = lender == null ? Bytes.EMPTY : lender.release(work);
        boolean unsignaled = work.status() == WcStatus.SUCCESS
                && work.wqe().request() instanceof SendRequest request
                && !isSignaled(request);
        if (!silently && !unsignaled && !qp.isDestroyed() && !host.isRemoved()) {
            unpolled++;
            CqHandle cq = send ? qp.sendCq : (from != null && from.xrc != null) ? from.xrc.cq() : qp.recvCq;
            complete(cq, new Completion(qp, work, Optional.ofNullable(from), data));
        }
    }

    private void complete(CqHandle cq, Completion completion) {
        if (host.costs.completionNanos == 0) {
            cq.add(qp.origin(), completion);
            return;
        }
        int purgesBefore = purges;
        host.timer(() -> {
                    if (purges == purgesBefore && !qp.isDestroyed() && !host.isRemoved()) {
                        cq.add(qp.origin(), completion);
                    } else {
                        onPolled(completion.work());
                    }
                })
                .startAt(now() + host.costs.completionNanos);
    }

    private long now() {
        return host.site().run().clock().now();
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

    private boolean isSignaled(SendRequest request) {
        return signalsAll || request.has(SendRequest.Flag.SIGNALED);
    }

    private Bytes copyInline(SendRequest request, @Nullable Bytes given) {
        Checks.require(
                WorkOpcode.of(request).buffer == WorkOpcode.Buffer.READ,
                Errno.EINVAL,
                "only a Send or a Write can be inline");
        Checks.requireWithin(request.length(), 0, host.profile().limits().inline(), "the size of inline data");
        return given != null ? given : host.memory.copyInline(request.sges());
    }

    /** What the adapter is to do when the request's turn comes. A bad request fails only then. */
    private Runnable localWork(Operation operation) {
        if (operation instanceof Operation.LocalInvalidate invalidate) {
            Accessor accessor = qp.accessor();
            return () ->
                    host.memory.invalidateThrough(accessor, invalidate.key().bits());
        }
        Operation.BindWindow bind = (Operation.BindWindow) operation;
        try {
            return qp.sibling(bind.window(), WindowHandle.class).planBind(bind, qp);
        } catch (VerbsException refused) {
            return () -> {
                throw refused;
            };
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
