package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.adapter.CmNews;
import io.qpsim.actors.internal.adapter.EndpointCommand;
import io.qpsim.actors.internal.adapter.Offer;
import io.qpsim.actors.internal.adapter.Request;
import io.qpsim.actors.internal.memory.Checks;
import io.qpsim.codes.Errno;
import io.qpsim.streams.internal.model.Clock;
import io.qpsim.trace.EventId;
import io.qpsim.verbs.Call;
import io.qpsim.verbs.CmEventType;
import io.qpsim.verbs.ConnectOptions;
import io.qpsim.verbs.ConnectRequest;
import io.qpsim.verbs.PortSpace;
import io.qpsim.verbs.QpState;
import io.qpsim.verbs.QpType;
import io.qpsim.verbs.QueuePair;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PortAddress;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The id behind {@link QueuePair#connect} and {@link ConnectRequest}. It stands for a well-behaved application: it
 * resolves, takes each event as it comes, and ends with its QP.
 */
final class ShortcutId implements ConnectRequest {
    /** That of {@code rdma_create_ep}. */
    private static final Duration RESOLVE_TIMEOUT = Duration.ofSeconds(2);

    final CmEvents.Queue events = new CmEvents.Queue();
    final CmConnection connection;
    private final HostActor host;
    private @Nullable QpHandle qp;
    private boolean answersDisconnect;
    private Runnable stopResolving = () -> {};

    ShortcutId(HostActor host, Request request) {
        this.host = host;
        connection = new CmConnection(host, request, this::onEvent);
    }

    private ShortcutId(HostActor host, ConnectionId id) {
        this.host = host;
        connection = new CmConnection(host, id, this::onEvent);
    }

    static Call connect(QpHandle qp, PortAddress peer, ConnectOptions options) {
        HostActor host = qp.host;
        CmConnection.Side side = CmConnection.Side.of(qp, CmConnection.Mover.SHORTCUT);
        Offer offer = CmConnection.checkConnect(host, side, qp.type(), peer, options);
        requireInit(qp);
        PortSpace space = qp.type() == QpType.UD ? PortSpace.UDP : PortSpace.TCP;
        BoundPorts.Binding port = host.connections.ports(space).bind(0, false, false);
        PortAddress local = new PortAddress(host.address(), port.port);
        ShortcutId id = new ShortcutId(host, new ConnectionId(local, peer));
        id.serve(qp, options);
        id.connection.claim(side);
        EventId call = qp.called("connect to " + peer);
        if (!host.resolver.knows(peer.address()) || !host.resolver.hasRoute(peer.address())) {
            id.failToResolve(peer.address(), port, call);
            return PendingCall.returned(host, Errno.SUCCESS);
        }

        if (qp.type() == QpType.UD) {
            // The QP is ready long before the answer can come.
            QpMoves.readyForDatagrams(qp);
        }
        return id.connection.connect(space, local, peer, offer, options, call, port::release);
    }

    @Override
    public Call accept(QueuePair queuePair, ConnectOptions options) {
        QpHandle taker = host.own(queuePair, QpHandle.class);
        taker.requireUnconnected();
        requireInit(taker);
        Call call = connection.accept(CmConnection.Side.of(taker, CmConnection.Mover.SHORTCUT), options);
        serve(taker, options);
        return call;
    }

    @Override
    public Call reject(Bytes privateData) {
        return connection.reject(privateData);
    }

    void onQpDestroyed(EventId call) {
        stopResolving.run();
        if (!host.provider.movesConnectedQps() && connection.isEstablished()) {
            connection.tell(new EndpointCommand.Disconnect(true), call);
        }
        connection.abandon(call);
    }

    void deliver(CmNews.Reported event) {
        if (qp != null && !qp.isDestroyed()) {
            host.arrived(connection.origin(), host.cmEvents.add(events, CmEventEntry.of(event, connection.id)));
        }
    }

    private void serve(QpHandle own, ConnectOptions options) {
        qp = own;
        own.shortcut = this;
        answersDisconnect = options.answersDisconnect();
    }

    private void failToResolve(Ipv4Address peer, BoundPorts.Binding port, EventId call) {
        Consumer<CmNews.Reported> fail = event -> {
            port.release();
            connection.end();
            deliver(event);
        };
        Clock.Timer timer = host.asResultOf(
                call,
                () -> host.resolver.knows(peer)
                        ? host.resolver.failRoute(connection.origin(), peer, fail)
                        : host.resolver.failAddress(connection.origin(), peer, RESOLVE_TIMEOUT, fail));
        stopResolving = () -> {
            timer.stop();
            port.release();
        };
    }

    private void onEvent(CmNews.Reported event) {
        if (connection.movesQpOn(event)) {
            connection.moveQpOn(event, moved -> moved.ifPresent(this::onMoved));
            return;
        }
        if (event.type() == CmEventType.DISCONNECTED && answersDisconnect) {
            connection.answerDisconnect();
        }
        deliver(event);
    }

    private void onMoved(CmNews.Reported event) {
        if (event.type() == CmEventType.CONNECT_ERROR) {
            connection.abandon(host.cause());
        }
        deliver(event);
    }

    private static void requireInit(QpHandle qp) {
        Checks.require(
                qp.host.provider.movesConnectedQps()
                        || qp.currentState() == QpState.INIT
                        || (qp.type() == QpType.UD && qp.currentState() == QpState.RTS),
                Errno.EINVAL,
                "the QP is not in INIT");
    }
}
