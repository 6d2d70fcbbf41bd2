package io.qpsim.actors.internal.ib.device;

import io.qpsim.actors.internal.adapter.Doorbell;
import io.qpsim.actors.internal.adapter.Pairs;
import io.qpsim.actors.internal.adapter.QpActor;
import io.qpsim.actors.internal.adapter.QpCommand;
import io.qpsim.actors.internal.adapter.QpNews;
import io.qpsim.actors.internal.adapter.QpSetup;
import io.qpsim.actors.internal.adapter.QpView;
import io.qpsim.actors.internal.adapter.Terminator;
import io.qpsim.actors.internal.ib.transport.Egress;
import io.qpsim.actors.internal.ib.transport.QpContext;
import io.qpsim.codes.AsyncEventType;
import io.qpsim.codes.Errno;
import io.qpsim.config.NetworkSettings;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.config.internal.NakRule;
import io.qpsim.streams.internal.codec.ib.IbContent;
import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.codec.ib.IbOpcode;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.model.Clock;
import io.qpsim.streams.internal.model.Credit;
import io.qpsim.streams.internal.model.Progress;
import io.qpsim.streams.internal.model.ProtocolFault;
import io.qpsim.streams.internal.port.IbPort;
import io.qpsim.trace.Event;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.QpAddress;
import io.qpsim.verbs.QpAttribute;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.verbs.QpState;
import io.qpsim.verbs.QpType;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.WireEvent;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Joins one {@link IbQp} to its port and the Terminator. */
public final class IbQpDriver implements QpActor.Driver<IbQpSignal> {
    /** An adapter may wait up to four times its ACK timeout, and a peer in software needs all of that. */
    private static final int LIVE_PATIENCE = 4;

    private final Hca hca;
    private final QpActor<IbQpSignal> actor;
    private final QpAddress own;
    private final QpContext context;
    private final IbQp qp;
    private final Clock.Timer timer;
    private final @Nullable CongestionControl congestion;
    private Origin origin;
    private List<IbPort.Outgoing> train = new ArrayList<>(0);

    private Egress.@Nullable Peer lastPeer;
    private IbPort.@Nullable Way way;
    private boolean toldOfMtu;

    public IbQpDriver(Hca hca, QpActor<IbQpSignal> actor) {
        this.hca = hca;
        this.actor = actor;
        QpSetup setup = actor.setup;
        own = new QpAddress(hca.site.port().address(), setup.number());
        origin = hca.site.origin().withQp(setup.name());
        Outputs outputs = new Outputs();
        boolean runsDcqcn = !hca.port.isNative()
                && hca.site.port().switches().filter(NetworkSettings::dcqcn).isPresent();
        congestion = runsDcqcn ? new CongestionControl(hca, actor, this::sendCnp) : null;
        context = new QpContext(
                setup,
                actor.queues,
                hca.port.pathMtu(),
                new Egress(
                        QpActor.creditOf(actor.address.commands),
                        congestion == null ? () -> true : congestion::maySend,
                        this::transmit),
                outputs);
        qp = new IbQp(context, setup.state(), outputs);
        timer = actor.turnTimer(qp::onTimer);
        hca.qps.put(setup.number(), actor.address.signals);
    }

    @Override
    public void post(Doorbell.Post post) {
        qp.post(post.wqe());
    }

    @Override
    public Errno modify(QpCommand.Modify command) {
        QpAttributes changes = command.attributes();
        Errno result = qp.modify(changes);
        if (result == Errno.SUCCESS && changes.mask().contains(QpAttribute.DEST_QPN)) {
            ConnectionId pair = command.connection()
                    .orElseGet(() -> Pairs.between(own, context.peer().qp()));
            origin = origin.withConnection(pair);
            actor.report(new QpNews.Paired(pair));
        }
        if (result == Errno.SUCCESS) {
            hca.site.run().gateway().describe(own.qpn(), origin.connection(), changes);
        }
        return result;
    }

    @Override
    public void onNotice(QpCommand.Notice notice) {
        switch (notice) {
            case HAS_CREDIT, MAY_SPEAK_FIRST -> {} // The turn's end pumps.
            case CQ_OVERFLOWED -> qp.onCqOverflow();
            case CLOSED -> qp.modify(QpAttributes.NONE.withState(QpState.RESET));
            case RELEASED -> hca.qps.remove(own.qpn());
        }
    }

    @Override
    public void onSignal(IbQpSignal signal) {
        if (signal instanceof IbQpSignal.Inbound inbound) {
            for (int i = 0; i < inbound.train().size(); i++) {
                onPacket(inbound.train().get(i));
            }
        } else {
            IbQpSignal.Judged judged = (IbQpSignal.Judged) signal;
            if (judged.epoch() == qp.epoch()) {
                qp.onVerdict(judged.fault(), judged.rule());
            }
        }
    }

