package io.qpsim.actors.internal.assembly;

import static java.util.Objects.requireNonNullElse;

import io.qpsim.actors.internal.host.HostActor;
import io.qpsim.actors.internal.memory.Checks;
import io.qpsim.codes.Errno;
import io.qpsim.verbs.Call;
import io.qpsim.verbs.CmEvent;
import io.qpsim.verbs.CmEventType;
import io.qpsim.verbs.ConnectOptions;
import io.qpsim.verbs.ConnectRequest;
import io.qpsim.verbs.Connection;
import io.qpsim.verbs.Listener;
import io.qpsim.verbs.Node;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.verbs.QueuePair;
import io.qpsim.verbs.VerbsException;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.ConnectionId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Joins two QPs on behalf of both their applications. */
final class Connector {
    private static final int PORT = 7470;

    private final QueuePair passive;
    private final ConnectOptions options;
    private final Listener listener;
    private Optional<ConnectionId> expected = Optional.empty();
    private @Nullable VerbsException refusal;

    private Connector(QueuePair passive, ConnectOptions options, Listener listener) {
        this.passive = passive;
        this.options = options;
        this.listener = listener;
    }

    /** The test waits at the active end, which hears of every failure. The port is free again after one. */
    static Connection connect(QueuePair active, QueuePair passive, ConnectOptions options) {
        Checks.require(!active.equals(passive), Errno.EINVAL, "a QP cannot connect to itself");
        HostActor server = (HostActor) passive.host();
        Connector connector = new Connector(passive, options, server.listen(PORT, 0));
        server.await(connector.listener.opened());
        Node.Alarm answering = server.watch(connector::answerRequests);
        try {
            connector.join(active);
        } catch (VerbsException failed) {
            connector.close();
            throw requireNonNullElse(connector.refusal, failed);
        } finally {
            answering.cancel();
        }
        connector.close();
        return new Connection(active, passive);
    }

    static Connection pair(QueuePair first, QueuePair second, QpAttributes attributes) {
        first.host().await(first.pair(second.address(), attributes));
        second.host().await(second.pair(first.address(), attributes));
        return new Connection(first, second);
    }

    private void join(QueuePair active) {
        Call connecting = active.connect(listener.address(), options);
        expected = active.connection();
        active.host().await(connecting);
        for (QueuePair qp : List.of(active, passive)) {
            CmEvent answer = qp.awaitCmEvent();
            if (answer.type() != CmEventType.ESTABLISHED) {
                throw new VerbsException(
                        answer.status(),
                        active + " could not connect to " + passive + "; " + qp + " got " + answer.describe());
            }
        }
    }

    /** A request of an earlier attempt may still arrive. */
    private void answerRequests() {
        for (Optional<CmEvent> next = listener.pollCmEvent(); next.isPresent(); next = listener.pollCmEvent()) {
            ConnectRequest request = next.get().request().orElseThrow();
            if (!expected.equals(Optional.of(next.get().connection())) || !accept(request)) {
                request.reject(Bytes.EMPTY);
            }
        }
    }

    private boolean accept(ConnectRequest request) {
        try {
            request.accept(passive, options);
            return true;
        } catch (VerbsException refused) {
            refusal = refused;
            return false;
        }
    }

    private void close() {
        Call closing = listener.close();
        if (!passive.host().hasCrashed()) {
            passive.host().await(closing);
        }
    }
}
