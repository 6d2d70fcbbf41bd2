package io.qpsim.actors.internal.host;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.cm.EndpointActor;
import io.qpsim.actors.internal.cm.Offer;
import io.qpsim.actors.internal.cm.Request;
import io.qpsim.actors.internal.cpl.Cpl;
import io.qpsim.actors.internal.runtime.Address;
import io.qpsim.codes.Errno;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.streams.internal.iwarp.MpaFrame;
import io.qpsim.trace.EventId;
import io.qpsim.verbs.Call;
import io.qpsim.verbs.CmEvent;
import io.qpsim.verbs.CmEventType;
import io.qpsim.verbs.ConnectOptions;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.PortAddress;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The {@code rdma_cm_id} of one QP: what Linux's generic iWARP layer does between the application and an endpoint. */
final class CmId {
    private static final int DEFAULT_DEPTH = 8;

    private final QpHandle qp;
    private final HostActor host;
    private CmEvents.Channel events = new CmEvents.Channel();
    private @Nullable Address<EndpointActor.Message> endpoint;
    /** An endpoint may still hold the QP for an instant after the next has been given it. */
    private int endpoints;

    private boolean connecting;
    private EndpointActor.@Nullable Disconnect deferred;
    private int ird;
    private int ord;

    CmId(QpHandle qp) {
        this.qp = qp;
        host = qp.host;
        ird = Math.min(DEFAULT_DEPTH, host.profile().limits().ird());
        ord = Math.min(DEFAULT_DEPTH, host.profile().limits().ord());
    }

    Call connect(PortAddress peer, ConnectOptions options) {
        DeviceProfile profile = host.profile();
        Offer offer = offer(
                options, profile.mpa().maxPrivateData() - (profile.mpa().revision() < 2 ? 0 : MpaFrame.Enhanced.SIZE));
        Checks.requireWithin(offer.ird(), 0, profile.limits().ird(), "IRD");
        Checks.requireWithin(offer.ord(), 0, profile.limits().ord(), "ORD");
        Checks.require(
                !peer.address().equals(host.address()), Errno.ENOSYS, "the adapter cannot connect to its own address");
        Cpl.Tuple tuple = Cpl.Tuple.of(new PortAddress(host.address(), host.ports.take()), peer);
        PendingCall call = new PendingCall();
        EndpointActor actor = EndpointActor.active(host.adapter, tuple, qp, offer, call);
        attach(actor.self(), tuple.connection());
        host.spawn(actor, qp.called("connect to " + peer));
        return call;
    }

    /** Depths above the limit are left for the endpoint to find, which aborts the connection. */
    Call accept(Request request, ConnectOptions options) {
        Offer offer = offer(options, request.roomForPrivateData());
        PendingCall call = new PendingCall();
        attach(request.endpoint(), request.connection());
        request.endpoint().tell(new EndpointActor.Accept(qp, offer, call), qp.called("accept"));
        return call;
    }

    /** During a connect or an accept it waits for the result. After the connection's end it does nothing. */
    void disconnect(boolean abrupt) {
        qp.requireAlive();
        Checks.require(qp.connection().isPresent(), Errno.EINVAL, "the QP has never been connected");
        EventId call = qp.called(abrupt ? "disconnect abruptly" : "disconnect");
        if (connecting) {
            deferred = new EndpointActor.Disconnect(abrupt || (deferred != null && deferred.abrupt()));
        } else if (endpoint != null) {
            endpoint.tell(new EndpointActor.Disconnect(abrupt), call);
        }
    }

    void quiesce(boolean quiesce) {
        Checks.require(endpoint != null && !connecting, Errno.ENOTCONN, "the QP is not connected");
        requireNonNull(endpoint).tell(new EndpointActor.Quiesce(quiesce), qp.called(quiesce ? "quiesce" : "resume"));
    }

    Optional<CmEvent> poll() {
        return host.cmEvents.poll(events);
    }

    boolean isHeldByAnEndpoint() {
        return endpoints > 0;
    }

    void onModified(QpAttributes attributes) {
        ird = attributes.ird().orElse(ird);
        ord = attributes.ord().orElse(ord);
    }

    void onEvent(Upcall.Connection upcall) {
        boolean current = qp.connection().equals(Optional.of(upcall.connection()));
        if (current && upcall.type() == CmEventType.ESTABLISHED) {
            connecting = false;
            if (deferred != null) {
                host.tell(requireNonNull(endpoint), deferred);
            }
        }
        if (!qp.isDestroyed()) {
            CmEvent event = host.cmEvents.add(
                    current ? events : new CmEvents.Channel(),
                    upcall.type(),
                    upcall.status(),
                    upcall.connection(),
                    upcall.shown(),
                    null);
            host.arrived(qp.origin().withConnection(upcall.connection()), event);
        }
    }

    void onQpIdle() {
        endpoint = connecting ? endpoint : null;
    }

    void onLetGo(Address<EndpointActor.Message> former) {
        endpoints--;
        if (former == endpoint) {
            endpoint = null;
            connecting = false;
        }
        qp.stopIfUnused();
    }

    private Offer offer(ConnectOptions options, int roomForPrivateData) {
        qp.requireAlive();
        Checks.require(endpoint == null, Errno.EINVAL, "the QP has a connection already");
        Checks.requireWithin(options.privateData().length(), 0, roomForPrivateData, "the size of private data");
        Checks.require(
                options.ird().orElse(0) >= 0 && options.ord().orElse(0) >= 0,
                Errno.EINVAL,
                "IRD and ORD are 0 or more");
        return new Offer(
                options.privateData(), options.ird().orElse(ird), options.ord().orElse(ord));
    }

    /** Events of an earlier connection stay in the host's queue only. */
    private void attach(Address<EndpointActor.Message> next, ConnectionId connection) {
        endpoint = next;
        endpoints++;
        connecting = true;
        deferred = null;
        events = new CmEvents.Channel();
        qp.attachTo(connection);
    }
}
