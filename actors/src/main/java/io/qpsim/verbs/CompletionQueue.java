package io.qpsim.verbs;

import java.util.Optional;

/** {@code ibv_cq}. After an overrun it takes no more entries. */
public interface CompletionQueue {
    /** Taking a completion frees its request's slot, and those of the unsignaled requests before it. */
    Optional<WorkCompletion> poll();

    /**
     * {@code ibv_req_notify_cq}. Asks for one event on the CQ's channel, for the next new entry; if {@code
     * solicitedOnly}, the next solicited or failed one. Entries that are there already give none. Fails with EINVAL if
     * the CQ has no channel.
     */
    void arm(boolean solicitedOnly);

    /** How many entries it has room for. */
    int depth();

    /** {@code ibv_resize_cq}. Fails with EINVAL if it holds more entries than this. */
    void resize(int depth);

    /** Fails with EBUSY while a QP uses it. */
    void destroy();

    /** {@link Node#await Waits} for the next completion. */
    WorkCompletion await();
}
