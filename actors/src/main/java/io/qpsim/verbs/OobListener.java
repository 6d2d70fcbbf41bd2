package io.qpsim.verbs;

import io.qpsim.wire.PortAddress;
import java.util.Optional;

/** A plain TCP port. Its numbers are apart from those of RDMA's port spaces. */
public interface OobListener {
    /** What a peer connects to. */
    PortAddress address();

    /** The oldest connection that a peer has opened. */
    Optional<OobSocket> accept();

    /** Resets the connections that have not been accepted. */
    void close();
}
