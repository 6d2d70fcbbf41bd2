package io.qpsim.actors.internal.ib.cm;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.adapter.CmNews;
import io.qpsim.actors.internal.adapter.ConnectionActor;
import io.qpsim.actors.internal.adapter.EndpointCommand;
import io.qpsim.actors.internal.adapter.ListenerCommand;
import io.qpsim.actors.internal.adapter.ProviderAddress;
import io.qpsim.actors.internal.ib.device.Hca;
import io.qpsim.codes.Errno;
import io.qpsim.streams.internal.codec.ib.CmMessage;
import io.qpsim.streams.internal.codec.ib.IpCmHeader;
import io.qpsim.streams.internal.model.Progress;
import io.qpsim.streams.internal.model.Recipient;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.PortSpace;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.wire.AddressVector;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PortAddress;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The actor of one {@link CmExchange}. While an active one waits for its id, other inputs wait too. */
public final class IbEndpointActor extends ConnectionActor<IbEndpointActor.Signal> {
    public sealed interface Signal permits FromPeer, Stale, CmTable.Identity {}

    record FromPeer(Ipv4Address peer, CmMessage mad) implements Signal {}

    /** The peer's QP has turned up in another connection. */
    record Stale() implements Signal {}

    private final Hca hca;
    private final Recipient<CmTable.Message> cm;
    private final Ipv4Address peer;
    private final Timer timer = timer(() -> requireNonNull(this.exchange).onTimer());

    private Consumer<CmTable.Identity> onIdentity = identity -> {};
    private Runnable onFreed = () -> {};
    private CmTable.@Nullable Identity identity;
    /** The peer's, until it has been accepted. */
    private @Nullable CmMessage request;

    private @Nullable AddressVector path;
    private @Nullable CmExchange exchange;

    /** The host reads this before it answers a request. */
    private volatile boolean over;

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
            Hca hca,
            Recipient<CmTable.Message> cm,
            PortSpace space,
            PortAddress local,
            PortAddress peer,
            EndpointCommand.Open connect) {
        IbEndpointActor actor =
                new IbEndpointActor(hca, cm, new ProviderAddress<>(), peer.address(), new ConnectionId(local, peer));
        actor.serve(connect);
        actor.beginWith(actor::askForIdentity);
        actor.onIdentity = identity ->
                actor.begin(identity, CmMessages.request(hca, space, local, peer, actor.end(identity)), true);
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
        actor.beginWith(() -> actor.begin(requested.identity(), requested.request(), false));
        actor.onFreed = () -> actor.tell(listener, new ListenerCommand.ChildFreed(false));
        return actor;
    }

    /** Both ends name a connection by the ports of rdma_cm. */
    static ConnectionId connectionOf(CmMessage request, Ipv4Address requester, Ipv4Address listener) {
        return new ConnectionId(
                new PortAddress(requester, IpCmHeader.in(request).sourcePort()),
                new PortAddress(listener, (int) request.serviceId() & 0xFFFF));
    }

    boolean isOver() {
        return over;
    }

    @Override
    protected void onSignal(Signal signal) {
        if (signal instanceof CmTable.Identity given) {
            waiting = false;
            onIdentity.accept(given);
        } else if (signal instanceof FromPeer arrived) {
            if (arrived.peer.equals(peer)) {
                inTurn(() -> requireNonNull(exchange).onMessage(arrived.mad));
            }
        } else {
            inTurn(() -> requireNonNull(exchange).onStale());
        }
    }

    @Override
    protected void carryOut(EndpointCommand command) {
        CmExchange machine = requireNonNull(exchange);
        if (command instanceof EndpointCommand.Open) {
            long guid = hca.port.addresses().guidOf(hca.site.port().address());
            machine.accept(CmMessages.reply(guid, requireNonNull(request), end(requireNonNull(identity))));
            request = null;
        } else if (command instanceof EndpointCommand.Reject reject) {
            machine.reject(reject.privateData());
        } else if (command instanceof EndpointCommand.Establish) {
            machine.establish();
        } else if (command instanceof EndpointCommand.Disconnect) {
            machine.disconnect();
        } else if (command instanceof EndpointCommand.Abandon) {
            machine.abandon();
        }
    }

    private void askForIdentity() {
        oweAnswer();
        returnFromCall(Errno.SUCCESS);
        waiting = true;
        tell(cm, new CmTable.Open(address.signals));
    }

    private void begin(CmTable.Identity given, CmMessage first, boolean active) {
        identity = given;
        request = active ? null : first;
        path = CmMessages.pathOf(first, hca.port.addresses(), peer);
        exchange = first.kind().isSidr()
                ? new SidrEndpoint(given.id(), first, active, new Outputs())
                : new IbEndpoint(given.id(), first, active, new Outputs());
        exchange.start();
    }

    private CmMessages.End end(CmTable.Identity ours) {
        return new CmMessages.End(open().qp(), ours.startingPsn(), open().offer(), open().options());
    }

    private final class Outputs implements CmExchange.Outputs {
        @Override
        public void send(CmMessage mad, boolean again) {
            tell(cm, new CmTable.Send(requireNonNull(path), mad, origin(), again));
        }

        @Override
        public void moved(CmExchange.State from, CmExchange.State to) {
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
        public void failed(String why) {
            emit(origin(), new HostEvent.ConnectionFailed(why));
        }

        @Override
        public void returned(Errno errno) {
            returnFromCall(errno);
        }

        @Override
        public void upcall(CmNews.Reported event) {
            QpAttributes said = event.attributes();
            report(new CmNews.Reported(
                    event.type(),
                    event.status(),
                    event.shown(),
                    event.rejectReason(),
                    said.mask().isEmpty() ? said : said.withPath(requireNonNull(path))));
        }

        @Override
        public void letGo() {
            if (!over) {
                tell(cm, new CmTable.Ended(requireNonNull(identity).id()));
            }
            over = true;
            letGoOfQp();
        }

        /** A connect whose id was destroyed is owed no event. */
        @Override
        public void free() {
            // Whatever else it has been told is for nobody.
            waiting = true;
            oweNoAnswer();
            noteHeld(false);
            tell(cm, new CmTable.Forget(requireNonNull(identity).id()));
            onFreed.run();
            stop();
        }
    }
}
