package io.qpsim.actors.internal.adapter;

import io.qpsim.trace.EventId;
import io.qpsim.verbs.Operation;
import io.qpsim.verbs.SendRequest;
import io.qpsim.verbs.WorkRequest;
import io.qpsim.wire.Bytes;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A posted request.
 *
 * @param sequence its place in its queue, from 0
 * @param inline the data, if it was copied at the post
 * @param refusal why a bind or an invalidation has failed; it takes effect at the post, and completes in its turn
 * @param dmaDelayNanos how long the adapter takes to begin reading its buffer
 */
public record Wqe<R extends WorkRequest>(
        long sequence,
        R request,
        @Nullable Bytes inline,
        EventId posted,
        @Nullable String refusal,
        long dmaDelayNanos) {
    public Wqe(long sequence, R request, @Nullable Bytes inline, EventId posted) {
        this(sequence, request, inline, posted, null, 0);
    }
}
