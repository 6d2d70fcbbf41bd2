package io.qpsim.actors.internal.host;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.adapter.CmNews;
import io.qpsim.actors.internal.adapter.EndpointCommand;
import io.qpsim.actors.internal.adapter.Offer;
import io.qpsim.actors.internal.adapter.Provider;
import io.qpsim.actors.internal.adapter.ProviderActor;
import io.qpsim.actors.internal.adapter.Request;
import io.qpsim.actors.internal.memory.Accessor;
import io.qpsim.actors.internal.memory.Checks;
import io.qpsim.codes.Errno;
import io.qpsim.streams.internal.model.Recipient;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.Access;
import io.qpsim.verbs.Call;
import io.qpsim.verbs.CmEventType;
import io.qpsim.verbs.CmId;
import io.qpsim.verbs.ConnectOptions;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.PortSpace;
import io.qpsim.verbs.QpAddress;
import io.qpsim.verbs.QpAttribute;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.verbs.QpState;
import io.qpsim.verbs.QpType;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.PortAddress;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What librdmacm and the kernel do between an id and the endpoint of its one connection. On iWARP the endpoint moves
 * the QP. On InfiniBand that is done here, unless the application does it.
 */
final class CmConnection {
    /** Who moves the QP, where the endpoint does not. */
    enum Mover {
        /** From INIT on, so that the rights which the application gave it stay. */
        SHORTCUT,
        ID,
        APPLICATION
    }

    /** The QP that a connection is for. One that the application moves may be only a number. */
    record Side(int qpn, @Nullable QpHandle qp, Mover mover) {
        static Side of(QpHandle qp, Mover mover) {
            return new Side(qp.number, qp, mover);
        }
    }

    private enum State {
        UNANSWERED,
        /** The connect or the accept has had no answer. */
        OPENING,
        /** The peer has accepted, and waits for this end to establish. */
        RESPONDED,
        ESTABLISHED,
        OVER
    }

    final ConnectionId id;
    private final HostActor host;
    private final Consumer<CmNews.Reported> owner;
    private final BooleanSupplier isWithdrawn;

    /** That of a passive one, until it is established. */
    private @Nullable Request request;

    private State state;
    private boolean wasDisconnected;
    private @Nullable Recipient<EndpointCommand> endpoint;
    private @Nullable Side side;
    private QpAttributes fromPeer = QpAttributes.NONE;
    private Optional<QpAddress> peerQp = Optional.empty();
    private QpAttributes ownOptions = QpAttributes.NONE;
    private Runnable onFreed = () -> {};
    private EndpointCommand.@Nullable Disconnect deferred;

    /** An active one. */
    CmConnection(HostActor host, ConnectionId id, Consumer<CmNews.Reported> owner) {
        this.host = host;
        this.id = id;
        this.owner = owner;
        isWithdrawn = () -> false;
        state = State.OPENING;
    }

    CmConnection(HostActor host, Request request, Consumer<CmNews.Reported> owner) {
        this.host = host;
        this.request = request;
        this.owner = owner;
        isWithdrawn = request.isWithdrawn();
        id = request.connection();
        endpoint = request.endpoint();
        state = State.UNANSWERED;
        learn(request.attributes());
        host.connections.unanswered.add(this);
    }

    /** Refuses what cannot be asked, before anything has changed. */
    static Offer checkConnect(HostActor host, Side side, QpType type, PortAddress peer, ConnectOptions options) {
        host.requireDevice();
        Offer offer = offerOf(host, side, options, host.provider.roomForPrivateData(type));
        host.provider.checkConnect(peer);
        offer.requireWithin(host.profile());
        Checks.require(type != QpType.XRC_RECV, Errno.EINVAL, "a QP of this type cannot connect");
        if (options.isOverIpv6()) {
            host.require(Provider.Feature.IPV6);
        }
        return offer;
    }

    /** The QP is this connection's from now on. */
    void claim(Side own) {
        side = own;
        if (own.qp != null) {
            own.qp.attach(this);
        }
    }

