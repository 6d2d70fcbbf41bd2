package io.qpsim.actors.internal.host;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.adapter.Checks;
import io.qpsim.actors.internal.adapter.CmNews;
import io.qpsim.actors.internal.adapter.EndpointCommand;
import io.qpsim.actors.internal.adapter.Offer;
import io.qpsim.actors.internal.adapter.ProviderActor;
import io.qpsim.actors.internal.adapter.QpCommand;
import io.qpsim.actors.internal.adapter.Request;
import io.qpsim.codes.Errno;
import io.qpsim.streams.internal.model.Recipient;
import io.qpsim.trace.EventId;
import io.qpsim.verbs.Call;
import io.qpsim.verbs.CmEventType;
import io.qpsim.verbs.ConnectOptions;
import io.qpsim.verbs.ConnectRequest;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.QpType;
import io.qpsim.verbs.QueuePair;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.PortAddress;
import org.jspecify.annotations.Nullable;

/**
 * An {@code rdma_cm_id}: what rdma_cm does between the application and the endpoint of one connection. That of a
 * request has no QP until it is accepted, and a call that is refused at once leaves it unanswered.
 */
final class CmId extends Handle implements ConnectRequest {
    final CmEvents.Channel events = new CmEvents.Channel();
    private final ConnectionId connection;
    private final @Nullable Request request;
    private @Nullable Recipient<EndpointCommand> endpoint;
    private @Nullable QpHandle qp;
    private Runnable onFreed = () -> {};
    private boolean connecting = true;
    private EndpointCommand.@Nullable Disconnect deferred;

    private CmId(HostActor host, ConnectionId connection, @Nullable Request request) {
        super(host);
        this.connection = connection;
        this.request = request;
    }

    static CmId of(HostActor host, Request request) {
        CmId id = new CmId(host, request.connection(), request);
        id.endpoint = request.endpoint();
        host.unanswered.add(id);
        return id;
    }

    static Call connect(QpHandle qp, PortAddress peer, ConnectOptions options) {
        HostActor host = qp.host;
        Offer offer = qp.offer(options, host.provider.roomForPrivateData());
        host.provider.checkConnect(peer, qp.currentState());
        offer.requireWithin(host.profile());
        Checks.require(
                qp.type() != QpType.UD && qp.type() != QpType.XRC_RECV,
                Errno.EINVAL,
                "a QP of this type cannot connect");
        PortAddress local = new PortAddress(host.address(), host.ports.take());
        CmId id = new CmId(host, new ConnectionId(local, peer), null);
        id.onFreed = () -> host.ports.free(local.port());
        PendingCall call = new PendingCall(host);
        ProviderActor<EndpointCommand, ?> actor =
                host.provider.newEndpoint(local, peer, id.open(qp, offer, options, call));
        id.endpoint = actor.address.commands;
        host.spawn(actor, qp.called("connect to " + peer));
        return call;
    }

    @Override
    public Call accept(QueuePair queuePair, ConnectOptions options) {
        Request asked = unanswered();
        QpHandle taker = sibling(queuePair, QpHandle.class);
        Offer offer = taker.offer(options, asked.roomToAccept());
        host.provider.checkAccept(offer, taker.currentState());
        Checks.require(asked.suits().test(taker.type()), Errno.EINVAL, "the request is for another type of QP");
        host.unanswered.remove(this);
        PendingCall call = new PendingCall(host).about(connection);
        asked.endpoint().tell(open(taker, offer, options, call), taker.called("accept"));
        return call;
    }

    @Override
    public Call reject(Bytes privateData) {
        Request asked = unanswered();
        Checks.requireWithin(privateData.length(), 0, asked.roomToReject(), "the size of private data");
        host.unanswered.remove(this);
        PendingCall call = new PendingCall(host).about(connection);
        asked.endpoint()
                .tell(
                        new EndpointCommand.Reject(privateData, host.replyTo(call)),
                        host.called(host.site().origin().withConnection(connection), new HostEvent.Called("reject")));
        return call;
    }

    boolean hasEndpoint() {
        return endpoint != null;
    }

    boolean isConnected() {
        return endpoint != null && !connecting;
    }

    /** During a connect or an accept it waits for the result. */
    void disconnect(boolean abrupt, EventId call) {
        if (connecting) {
            deferred = new EndpointCommand.Disconnect(abrupt || (deferred != null && deferred.abrupt()));
        } else {
            requireNonNull(qp).tell(QpCommand.Notice.DISCONNECTED, call);
            tell(new EndpointCommand.Disconnect(abrupt), call);
        }
    }

    /** After the connection's end it does nothing. */
    void tell(EndpointCommand command, EventId call) {
        if (endpoint != null) {
            endpoint.tell(command, call);
        }
    }

    /** Its QP has left the connection by itself. */
    void onQpFree() {
        endpoint = connecting ? endpoint : null;
    }

    void onNews(CmNews news) {
        QpHandle owner = requireNonNull(qp);
        if (news instanceof CmNews.Reported event) {
            onEvent(owner, event);
        } else if (news instanceof CmNews.TerminatedInSetup terminated) {
            owner.onTerminatedInSetup(terminated.cause());
        } else if (news instanceof CmNews.LetGo) {
            endpoint = null;
            connecting = false;
            owner.onLetGo();
        } else {
            onFreed.run();
        }
    }

    private void onEvent(QpHandle owner, CmNews.Reported event) {
        if (event.type() == CmEventType.ESTABLISHED) {
            connecting = false;
            if (deferred != null) {
                disconnect(deferred.abrupt(), host.cause());
            }
        }
        if (!owner.isDestroyed()) {
            host.arrived(
                    owner.origin().withConnection(connection),
                    host.cmEvents.add(
                            events,
                            event.type(),
                            event.status(),
                            connection,
                            event.shown(),
                            event.rejectReason(),
                            null));
        }
    }

    private EndpointCommand.Open open(QpHandle taker, Offer offer, ConnectOptions options, PendingCall call) {
        qp = taker;
        taker.attach(this, connection);
        return new EndpointCommand.Open(
                taker.setup, offer, options, host.self().via(news -> new Upcall.OfId(this, news)), host.replyTo(call));
    }

    private Request unanswered() {
        host.checkCaller();
        Checks.require(host.unanswered.contains(this), Errno.EINVAL, "the request has been answered");
        return requireNonNull(request);
    }

    @Override
    String kind() {
        return "connection request";
    }
}
