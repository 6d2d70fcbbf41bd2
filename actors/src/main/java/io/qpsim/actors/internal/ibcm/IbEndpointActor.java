package io.qpsim.actors.internal.ibcm;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.cm.Offer;
import io.qpsim.actors.internal.host.ConnectionActor;
import io.qpsim.actors.internal.host.EndpointMessage;
import io.qpsim.actors.internal.host.ListenerMessage;
import io.qpsim.actors.internal.host.PendingCall;
import io.qpsim.actors.internal.host.QpHandle;
import io.qpsim.actors.internal.host.QpMessage;
import io.qpsim.actors.internal.host.Upcall;
import io.qpsim.actors.internal.ib.Hca;
import io.qpsim.actors.internal.ib.IbQpActor;
import io.qpsim.actors.internal.runtime.Address;
import io.qpsim.actors.internal.trace.Progress;
import io.qpsim.codes.Errno;
import io.qpsim.streams.internal.codec.ib.CmMessage;
import io.qpsim.streams.internal.network.Network;
import io.qpsim.verbs.CmEventType;
import io.qpsim.verbs.ConnectOptions;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.QpState;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PortAddress;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The actor of one {@link IbEndpoint}. While it waits for its id or for its QP, other inputs wait too. */
public final class IbEndpointActor extends ConnectionActor {
    record FromPeer(Ipv4Address peer, CmMessage mad) implements EndpointMessage {}

    public record QpAnswer(boolean ready) implements EndpointMessage {}

    public record FirstPacket() implements EndpointMessage {}

    private final Hca hca;
    private final Ipv4Address peer;

    private final Outputs outputs = new Outputs();
    private final Timer timer = timer(this::onTimer);

    private Runnable open = () -> {};
    private Consumer<CmTable.Identity> onIdentity = identity -> {};
    private Runnable onFreed = () -> {};
    private Function<CmMessages.End, CmMessage> replyOf = end -> {
        throw new IllegalStateException("an active endpoint has no request to accept");
    };
    private CmTable.@Nullable Identity identity;
    private @Nullable IbEndpoint endpoint;

    private boolean waiting;
    private boolean freed;

    private IbEndpointActor(Hca hca, Address<EndpointMessage> self, Ipv4Address peer, ConnectionId connection) {
        super(hca.site, self, hca.host, connection);
        this.hca = hca;
        this.peer = peer;
    }

    public static IbEndpointActor active(
            Hca hca,
            QpHandle qp,
            PortAddress local,
            PortAddress peer,
            Offer offer,
            ConnectOptions options,
            PendingCall call) {
        IbEndpointActor actor =
                new IbEndpointActor(hca, new Address<>(), peer.address(), new ConnectionId(local, peer));
        actor.serve(qp, call);
        actor.open = actor::resolve;
        actor.onIdentity = identity -> actor.begin(
                identity, CmMessages.request(hca.port, local, peer, actor.end(identity, offer, options)), true);
        actor.onFreed = () -> actor.tell(hca.host, new Upcall.PortFreed(local.port()));
        return actor;
    }

    static IbEndpointActor passive(Hca hca, Address<ListenerMessage> listener, IbListenerActor.Requested requested) {
        IbEndpointActor actor = new IbEndpointActor(
                hca,
                requested.endpoint(),
                requested.peer(),
                connectionOf(
                        requested.request(), requested.peer(), hca.site.port().address()));
        actor.open = () -> actor.begin(requested.identity(), requested.request(), false);
        actor.replyOf = end -> CmMessages.reply(hca.port, requested.request(), end);
        actor.onFreed = () -> actor.tell(listener, new IbListenerActor.ChildFreed());
        return actor;
    }

    /** Both ends name a connection by the ports of rdma_cm. */
    static ConnectionId connectionOf(CmMessage request, Ipv4Address requester, Ipv4Address listener) {
        return new ConnectionId(
                new PortAddress(requester, request.getInt(CmMessage.Part.REQ_SOURCE_PORT)),
                new PortAddress(listener, request.getInt(CmMessage.Part.REQ_SERVICE_ID) & 0xFFFF));
    }

    @Override
    protected void start() {
        noteHeld(true);
        open.run();
    }

