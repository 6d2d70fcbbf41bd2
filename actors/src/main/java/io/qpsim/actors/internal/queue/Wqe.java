package io.qpsim.actors.internal.queue;

import io.qpsim.trace.EventId;
import io.qpsim.verbs.WorkRequest;
import io.qpsim.wire.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * A posted request.
 *
 * @param sequence its place in its queue, from 0
 * @param inline the data, if it was copied at the post
 * @param failedAtPost of a bind or an invalidation, which takes effect at the post and completes in its turn
 * @param dmaDelayNanos how long the adapter takes to begin reading its buffer
 */
public record Wqe<R extends WorkRequest>(
        long sequence, R request, @Nullable Bytes inline, EventId posted, boolean failedAtPost, long dmaDelayNanos) {
    public Wqe(long sequence, R request, @Nullable Bytes inline, EventId posted) {
        this(sequence, request, inline, posted, false, 0);
    }
}