    /** After {@link #claim}. The port is free again when the endpoint has gone. */
    PendingCall connect(
            PortSpace space,
            PortAddress local,
            PortAddress peer,
            Offer offer,
            ConnectOptions options,
            EventId call,
            Runnable freed) {
        onFreed = freed;
        PendingCall result = new PendingCall(host);
        QpType type = space == PortSpace.UDP ? QpType.UD : QpType.RC;
        ProviderActor<EndpointCommand, ?> actor =
                host.provider.newEndpoint(space, local, peer, open(type, offer, options, result));
        endpoint = actor.address.commands;
        host.spawn(actor, call);
        return result;
    }

    /** A call that is refused at once leaves the request unanswered. */
    Call accept(Side own, ConnectOptions options) {
        Request asked = unanswered();
        host.requireDevice();
        Offer offer = offerOf(host, own, options, asked.roomToAccept());
        QpType type = own.qp != null ? own.qp.type() : asked.suits().test(QpType.UD) ? QpType.UD : QpType.RC;
        if (!host.provider.movesConnectedQps()) {
            // On iWARP, depths above the limit are left for the endpoint to find, which aborts the connection.
            offer.requireWithin(host.profile());
            offer = new Offer(
                    offer.privateData(),
                    options.ird().orElse(Math.min(offer.ird(), asked.shown().ird())),
                    options.ord().orElse(Math.min(offer.ord(), asked.shown().ord())));
        }
        Checks.require(
                own.qp == null || asked.suits().test(type), Errno.EINVAL, "the request is for another type of QP");
        host.connections.unanswered.remove(this);
        if (isWithdrawn.getAsBoolean()) {
            abandon(called(own, "accept"));
            return PendingCall.returned(host, Errno.EINVAL).about(id);
        }
        state = State.OPENING;
        claim(own);
        return sendReply(type, offer, options, called(own, "accept")).about(id);
    }

    Call reject(Bytes privateData) {
        Request asked = unanswered();
        Checks.requireWithin(privateData.length(), 0, asked.roomToReject(), "the size of private data");
        PendingCall call = new PendingCall(host).about(id);
        tell(new EndpointCommand.Reject(privateData, host.replyTo(call)), called(null, "reject"));
        end();
        return call;
    }

    /** What {@code rdma_init_qp_attr} gives. */
    QpAttributes attributesFor(QpState target, QpType type) {
        boolean known = fromPeer.mask().contains(QpAttribute.SQ_PSN);
        Checks.require(
                state != State.OVER && !isWithdrawn.getAsBoolean() && (known || target == QpState.INIT),
                Errno.EINVAL,
                "the id has no peer to take attributes from");
        boolean servesReads = fromPeer.get(QpAttribute.MAX_DEST_RD_ATOMIC).orElse(1) > 0;
        return QpMoves.to(
                target,
                type,
                fromPeer.and(ownOptions)
                        .withAccess(servesReads ? Accessor.EVERY_REMOTE_RIGHT : Set.of(Access.REMOTE_WRITE)));
    }

    /** Attributes of this end's own, which stand in place of the peer's. */
    void override(QpAttributes attributes) {
        ownOptions = attributes;
    }

    /** Whether taking this event has an effect on the QP. */
    boolean movesQpOn(CmNews.Reported event) {
        return side != null
                && side.qp != null
                && side.mover != Mover.APPLICATION
                && (event.type() == CmEventType.CONNECT_RESPONSE || event.type() == CmEventType.REJECTED);
    }

    /** Has that effect, as {@code rdma_get_cm_event} does, and gives the event that the application is to see, if any. */
    void moveQpOn(CmNews.Reported event, Consumer<Optional<CmNews.Reported>> then) {
        if (event.type() == CmEventType.REJECTED) {
            toError().then(errno -> then.accept(Optional.of(event)));
            return;
        }
        toRts(QpAttributes.NONE).then(errno -> {
            if (state != State.RESPONDED) {
                // The peer has given up meanwhile, and the event that says so is the answer.
                then.accept(Optional.empty());
            } else if (errno == Errno.SUCCESS) {
                establish(host.cause());
                then.accept(Optional.of(event.as(CmEventType.ESTABLISHED, errno)));
            } else {
                host.emit(origin(), new HostEvent.ConnectionFailed("the QP cannot go to RTS: " + errno));
                toError().then(moved -> then.accept(Optional.of(event.as(CmEventType.CONNECT_ERROR, errno))));
            }
        });
    }

