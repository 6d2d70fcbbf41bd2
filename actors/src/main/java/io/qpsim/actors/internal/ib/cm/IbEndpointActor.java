package io.qpsim.actors.internal.ib.cm;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.adapter.CmNews;
import io.qpsim.actors.internal.adapter.ConnectionActor;
import io.qpsim.actors.internal.adapter.EndpointCommand;
import io.qpsim.actors.internal.adapter.ListenerCommand;
import io.qpsim.actors.internal.adapter.Offer;
import io.qpsim.actors.internal.adapter.ProviderAddress;
import io.qpsim.actors.internal.adapter.QpSetup;
import io.qpsim.actors.internal.ib.device.Hca;
import io.qpsim.actors.internal.ib.device.IbQpSignal;
import io.qpsim.codes.Errno;
import io.qpsim.streams.internal.codec.ib.CmMessage;
import io.qpsim.streams.internal.model.Progress;
import io.qpsim.streams.internal.model.Recipient;
import io.qpsim.streams.internal.network.Network;
import io.qpsim.verbs.CmEventType;
import io.qpsim.verbs.HostEvent;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PortAddress;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The actor of one {@link IbEndpoint}. While it waits for its id or for its QP, other inputs wait too. */
public final class IbEndpointActor extends ConnectionActor<IbEndpointActor.Signal> {
    public sealed interface Signal permits FromPeer, FromQp, CmTable.Identity {}

    record FromPeer(Ipv4Address peer, CmMessage mad) implements Signal {}

    record FromQp(IbQpSignal.Answer answer) implements Signal {}

    private final Hca hca;
    private final Recipient<CmTable.Message> cm;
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

    private IbEndpointActor(
            Hca hca,
            Recipient<CmTable.Message> cm,
            ProviderAddress<EndpointCommand, Signal> address,
            Ipv4Address peer,
            ConnectionId connection) {
        super(hca.site, address, connection);
        this.hca = hca;
        this.cm = cm;
        this.peer = peer;
    }

    public static IbEndpointActor active(
            Hca hca, Recipient<CmTable.Message> cm, PortAddress local, PortAddress peer, EndpointCommand.Open connect) {
        IbEndpointActor actor =
                new IbEndpointActor(hca, cm, new ProviderAddress<>(), peer.address(), new ConnectionId(local, peer));
        actor.serve(connect);
        actor.open = actor::resolve;
        actor.onIdentity =
                identity -> actor.begin(identity, CmMessages.request(hca.port, local, peer, actor.end(identity)), true);
        actor.onFreed = () -> actor.tellId(new CmNews.Freed());
        return actor;
    }

    static IbEndpointActor passive(
            Hca hca,
            Recipient<CmTable.Message> cm,
            Recipient<ListenerCommand> listener,
            IbListener.Requested requested) {
        IbEndpointActor actor = new IbEndpointActor(
                hca,
                cm,
                requested.endpoint(),
                requested.peer(),
                connectionOf(
                        requested.request(), requested.peer(), hca.site.port().address()));
        actor.open = () -> actor.begin(requested.identity(), requested.request(), false);
        actor.replyOf = end -> CmMessages.reply(hca.port, requested.request(), end);
        actor.onFreed = () -> actor.tell(listener, new ListenerCommand.ChildFreed(false));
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
    protected void onSignal(Signal signal) {
        if (signal instanceof CmTable.Identity given) {
            waiting = false;
            onIdentity.accept(given);
        } else if (signal instanceof FromPeer arrived) {
            if (arrived.peer.equals(peer)) {
                inTurn(() -> requireNonNull(endpoint).onMessage(arrived.mad));
            }
        } else if (((FromQp) signal).answer == IbQpSignal.Answer.FIRST_PACKET) {
            inTurn(requireNonNull(endpoint)::onReadyToUse);
        } else {
            waiting = false;
            requireNonNull(endpoint).onQpAnswer(((FromQp) signal).answer == IbQpSignal.Answer.CONNECTED);
        }
    }

    @Override
    protected void carryOut(EndpointCommand command) {
        if (endpoint == null) {
            if (command instanceof EndpointCommand.Abandon) {
                giveUp();
            }
        } else if (command instanceof EndpointCommand.Open) {
            endpoint.accept(replyOf.apply(end(requireNonNull(identity))));
        } else if (command instanceof EndpointCommand.Reject reject) {
            endpoint.reject(reject.privateData());
        } else if (command instanceof EndpointCommand.Disconnect) {
            endpoint.disconnect();
        } else if (command instanceof EndpointCommand.Abandon) {
            endpoint.abandon();
        }
    }

    private void resolve() {
        oweAnswer();
        outputs.returned(Errno.SUCCESS);
        waiting = hca.site.port().neighbour(peer).isPresent();
        if (waiting) {
            tell(cm, new CmTable.Open(address.signals));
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

    private CmMessages.End end(CmTable.Identity ours) {
        QpSetup qp = open().qp();
        return new CmMessages.End(
                qp.number(), qp.type(), qp.srq() != null, ours.startingPsn(), open().offer(), open().options());
    }

    private Recipient<IbQpSignal> qp() {
        return requireNonNull(hca.qps.get(open().qp().number()));
    }

    private final class Outputs implements IbEndpoint.Outputs {
        @Override
        public void send(CmMessage mad, boolean again) {
            tell(cm, new CmTable.Send(peer, mad, origin(), again));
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
                    qp(),
                    new IbQpSignal.Connect(
                            address.signals.via(FromQp::new),
                            connection,
                            CmMessages.attributes(request, reply, peer, active)));
        }

        @Override
        public void failed(String why) {
            emit(origin(), new HostEvent.ConnectionFailed(why));
            tell(qp(), new IbQpSignal.ConnectionFailed());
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
            // Whatever else it has been told is for nobody.
            waiting = true;
            oweNoAnswer();
            noteHeld(false);
            if (identity != null) {
                tell(cm, new CmTable.Forget(identity.id()));
            }
            onFreed.run();
            stop();
        }
    }
}
