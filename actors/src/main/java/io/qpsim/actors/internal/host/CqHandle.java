package io.qpsim.actors.internal.host;

import io.qpsim.codes.AsyncEventType;
import io.qpsim.codes.Errno;
import io.qpsim.codes.WcStatus;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.CompletionQueue;
import io.qpsim.verbs.WorkCompletion;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A completion queue. */
final class CqHandle extends Handle implements CompletionQueue {
    final Set<QpHandle> qps = new LinkedHashSet<>();
    private final int depth;
    private final ArrayDeque<Completion> entries = new ArrayDeque<>(1);
    private @Nullable Runnable notification;
    private boolean solicitedOnly;
    private boolean overrun;

    CqHandle(HostActor host, int depth) {
        super(host);
        this.depth = depth;
    }

    @Override
    public Optional<WorkCompletion> poll() {
        Completion oldest = entries.poll();
        if (oldest == null) {
            return Optional.empty();
        }
        oldest.qp().onPolled(oldest.work());
        return Optional.of(oldest);
    }

    /** Arming for solicited entries does not narrow an earlier arming for any. */
    @Override
    public void arm(boolean onlySolicited, Runnable callback) {
        requireAlive();
        solicitedOnly = onlySolicited && (notification == null || solicitedOnly);
        notification = callback;
    }

    @Override
    public void destroy() {
        Checks.require(qps.isEmpty(), Errno.EBUSY, "a QP uses the CQ");
        markDestroyed();
    }

    void add(Origin origin, Completion completion) {
        if (!overrun && entries.size() == depth) {
            overrun = true;
            host.raise(host.site().origin(), AsyncEventType.CQ_ERR, this);
            qps.forEach(QpHandle::onCqOverrun);
        }
        if (overrun) {
            // This QP may have come to the CQ since, or be an XRC target, which has only that of its SRQ.
            completion.qp().onCqOverrun();
            return;
        }
        entries.add(completion);
        host.arrived(origin, completion);
        Runnable armed = notification;
        if (armed != null
                && (!solicitedOnly || completion.work().solicited() || completion.status() != WcStatus.SUCCESS)) {
            notification = null;
            host.callBack(armed);
        }
    }

    @Override
    public WorkCompletion await() {
        return host.await("a completion", this::poll);
    }
}
