package io.qpsim.actors.internal.runtime;

import io.qpsim.verbs.QpAttributes;
import io.qpsim.wire.ConnectionId;
import org.jspecify.annotations.Nullable;

/** What a host's device must tell the real world, because no frame shows it. */
public interface Gateway {
    /** That of a run that is not live. */
    Gateway NONE = new Gateway() {};

    /** Opens a TCP port. False if the machine refuses. */
    default boolean listen(int port) {
        return true;
    }

    default void unlisten(int port) {}

    /** A QP has a new connection or new first PSNs, by which patterns know the packets that come for it. */
    default void describe(int qpn, @Nullable ConnectionId connection, QpAttributes changes) {}
}
