package io.qpsim.actors.internal.adapter;

import io.qpsim.actors.internal.memory.Accessor;
import io.qpsim.actors.internal.memory.HostMemory;
import io.qpsim.trace.EventId;
import io.qpsim.verbs.Operation;
import io.qpsim.verbs.SendRequest;
import io.qpsim.verbs.VerbsException;
import io.qpsim.verbs.WorkRequest;
import io.qpsim.wire.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * A posted request.
 *
 * @param sequence its place in its queue, from 0
 * @param inline the data, if it was copied at the post
 * @param refusal why a bind or an invalidation has failed; unless it is fenced, it takes effect at the post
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

    /** Such a request waits until all those before it have completed. */
    public static boolean isFencedInvalidation(SendRequest request) {
        return request.operation() instanceof Operation.LocalInvalidate && request.has(SendRequest.Flag.FENCE);
    }

    /** The turn of a bind or an invalidation has come. Returns why it has failed, or null. */
    public @Nullable String finishLocal(HostMemory memory, Accessor qp) {
        if (!(request instanceof SendRequest send) || !isFencedInvalidation(send)) {
            return refusal;
        }
        try {
            memory.invalidateThrough(
                    qp, ((Operation.LocalInvalidate) send.operation()).key().bits());
            return null;
        } catch (VerbsException refused) {
            return refused.getMessage();
        }
    }
}
