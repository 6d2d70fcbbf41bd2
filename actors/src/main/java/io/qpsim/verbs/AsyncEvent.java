package io.qpsim.verbs;

import io.qpsim.codes.AsyncEventType;
import io.qpsim.trace.Event;
import java.util.Optional;

/** {@code ibv_async_event}. */
public interface AsyncEvent extends Event.Detail {
    AsyncEventType type();

    Optional<QueuePair> qp();

    Optional<CompletionQueue> cq();

    Optional<SharedReceiveQueue> srq();
}
