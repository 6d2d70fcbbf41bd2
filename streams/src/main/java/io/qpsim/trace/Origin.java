package io.qpsim.trace;

import io.qpsim.wire.ConnectionId;
import org.jspecify.annotations.Nullable;

/** Where an event happened: a host, and the QP and connection concerned if there are any. */
public record Origin(
        String host, @Nullable String qp, @Nullable ConnectionId connection) {
    public static Origin of(String host) {
        return new Origin(host, null, null);
    }

    public Origin withQp(@Nullable String name) {
        return new Origin(host, name, connection);
    }

    public Origin withConnection(@Nullable ConnectionId id) {
        return new Origin(host, qp, id);
    }

    @Override
    public String toString() {
        return qp == null ? host : host + "." + qp;
    }
}
