package io.qpsim.verbs;

import io.qpsim.wire.PortAddress;
import java.util.Optional;

/** A listening {@code rdma_cm_id}. */
public interface Listener {
    /** What a peer connects to. */
    PortAddress address();

    /** The {@code listen} call. If it fails, the listener is closed. */
    Call opened();

    /** The oldest CONNECT_REQUEST. */
    Optional<CmEvent> pollCmEvent();

    /** Rejects the requests that have not been polled. Connections that were accepted go on. */
    Call close();

    /** {@link Node#await Waits} for the next CONNECT_REQUEST. */
    CmEvent awaitCmEvent();
}
