package io.qpsim.actors.internal.queue;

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
 * @param refused asked of a bind or an invalidation in its turn; a fenced invalidation takes effect by the asking
 * @param dmaDelayNanos how long the adapter takes to begin reading its buffer
 */
public record Wqe<R extends WorkRequest>(
        long sequence, R request, @Nullable Bytes inline, EventId posted, BooleanSupplier refused, long dmaDelayNanos) {
    public Wqe(long sequence, R request, @Nullable Bytes inline, EventId posted) {
        this(sequence, request, inline, posted, () -> false, 0);
    }

    /** Such a request waits until all those before it have completed. */
    public static boolean isFencedInvalidation(SendRequest request) {
        return request.operation() instanceof Operation.LocalInvalidate && request.has(SendRequest.Flag.FENCE);
    }
}
