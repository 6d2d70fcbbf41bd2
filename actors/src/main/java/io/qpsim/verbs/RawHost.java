package io.qpsim.verbs;

import io.qpsim.wire.PortAddress;
import java.util.Optional;

/** A machine with TCP and no verbs: a peer that may break any rule. */
public interface RawHost extends Node {
    /** See {@link RawConnection#opened}. */
    RawConnection connect(PortAddress peer);

    void listen(int port);

    /** The oldest connection that a peer has opened. */
    Optional<RawConnection> accept();
}