    @Override
    public void pump() {
        qp.pump();
    }

    @Override
    public void sendTrain() {
        if (!train.isEmpty()) {
            hca.send(train);
            train = new ArrayList<>(0);
        }
    }

    private void onPacket(IbPort.Incoming incoming) {
        actor.causedBy(incoming.cause());
        IbPacket packet = incoming.packet();
        if (congestion != null && packet.opcode() == IbOpcode.CNP) {
            congestion.onCnp();
            return;
        }
        if (congestion != null && incoming.isMarked()) {
            congestion.onMarked(
                    packet.has(IbField.SRC_QP)
                            ? new QpAddress(incoming.from(), packet.getInt(IbField.SRC_QP))
                            : context.peer().qp());
        }
        qp.onPacket(incoming);
    }

    private void sendCnp(QpAddress to, EventId marked) {
        if (hca.port.reaches(to.host())) {
            Origin sender = context.type == QpType.UD ? origin.withConnection(Pairs.between(own, to)) : origin;
            IbContent cnp = new IbContent(IbPacket.cnp(to.qpn()), 0);
            IbPort.Way back = hca.port.wayOf(
                    cnp.packet(), own.qpn(), to.host(), context.peer().path());
            train.add(new IbPort.Outgoing(back, cnp, sender, false, marked, null));
        }
    }

    /** Null if no host has the peer's address. */
    private IbPort.@Nullable Way wayTo(Egress.Peer peer, IbPacket packet) {
        if (way == null || !peer.equals(lastPeer)) {
            Ipv4Address host = peer.qp().host();
            way = hca.port.reaches(host) ? hca.port.wayOf(packet, own.qpn(), host, peer.path()) : null;
            lastPeer = peer;
        }
        return way;
    }

    private void transmit(Egress.Peer peer, IbContent content, boolean again, EventId cause, Credit.Ticket ticket) {
        QpAddress to = peer.qp();
        Origin sender = context.type == QpType.UD ? origin.withConnection(Pairs.between(own, to)) : origin;
        if (!toldOfMtu
                && content.packet().payloadLength() > hca.port.pathMtu()
                && !hca.site.run().isLive()) {
            toldOfMtu = true;
            actor.note(
                    sender,
                    new HostEvent.Stalled(
                            "the QP's path_mtu is " + context.pathMtu() + ", but the link's MTU of "
                                    + hca.site.port().mtu() + " has room for " + hca.port.pathMtu(),
                            List.of()));
        }
        if (congestion != null) {
            congestion.onSent(content.packet());
        }
        IbPort.Way found = wayTo(peer, content.packet());
        if (found != null) {
            train.add(new IbPort.Outgoing(
                    found, content, sender, again, cause.equals(EventId.NONE) ? actor.cause() : cause, ticket));
        } else {
            actor.note(sender, hca.unreachable(to.host(), peer.path()));
            actor.note(sender, new WireEvent.Dropped(WireEvent.DropReason.NO_CONNECTION));
            ticket.onLeft(actor.now(), actor.cause());
        }
    }

    private final class Outputs implements IbQp.Outputs, QpContext.Outputs {
        @Override
        public void note(Event.Detail detail) {
            actor.note(origin, detail);
        }

        @Override
        public void fault(ProtocolFault fault) {
            int epoch = qp.epoch();
            actor.tell(
                    hca.terminator.commands,
                    new Terminator.Raise<>(
                            origin,
                            fault,
                            actor.address.signals.<NakRule>via(rule -> new IbQpSignal.Judged(fault, rule, epoch))));
        }

        @Override
        public long now() {
            return actor.now();
        }

        @Override
        public void startTimer(long nanos) {
            timer.startAt(actor.now() + nanos);
        }

        @Override
        public void stopTimer() {
            timer.stop();
        }

        @Override
        public DeviceProfile.Ib profile() {
            return hca.profile.ib();
        }

        @Override
        public int patience() {
            return hca.site.run().isLive() ? LIVE_PATIENCE : 1;
        }

        @Override
        public void moved(QpState from, QpState to) {
            actor.sendRetired(false);
            if (from != to) {
                actor.emit(origin, new Progress.QpMoved(from, to));
            }
            actor.report(new QpNews.Changed(new QpView(to)));
        }

        @Override
        public void async(AsyncEventType event) {
            actor.report(new QpNews.Async(event));
        }

        @Override
        public void discarding(Runnable action) {
            actor.sendRetired(false);
            action.run();
            actor.sendRetired(true);
        }

        @Override
        public void connectionFailed(String why) {
            actor.emit(origin, new HostEvent.ConnectionFailed(why));
        }
    }
}