    void establish(EventId call) {
        Checks.require(state == State.RESPONDED, Errno.EINVAL, "the id has had no CONNECT_RESPONSE");
        tell(new EndpointCommand.Establish(), call);
        onEstablished();
    }

    void notifyEstablished(EventId call) {
        if (!host.provider.movesConnectedQps()) {
            Checks.require(state != State.ESTABLISHED, Errno.EISCONN, "the connection is established");
            Checks.require(state == State.OPENING && request != null, Errno.EINVAL, "no accept is waiting for its RTU");
            tell(new EndpointCommand.Establish(), call);
        }
    }

    /** On iWARP, and for a {@link Mover#SHORTCUT}, it waits for the result of a connect or an accept. */
    void disconnect(boolean abrupt, EventId call) {
        boolean waits = host.provider.movesConnectedQps() || (side != null && side.mover == Mover.SHORTCUT);
        if (waits && (state == State.OPENING || state == State.RESPONDED)) {
            deferred = new EndpointCommand.Disconnect(abrupt || (deferred != null && deferred.abrupt()));
        } else if (state != State.UNANSWERED) {
            if (!host.provider.movesConnectedQps()
                    && side != null
                    && side.qp != null
                    && side.mover != Mover.APPLICATION) {
                side.qp.disconnectAlone(call);
            }
            tell(new EndpointCommand.Disconnect(abrupt), call);
        }
    }

    /** Answers a peer's disconnect, and leaves the QP as it is. */
    void answerDisconnect() {
        tell(new EndpointCommand.Disconnect(false), host.cause());
        end();
    }

    /** The id is being destroyed. */
    void abandon(EventId call) {
        if (!host.provider.movesConnectedQps()) {
            tell(new EndpointCommand.Abandon(), call);
            end();
        } else if (state == State.UNANSWERED) {
            tell(new EndpointCommand.Reject(Bytes.EMPTY, host.replyTo(new PendingCall(host))), call);
            end();
        } else if (side != null && side.qp != null && !side.qp.isDestroyed()) {
            disconnect(true, call);
        }
    }

    /** Whether its QP must wait for its end before it has another. */
    boolean isOpen() {
        return state != State.OVER;
    }

    boolean isEstablished() {
        return state == State.ESTABLISHED;
    }

    /** After the connection's end it does nothing. */
    void tell(EndpointCommand command, EventId call) {
        if (endpoint != null) {
            endpoint.tell(command, call);
        }
    }

    /** Its QP has left the connection by itself. */
    void onQpFree() {
        if (state == State.ESTABLISHED) {
            end();
        }
    }

    void onNews(CmNews news) {
        QpHandle qp = side == null ? null : side.qp;
        if (news instanceof CmNews.Reported event) {
            onEvent(event);
        } else if (news instanceof CmNews.TerminatedInSetup terminated) {
            requireNonNull(qp).onTerminatedInSetup(terminated.cause());
        } else if (news instanceof CmNews.LetGo) {
            end();
            if (qp != null && host.provider.movesConnectedQps()) {
                qp.countEndpoint(-1);
            }
        } else {
            onFreed.run();
        }
    }

    /** It has no endpoint, or has done with it. */
    void end() {
        state = State.OVER;
        endpoint = null;
        host.connections.unanswered.remove(this);
        peerQp.ifPresent(peer -> host.connections.byPeerQp.remove(peer, id));
    }

    Origin origin() {
        return (side != null && side.qp != null ? side.qp.origin() : host.site().origin()).withConnection(id);
    }

    private void onEvent(CmNews.Reported event) {
        // As in cma_ib_handler, an id that was rejected hears nothing of its timewait.
        wasDisconnected |= event.type() == CmEventType.DISCONNECTED;
        if (event.type() == CmEventType.TIMEWAIT_EXIT && !wasDisconnected) {
            return;
        }
        if (event.type() == CmEventType.CONNECT_RESPONSE && state == State.OPENING) {
            state = State.RESPONDED;
            learn(event.attributes());
        } else if (state == State.OPENING
                && (event.type() == CmEventType.ESTABLISHED || event.type() == CmEventType.DISCONNECTED)) {
            // The second is a DREQ after a lost RTU.
            onEstablished();
        }
        owner.accept(event);
    }