    @Override
    protected void handle(EndpointMessage message) {
        if (message instanceof CmTable.Identity given) {
            waiting = false;
            onIdentity.accept(given);
        } else if (message instanceof QpAnswer answer) {
            waiting = false;
            requireNonNull(endpoint).onQpAnswer(answer.ready);
        } else {
            stash(message);
        }
        unstash(() -> !waiting && !freed, next -> {
            if (endpoint != null) {
                dispatch(endpoint, next);
            } else if (next instanceof EndpointMessage.Abandon) {
                giveUp();
            }
        });
    }

    private void dispatch(IbEndpoint machine, EndpointMessage message) {
        if (message instanceof FromPeer arrived && arrived.peer.equals(peer)) {
            machine.onMessage(arrived.mad);
        } else if (message instanceof FirstPacket) {
            machine.onReadyToUse();
        } else if (message instanceof EndpointMessage.Accept accept) {
            serve(accept.qp(), accept.call());
            machine.accept(replyOf.apply(end(requireNonNull(identity), accept.offer(), accept.options())));
        } else if (message instanceof EndpointMessage.Reject reject) {
            serve(reject.call());
            machine.reject(reject.privateData());
        } else if (message instanceof EndpointMessage.Disconnect) {
            machine.disconnect();
        } else if (message instanceof EndpointMessage.Abandon) {
            machine.abandon();
        }
    }

    private void resolve() {
        oweAnswer();
        outputs.returned(Errno.SUCCESS);
        waiting = hca.site.port().neighbour(peer).isPresent();
        if (waiting) {
            tell(hca.cm, new CmTable.Open(self()));
        } else {
            outputs.startTimer(Network.ARP_TIMEOUT_NANOS);
        }
    }

    private void begin(CmTable.Identity given, CmMessage request, boolean active) {
        identity = given;
        endpoint = new IbEndpoint(given.id(), request, active, outputs);
        endpoint.start();
    }

    private void onTimer() {
        if (endpoint != null) {
            endpoint.onTimer();
        } else {
            emit(origin(), new HostEvent.ConnectionFailed("no host answers ARP for " + peer));
            outputs.letGo();
            outputs.upcall(CmEventType.ADDR_ERROR, Errno.EHOSTUNREACH, Offer.NOTHING, OptionalInt.empty());
            outputs.free();
        }
    }

    private void giveUp() {
        timer.stop();
        outputs.letGo();
        outputs.free();
    }

    private CmMessages.End end(CmTable.Identity ours, Offer offer, ConnectOptions options) {
        return new CmMessages.End(
                qp().address().qpn(), qp().type(), qp().isOnSrq(), ours.startingPsn(), offer, options);
    }

    private final class Outputs implements IbEndpoint.Outputs {
        @Override
        public void send(CmMessage mad, boolean again) {
            tell(hca.cm, new CmTable.Send(peer, mad, origin(), again));
        }

        @Override
        public void moved(IbEndpoint.State from, IbEndpoint.State to) {
            emit(origin(), new Progress.EndpointMoved(from, to));
        }

        @Override
        public void startTimer(long nanos) {
            timer.startAt(now() + nanos);
        }

        @Override
        public void stopTimer() {
            timer.stop();
        }

        @Override
        public void connectQp(CmMessage request, CmMessage reply, boolean active) {
            waiting = true;
            timer.stop();
            tell(
                    qp().actor(),
                    new IbQpActor.Connect(self(), connection, CmMessages.attributes(request, reply, peer, active)));
        }

        @Override
        public void failed(String why) {
            emit(origin(), new HostEvent.ConnectionFailed(why));
            tell(qp().actor(), QpMessage.Modify.to(QpState.ERR));
        }

        @Override
        public void returned(Errno errno) {
            returnFromCall(errno);
        }

        @Override
        public void upcall(CmEventType type, Errno status, Offer shown, OptionalInt reason) {
            report(type, status, shown, reason);
        }

        @Override
        public void letGo() {
            letGoOfQp();
        }

        /** A connect whose QP was destroyed is owed no event. */
        @Override
        public void free() {
            freed = true;
            oweNoAnswer();
            noteHeld(false);
            if (identity != null) {
                tell(hca.cm, new CmTable.Forget(identity.id()));
            }
            onFreed.run();
            stop();
        }
    }
}
