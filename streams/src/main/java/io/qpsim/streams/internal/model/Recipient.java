package io.qpsim.streams.internal.model;

import io.qpsim.trace.EventId;
import java.util.function.Function;

/** Takes messages, each with the event that caused it. Any thread may tell it one. */
public interface Recipient<M> {
    void tell(M message, EventId cause);

    /** One that takes other messages, and passes them on in this one's terms. */
    default <N> Recipient<N> via(Function<? super N, ? extends M> adapter) {
        return (message, cause) -> tell(adapter.apply(message), cause);
    }
}