    private void onEstablished() {
        state = State.ESTABLISHED;
        request = null;
        if (side != null && side.mover == Mover.SHORTCUT) {
            // It has no id through which the application could ask for them.
            fromPeer = QpAttributes.NONE;
        }
        if (deferred != null) {
            disconnect(deferred.abrupt(), host.cause());
        }
    }

    private PendingCall sendReply(QpType type, Offer offer, ConnectOptions options, EventId call) {
        PendingCall result = new PendingCall(host);

        boolean moves = !host.provider.movesConnectedQps() && requireNonNull(side).mover != Mover.APPLICATION;
        (moves ? toRts(offer.asDepths()) : PendingCall.returned(host, Errno.SUCCESS)).then(errno -> {
            if (errno == Errno.SUCCESS && endpoint != null) {
                tell(open(type, offer, options, result), call);
            } else {
                abandon(call);
                result.complete(Errno.EINVAL);
            }
        });
        if (moves) {
            // The peer may withdraw while the QP is on its way to RTS.
            result.then(errno -> {
                if (errno != Errno.SUCCESS) {
                    toError();
                }
            });
        }
        return result;
    }

    private PendingCall toRts(QpAttributes depths) {
        Side own = requireNonNull(side);
        QpHandle qp = requireNonNull(own.qp);
        return PendingCall.attempt(host, () -> {
            if (qp.type() == QpType.UD) {
                return QpMoves.readyForDatagrams(qp);
            }
            QpAttributes all = attributesFor(QpState.INIT, qp.type())
                    .and(fromPeer)
                    .and(ownOptions)
                    .and(depths);
            return QpMoves.inOrder(
                    qp, QpMoves.toRts(qp.type(), all, own.mover == Mover.ID), move -> qp.move(move, Optional.of(id)));
        });
    }

    private PendingCall toError() {
        QpHandle qp = requireNonNull(requireNonNull(side).qp);
        return PendingCall.attempt(host, () -> qp.move(QpAttributes.NONE.withState(QpState.ERR), Optional.empty()));
    }

    private EndpointCommand.Open open(QpType otherwise, Offer offer, ConnectOptions options, PendingCall call) {
        Side own = requireNonNull(side);
        QpHandle qp = own.qp;
        if (qp != null && host.provider.movesConnectedQps()) {
            qp.countEndpoint(1);
        }
        return new EndpointCommand.Open(
                new EndpointCommand.LocalQp(
                        own.qpn,
                        Optional.ofNullable(qp).map(QpHandle::name),
                        qp == null ? otherwise : qp.type(),
                        qp != null && qp.setup.srq() != null,
                        qp == null || own.mover != Mover.SHORTCUT
                                ? CmId.UDP_QKEY
                                : qp.given(QpAttribute.QKEY).orElse(CmId.UDP_QKEY)),
                offer,
                options,
                host.self().via(news -> new Upcall.OfConnection(this, news)),
                host.replyTo(call));
    }

    private static Offer offerOf(HostActor host, Side side, ConnectOptions options, int roomForPrivateData) {
        QpHandle qp = side.qp;
        Checks.require(
                qp != null || !host.provider.movesConnectedQps(), Errno.EINVAL, "the host has no QP of that number");
        if (qp != null) {
            qp.requireUnconnected();
        }
        Checks.requireWithin(options.privateData().length(), 0, roomForPrivateData, "the size of private data");
        return new Offer(
                options.privateData(),
                options.ird().orElse(qp == null ? host.profile().limits().ird() : qp.ird),
                options.ord().orElse(qp == null ? host.profile().limits().ord() : qp.ord));
    }

    private void learn(QpAttributes attributes) {
        fromPeer = attributes;
        peerQp = Connections.peerIn(attributes);
        peerQp.ifPresent(peer -> host.connections.byPeerQp.put(peer, id));
    }

    private Request unanswered() {
        host.checkCaller();
        Checks.require(state == State.UNANSWERED, Errno.EINVAL, "there is no request, or it has been answered");
        return requireNonNull(request);
    }

    private EventId called(@Nullable Side own, String call) {
        return own != null && own.qp != null && own.equals(side)
                ? own.qp.called(call)
                : host.called(host.site().origin().withConnection(id), new HostEvent.Called(call));
    }
}
