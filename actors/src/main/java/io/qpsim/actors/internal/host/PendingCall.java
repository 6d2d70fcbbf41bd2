package io.qpsim.actors.internal.host;

import io.qpsim.codes.Errno;
import io.qpsim.verbs.Call;
import io.qpsim.wire.ConnectionId;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A call's result. Only its host touches it. */
public final class PendingCall implements Call {
    private Optional<Errno> result = Optional.empty();
    private Consumer<Errno> then = errno -> {};

    private final @Nullable NodeActor<?> host;
    private @Nullable ConnectionId connection;

    /** One that no application spins on. */
    public PendingCall() {
        this(null);
    }

    public PendingCall(@Nullable NodeActor<?> host) {
        this.host = host;
    }

    /** An application that sees the call fail has observed the failure of this connection. */
    public PendingCall about(ConnectionId failing) {
        connection = failing;
        return this;
    }

    @Override
    public Optional<Errno> result() {
        if (host != null && connection != null && result.orElse(Errno.SUCCESS) != Errno.SUCCESS) {
            host.showed(host.site().origin().withConnection(connection));
        }
        return host == null ? result : host.polled(result);
    }

    public void complete(Errno errno) {
        result = Optional.of(errno);
        then.accept(errno);
    }

    void then(Consumer<Errno> action) {
        result.ifPresentOrElse(action, () -> then = then.andThen(action));
    }
}
