package io.qpsim.trace;

import io.qpsim.wire.ConnectionId;
import org.jspecify.annotations.Nullable;

/** Where an event happened: a host, and the QP and connection concerned if there are any. */
public record Origin(
        String host, @Nullable String qp, @Nullable ConnectionId connection) {
    /** A host, with no QP or connection. */
    public static Origin of(String host) {
        return new Origin(host, null, null);
    }

    /** A copy that names this QP, or none. */
    public Origin withQp(@Nullable String name) {
        return new Origin(host, name, connection);
    }

    /** A copy that names this connection, or none. */
    public Origin withConnection(@Nullable ConnectionId id) {
        return new Origin(host, qp, id);
    }

    @Override
    public String toString() {
        return qp == null ? host : host + "." + qp;
    }
}
