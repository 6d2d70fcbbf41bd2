package io.qpsim.verbs;

import io.qpsim.codes.AsyncEventType;
import io.qpsim.trace.Event;
import java.util.Optional;

/** {@code ibv_async_event}. */
public interface AsyncEvent extends Event.Detail {
    /** What happened. */
    AsyncEventType type();

    /** Present if it is about a QP. */
    Optional<QueuePair> qp();

    /** Present if it is about a CQ. */
    Optional<CompletionQueue> cq();

    /** Present if it is about an SRQ. */
    Optional<SharedReceiveQueue> srq();
}
