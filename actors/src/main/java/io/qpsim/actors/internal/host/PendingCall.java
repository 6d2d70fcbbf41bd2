package io.qpsim.actors.internal.host;

import io.qpsim.codes.Errno;
import io.qpsim.verbs.Call;
import io.qpsim.verbs.VerbsException;
import io.qpsim.wire.ConnectionId;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A call's result. Only its host touches it. */
public final class PendingCall implements Call {
    private final NodeActor<?> host;
    private Optional<Errno> result = Optional.empty();
    private Consumer<Errno> then = errno -> {};
    private @Nullable ConnectionId connection;

    public PendingCall(NodeActor<?> host) {
        this.host = host;
    }

    static PendingCall returned(NodeActor<?> host, Errno errno) {
        PendingCall call = new PendingCall(host);
        call.complete(errno);
        return call;
    }

    /** An application that sees the call fail has observed the failure of this connection. */
    public PendingCall about(ConnectionId failing) {
        connection = failing;
        return this;
    }

    @Override
    public Optional<Errno> result() {
        if (connection != null && result.orElse(Errno.SUCCESS) != Errno.SUCCESS) {
            host.showed(host.site().origin().withConnection(connection));
        }
        return host.polled(result);
    }

    public void complete(Errno errno) {
        result = Optional.of(errno);
        then.accept(errno);
    }

    void then(Consumer<Errno> action) {
        result.ifPresentOrElse(action, () -> then = then.andThen(action));
    }

    /** Makes another call if this one succeeds. A refusal of that is the result of the whole. */
    PendingCall andThen(Supplier<PendingCall> next) {
        PendingCall whole = new PendingCall(host);
        then(errno -> (errno == Errno.SUCCESS ? attempt(host, next) : this).then(whole::complete));
        return whole;
    }

    static PendingCall attempt(NodeActor<?> host, Supplier<PendingCall> call) {
        try {
            return call.get();
        } catch (VerbsException refused) {
            return returned(host, refused.errno());
        }
    }
}
