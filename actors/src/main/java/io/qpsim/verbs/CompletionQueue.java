package io.qpsim.verbs;

import java.util.Optional;

/** {@code ibv_cq}. After an overrun it takes no more entries. */
public interface CompletionQueue {
    /** Taking a completion frees its request's slot, and those of the unsignaled requests before it. */
    Optional<WorkCompletion> poll();

    /** Runs the callback once, for the next new entry; if {@code solicitedOnly}, the next solicited or failed one. */
    void arm(boolean solicitedOnly, Runnable callback);

    /** Fails with EBUSY while a QP uses it. */
    void destroy();

    /** {@link Node#await Waits} for the next completion. */
    WorkCompletion await();
}
