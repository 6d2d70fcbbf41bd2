package io.qpsim.verbs;

import java.util.Optional;

/** {@code rdma_event_channel}: the events of any number of {@link CmId ids}. */
public interface CmChannel {
    /** {@code rdma_create_id}. */
    CmId createId(PortSpace space);

    /**
     * The oldest event. As in {@code rdma_get_cm_event}, taking some events moves the id's QP: to RTS on the peer's
     * reply, and to ERR on a rejection. Such an event comes out once the QP has moved, at the same virtual time.
     */
    Optional<CmEvent> poll();

    /** Whether an event waits. Asking moves nothing. */
    boolean isReadable();

    /** {@link Node#await Waits} for the next event. */
    CmEvent await();

    /** Fails with EBUSY while an id uses it. */
    void destroy();
}
