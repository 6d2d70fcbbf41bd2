package io.qpsim.actors.internal.host;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.cm.Offer;
import io.qpsim.actors.internal.cm.Request;
import io.qpsim.actors.internal.runtime.Address;
import io.qpsim.actors.internal.runtime.SimActor;
import io.qpsim.codes.Errno;
import io.qpsim.trace.EventId;
import io.qpsim.verbs.Call;
import io.qpsim.verbs.CmEvent;
import io.qpsim.verbs.CmEventType;
import io.qpsim.verbs.ConnectOptions;
import io.qpsim.verbs.QpAttribute;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.verbs.QpState;
import io.qpsim.verbs.QpType;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.PortAddress;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The {@code rdma_cm_id} of one QP: what rdma_cm does between the application and an endpoint. */
final class CmId {
    private static final int DEFAULT_DEPTH = 8;

    private final QpHandle qp;
    private final HostActor host;
    private CmEvents.Channel events = new CmEvents.Channel();
    private @Nullable Address<EndpointMessage> endpoint;
    /** An endpoint may still hold the QP for an instant after the next has been given it. */
    private int endpoints;

    private boolean connecting;
    private EndpointMessage.@Nullable Disconnect deferred;
    private int ird;
    private int ord;

    CmId(QpHandle qp) {
        this.qp = qp;
        host = qp.host;
        ird = Math.min(DEFAULT_DEPTH, host.profile().limits().ird());
        ord = Math.min(DEFAULT_DEPTH, host.profile().limits().ord());
    }

    Call connect(PortAddress peer, ConnectOptions options) {

        Offer offer = offer(options, host.provider.roomForPrivateData());
        requireWithinLimits(offer);
        Checks.require(
                qp.type() != QpType.UD && qp.type() != QpType.XRC_RECV,
                Errno.EINVAL,
                "a QP of this type cannot connect");
        Checks.require(
                !host.isIwarp() || host.site().run().isLive() || !peer.address().equals(host.address()),
                Errno.ENOSYS,
                "the adapter cannot connect to its own address");
        PortAddress local = new PortAddress(host.address(), host.ports.take());
        PendingCall call = new PendingCall(host);
        SimActor<EndpointMessage> actor = host.provider.newEndpoint(qp, local, peer, offer, options, call);
        attach(actor.self(), new ConnectionId(local, peer));
        host.spawn(actor, qp.called("connect to " + peer));
        return call;
    }

    /** On iWARP, depths above the limit are left for the endpoint to find, which aborts the connection. */
    Call accept(Request request, ConnectOptions options) {
        Offer offer = offer(options, request.roomToAccept());
        Checks.require(request.suits().test(qp.type()), Errno.EINVAL, "the request is for another type of QP");
        if (!host.isIwarp()) {
            requireWithinLimits(offer);
        }
        PendingCall call = new PendingCall(host).about(request.connection());
        attach(request.endpoint(), request.connection());
        request.endpoint().tell(new EndpointMessage.Accept(qp, offer, options, call), qp.called("accept"));
        return call;
    }

    /** During a connect or an accept it waits for the result. After the connection's end it does nothing. */
    void disconnect(boolean abrupt) {
        qp.requireAlive("disconnect");
        Checks.require(qp.connection().isPresent(), Errno.EINVAL, "the QP has never been connected");
        EventId call = qp.called(abrupt ? "disconnect abruptly" : "disconnect");
        if (connecting) {
            deferred = new EndpointMessage.Disconnect(abrupt || (deferred != null && deferred.abrupt()));
        } else {
            disconnectNow(new EndpointMessage.Disconnect(abrupt), call);
        }
    }

    /** The QP is being destroyed. */
    void abandon(EventId call) {
        if (endpoint != null && !host.isIwarp()) {
            endpoint.tell(new EndpointMessage.Abandon(), call);
        }
    }

    void quiesce(boolean quiesce) {
        qp.requireAlive();
        Checks.require(host.isIwarp(), Errno.EOPNOTSUPP, "only iWARP can be quiesced");
        Checks.require(endpoint != null && !connecting, Errno.ENOTCONN, "the QP is not connected");
        requireNonNull(endpoint).tell(new EndpointMessage.Quiesce(quiesce), qp.called(quiesce ? "quiesce" : "resume"));
    }

    Optional<CmEvent> poll() {
        host.checkCaller();
        return host.polledCm(host.cmEvents.poll(events));
    }

    boolean isHeldByAnEndpoint() {
        return endpoints > 0;
    }

    void onModified(QpAttributes attributes) {
        ird = attributes.get(QpAttribute.MAX_DEST_RD_ATOMIC).orElse(ird);
        ord = attributes.get(QpAttribute.MAX_QP_RD_ATOMIC).orElse(ord);
    }

    void onEvent(Upcall.Connection upcall) {
        boolean current = qp.connection().equals(Optional.of(upcall.connection()));
        if (current && upcall.type() == CmEventType.ESTABLISHED) {
            connecting = false;
            if (deferred != null) {
                disconnectNow(deferred, host.cause());
            }
        }
        if (!qp.isDestroyed()) {
            CmEvent event = host.cmEvents.add(
                    current ? events : new CmEvents.Channel(),
                    upcall.type(),
                    upcall.status(),
                    upcall.connection(),
                    upcall.shown(),
                    upcall.rejectReason(),
                    null);
            host.arrived(qp.origin().withConnection(upcall.connection()), event);
        }
    }

    void onQpIdle() {
        endpoint = connecting ? endpoint : null;
    }

    void onLetGo(Address<EndpointMessage> former) {
        endpoints--;
        if (former == endpoint) {
            endpoint = null;
            connecting = false;
        }
        qp.stopIfUnused();
    }

    /** On InfiniBand it is librdmacm that moves the QP, whether or not the peer has disconnected first. */
    private void disconnectNow(EndpointMessage.Disconnect disconnect, EventId cause) {
        if (!host.isIwarp()) {
            qp.actor().tell(QpMessage.Modify.to(QpState.ERR), cause);
        }
        if (endpoint != null) {
            endpoint.tell(disconnect, cause);
        }
    }

    private void requireWithinLimits(Offer offer) {
        Checks.requireWithin(offer.ird(), 0, host.profile().limits().ird(), "IRD");
        Checks.requireWithin(offer.ord(), 0, host.profile().limits().ord(), "ORD");
    }

    private Offer offer(ConnectOptions options, int roomForPrivateData) {
        qp.requireAlive();
        Checks.require(endpoint == null, Errno.EINVAL, "the QP has a connection already");
        Checks.requireWithin(options.privateData().length(), 0, roomForPrivateData, "the size of private data");
        Checks.require(host.isIwarp() || qp.currentState() == QpState.INIT, Errno.EINVAL, "the QP is not in INIT");
        return new Offer(
                options.privateData(), options.ird().orElse(ird), options.ord().orElse(ord));
    }

    /** Events of an earlier connection stay in the host's queue only. */
    private void attach(Address<EndpointMessage> next, ConnectionId connection) {
        endpoint = next;
        endpoints++;
        connecting = true;
        deferred = null;
        events = new CmEvents.Channel();
        qp.attachTo(connection);
    }
}
