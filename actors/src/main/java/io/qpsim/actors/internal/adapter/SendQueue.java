package io.qpsim.actors.internal.adapter;

import static java.util.Objects.requireNonNullElseGet;

import io.qpsim.codes.WcStatus;
import io.qpsim.verbs.SendRequest;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Requests start in posting order, may finish in another, and are retired in posting order again (RFC 5040 5.5). */
public final class SendQueue {
    /** A request that has started. */
    public static final class Started {
        public final Wqe<SendRequest> wqe;
        private boolean done;

        private Started(Wqe<SendRequest> wqe) {
            this.wqe = wqe;
        }
    }

    private final Consumer<Retirement> retire;
    private final ArrayDeque<Wqe<SendRequest>> waiting = new ArrayDeque<>(1);
    private final ArrayDeque<Started> started = new ArrayDeque<>(1);
    /** The sequence numbers of those whose buffers cannot be read yet. */
    private @Nullable Set<Long> delayed;

    public SendQueue(Consumer<Retirement> retire) {
        this.retire = retire;
    }

    public void post(Wqe<SendRequest> wqe) {
        waiting.add(wqe);
        if (wqe.dmaDelayNanos() > 0) {
            delayed = requireNonNullElseGet(delayed, HashSet::new);
            delayed.add(wqe.sequence());
        }
    }

    public void onDmaDelayOver(Wqe<?> wqe) {
        if (delayed != null) {
            delayed.remove(wqe.sequence());
        }
    }

    /** The request whose turn it is to be sent, once its buffer can be read. */
    public @Nullable Wqe<SendRequest> next() {
        Wqe<SendRequest> next = waiting.peek();
        if (next != null && !started.isEmpty() && Wqe.isFencedInvalidation(next.request())) {
            return null;
        }
        return (next == null || (delayed != null && delayed.contains(next.sequence()))) ? null : next;
    }

    public boolean hasUnsent() {
        return !waiting.isEmpty();
    }

    /** The request that would be retired next. */
    public Optional<SendRequest> oldest() {
        return Optional.ofNullable(started.isEmpty() ? waiting.peek() : started.element().wqe)
                .map(Wqe::request);
    }

    /** Whether every request before {@link #next} has been retired. */
    public boolean isNextOldest() {
        return started.isEmpty();
    }

    /** All of {@link #next} has been sent. */
    public Started advance() {
        Started next = new Started(waiting.remove());
        started.add(next);
        return next;
    }

    public void finish(Started request) {
        request.done = true;
        while (!started.isEmpty() && started.element().done) {
            retire.accept(Retirement.of(started.remove().wqe, WcStatus.SUCCESS));
        }
    }

    /** False if there is none. */
    public boolean failOldest(WcStatus status) {
        Wqe<SendRequest> oldest = started.isEmpty() ? waiting.poll() : started.remove().wqe;
        if (oldest != null) {
            retire.accept(Retirement.of(oldest, status));
        }
        return oldest != null;
    }

    public void flush() {
        boolean more = true;
        while (more) {
            more = failOldest(WcStatus.WR_FLUSH_ERR);
        }
    }
}
