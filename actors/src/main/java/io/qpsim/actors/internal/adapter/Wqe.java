package io.qpsim.actors.internal.adapter;

import static java.util.Objects.requireNonNull;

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
 * @param local carries out a bind or an invalidation, or throws why it cannot
 * @param dmaDelayNanos how long the adapter takes to begin reading its buffer
 */
public record Wqe<R extends WorkRequest>(
        long sequence,
        R request,
        @Nullable Bytes inline,
        EventId posted,
        @Nullable Runnable local,
        long postedNanos,
        long dmaDelayNanos) {
    public Wqe(long sequence, R request, @Nullable Bytes inline, EventId posted) {
        this(sequence, request, inline, posted, null, 0, 0);
    }

    /** Such a request waits until all those before it have completed. */
    public static boolean isFencedInvalidation(SendRequest request) {
        return request.operation() instanceof Operation.LocalInvalidate && request.has(SendRequest.Flag.FENCE);
    }

    /** The turn of a bind or an invalidation has come. Returns why it has failed, or null. */
    public @Nullable String finishLocal() {
        try {
            requireNonNull(local).run();
            return null;
        } catch (VerbsException refused) {
            return refused.getMessage();
        }
    }
}
