package io.qpsim.verbs;

import java.util.Optional;

/** {@code ibv_comp_channel}: where {@link CompletionQueue#arm armed} CQs announce new entries. */
public interface CompletionChannel {
    /** The CQ of the oldest event. Taking an event acknowledges it. The CQ may have been emptied meanwhile. */
    Optional<CompletionQueue> poll();

    /** Whether an event waits. */
    boolean isReadable();

    /** {@link Node#await(String, java.util.function.Supplier) Waits} for the next event. */
    CompletionQueue await();

    /** Fails with EBUSY while a CQ uses it. */
    void destroy();
}
