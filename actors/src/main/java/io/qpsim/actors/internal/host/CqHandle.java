package io.qpsim.actors.internal.host;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.memory.Checks;
import io.qpsim.codes.AsyncEventType;
import io.qpsim.codes.Errno;
import io.qpsim.codes.WcStatus;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.CompletionChannel;
import io.qpsim.verbs.CompletionQueue;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.WorkCompletion;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A completion queue. */
final class CqHandle extends Handle implements CompletionQueue {
    final Set<QpHandle> qps = new LinkedHashSet<>();
    private int depth;
    private final ArrayDeque<Completion> entries = new ArrayDeque<>(1);
    private final @Nullable ChannelHandle channel;
    private boolean armed;
    private boolean solicitedOnly;
    private boolean overrun;

    CqHandle(HostActor host, int depth, @Nullable CompletionChannel channel) {
        super(host);
        host.requireDevice();
        Checks.requireWithin(depth, 1, host.profile().limits().cqDepth(), "a CQ's depth");
        this.depth = depth;
        this.channel = channel == null ? null : sibling(channel, ChannelHandle.class);
        if (this.channel != null) {
            this.channel.use(1);
        }
    }

    @Override
    public Optional<WorkCompletion> poll() {
        requireAlive();
        Completion oldest = entries.poll();
        if (oldest != null) {
            oldest.qp().work.onPolled(oldest.work());
            if (oldest.status() != WcStatus.SUCCESS) {
                host.showed(oldest.qp().origin(), oldest);
            }
        }
        return host.polled(Optional.ofNullable(oldest));
    }

    /** Arming for solicited entries does not narrow an earlier arming for any. */
    @Override
    public void arm(boolean onlySolicited) {
        requireAlive();
        Checks.require(channel != null, Errno.EINVAL, "the CQ was made without a completion channel");
        solicitedOnly = onlySolicited && (!armed || solicitedOnly);
        armed = true;
    }

    @Override
    public int depth() {
        return depth;
    }

    @Override
    public void resize(int newDepth) {
        requireAlive();
        Checks.requireWithin(
                newDepth, Math.max(1, entries.size()), host.profile().limits().cqDepth(), "a CQ's depth");
        depth = newDepth;
    }

    @Override
    public void destroy() {
        requireAlive();
        Checks.require(qps.isEmpty(), Errno.EBUSY, "a QP uses the CQ, until its destroy call has returned");
        markDestroyed();
        if (channel != null) {
            channel.use(-1);
            channel.events.removeIf(this::equals);
        }
    }

    /** Removes a QP's entries, as if they had been polled. */
    void purge(QpHandle qp) {
        entries.stream().filter(entry -> entry.qp() == qp).forEach(entry -> qp.work.onPolled(entry.work()));
        entries.removeIf(entry -> entry.qp() == qp);
    }

    void add(Origin origin, Completion completion) {
        if (!overrun && entries.size() == depth) {
            overrun = true;
            host.emit(
                    origin,
                    new HostEvent.Faulted(
                            "the CQ overflows: it has room for " + depth + ", and is not polled in time", List.of()));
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
        if (armed && (!solicitedOnly || completion.work().solicited() || completion.status() != WcStatus.SUCCESS)) {
            armed = false;
            requireNonNull(channel).events.add(this);
        }
    }

    @Override
    public WorkCompletion await() {
        return host.await(
                qps.size() == 1 ? "a completion of " + qps.iterator().next().name() : "a completion", this::poll);
    }

    @Override
    String kind() {
        return "CQ";
    }
}
