package io.qpsim.actors.internal.ib;

import io.qpsim.actors.internal.host.Doorbell;
import io.qpsim.actors.internal.host.EndpointMessage;
import io.qpsim.actors.internal.host.Pairs;
import io.qpsim.actors.internal.host.QpHandle;
import io.qpsim.actors.internal.host.QpMessage;
import io.qpsim.actors.internal.host.QpSetup;
import io.qpsim.actors.internal.host.QpView;
import io.qpsim.actors.internal.host.Upcall;
import io.qpsim.actors.internal.ibcm.IbEndpointActor;
import io.qpsim.actors.internal.queue.Retirement;
import io.qpsim.actors.internal.queue.SharedQueue;
import io.qpsim.actors.internal.runtime.Address;
import io.qpsim.actors.internal.runtime.SimActor;
import io.qpsim.actors.internal.trace.Progress;
import io.qpsim.actors.internal.transport.Context;
import io.qpsim.actors.internal.transport.IbFault;
import io.qpsim.codes.AsyncEventType;
import io.qpsim.codes.Errno;
import io.qpsim.streams.internal.codec.ib.IbContent;
import io.qpsim.streams.internal.codec.ib.IbOpcode;
import io.qpsim.streams.internal.port.IbPort;
import io.qpsim.streams.internal.port.PacketPipeline;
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
import io.qpsim.wire.WireEvent;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The actor of one {@link IbQp}. The packets and the retirements of one turn each leave as one message. */
public final class IbQpActor extends SimActor<QpMessage> {
    /** An adapter may wait up to four times its ACK timeout, and a peer in software needs all of that. */
    private static final int LIVE_PATIENCE = 4;

    record Inbound(List<IbPort.Incoming> train) implements QpMessage {}

    record Judged(IbTerminator.Report report, int epoch) implements QpMessage {}

    private record Departed(int packets) implements QpMessage {}

    /** From the connection manager, which is told the result and, later, of the first packet. */
    public record Connect(Address<EndpointMessage> endpoint, ConnectionId connection, QpAttributes attributes)
            implements QpMessage {}

    private final Hca hca;
    private final QpHandle handle;
    private final Context context;
    private final IbQp qp;
    private final Timer timer = timer(this::onTimer);
    private Origin origin;
    private List<IbPort.Outgoing> train = new ArrayList<>(0);
    private List<Retirement> retired = new ArrayList<>(0);
    private @Nullable Address<EndpointMessage> awaitsFirstPacket;
    private boolean toldOfMtu;

    IbQpActor(Hca hca, QpHandle handle, QpSetup setup) {
        super(hca.site, handle.actor());
        this.hca = hca;
        this.handle = handle;
        origin = hca.site.origin().withQp(handle.name());
        Outputs outputs = new Outputs();
        context = new Context(handle.address().qpn(), setup, hca.pathMtu(), outputs);
        qp = new IbQp(context, setup.state(), outputs);
        hca.device.tell(new IbDevice.Attach(handle.address().qpn(), self()), EventId.NONE);
    }

    @Override
    protected void handle(QpMessage message) {
        Runnable answer = () -> {};
        if (message instanceof Inbound inbound) {
            for (int i = 0; i < inbound.train.size(); i++) {
                causedBy(inbound.train.get(i).cause());
                qp.onPacket(inbound.train.get(i));
            }
        } else if (message instanceof Departed departed) {
            context.onDeparted(departed.packets);
            qp.onDeparture();
        } else if (message instanceof Doorbell doorbell) {
            doorbell.answer().forEach(this::post);
        } else if (message instanceof QpMessage.DmaDelayOver over) {
            context.sends.onDmaDelayOver(over.wqe());
        } else if (message instanceof Judged judged) {
            if (judged.epoch == qp.epoch()) {
                qp.onReport(judged.report);
            }
        } else if (message instanceof QpMessage.Modify modify) {
            Errno result = modify(modify.attributes());
            answer = () -> tell(hca.host, new Upcall.Returned(modify.call(), result));
        } else if (message instanceof Connect connect) {
            origin = origin.withConnection(connect.connection);
            boolean ready = qp.connect(connect.attributes);
            describe(connect.attributes);
            awaitsFirstPacket = ready ? connect.endpoint : null;
            answer = () -> tell(connect.endpoint, new IbEndpointActor.QpAnswer(ready));
        } else if (message instanceof QpMessage.CqOverflowed) {
            qp.onCqOverflow();
        } else if (message instanceof QpMessage.Destroy) {
            tell(hca.device, new IbDevice.Detach(handle.address().qpn()));
            answer = () -> tell(hca.host, new Upcall.Destroyed(handle));
            stop();
        }
        finishTurn();
        answer.run();
    }

    @Override
    protected String timerName() {
        return "the retry timer of the QP " + handle.name();
    }

    private void post(QpMessage post) {
        if (post instanceof QpMessage.PostSend send) {
            causedBy(send.wqe().posted());
            qp.post(send.wqe(), context.sends::post);
            if (send.wqe().dmaDelayNanos() > 0) {
                timer(() -> handle(new QpMessage.DmaDelayOver(send.wqe())))
                        .startAt(now() + send.wqe().dmaDelayNanos());
            }
        } else if (post instanceof QpMessage.PostRecv receive) {
            causedBy(receive.wqe().posted());
            qp.post(receive.wqe(), context.receives::post);
        }
    }

    private Errno modify(QpAttributes changes) {
        Errno result = qp.modify(changes);
        if (result == Errno.SUCCESS && changes.mask().contains(QpAttribute.DEST_QPN)) {
            origin = origin.withConnection(
                    Pairs.between(handle.address(), new QpAddress(context.peer, context.destQpn)));
        }
        if (result == Errno.SUCCESS) {
            describe(changes);
        }
        return result;
    }

    private void describe(QpAttributes changes) {
        hca.site.run().gateway().describe(handle.address().qpn(), origin.connection(), changes);
    }

    private void onTimer() {
        qp.onTimer();
        finishTurn();
    }

    private void finishTurn() {
        qp.pump();
        sendTrain();
        sendRetired(false);
    }

    private void sendTrain() {
        if (!train.isEmpty()) {
            Departed departed = new Departed(train.size());
            EventId cause = train.get(train.size() - 1).cause();
            hca.send(new PacketPipeline.Train(train, () -> self().tell(departed, cause)));
            train = new ArrayList<>(1);
        }
    }

    /**
     * An acknowledgement goes out before the application hears of what it acknowledges, and so before any answer or
     * DREQ.
     */
    private void sendRetired(boolean silently) {
        if (!retired.isEmpty()) {
            sendTrain();
            tell(hca.host, new Upcall.Retired(handle, retired, silently));
            retired = new ArrayList<>(1);
        }
    }

    private final class Outputs implements IbQp.Outputs, Context.Outputs {
        @Override
        public void transmit(QpAddress to, IbContent content, boolean again, EventId cause) {
            Origin sender =
                    context.type == QpType.UD ? origin.withConnection(Pairs.between(handle.address(), to)) : origin;
            if (!toldOfMtu
                    && content.packet().payloadLength() > hca.pathMtu()
                    && !hca.site.run().isLive()) {
                toldOfMtu = true;
                IbQpActor.this.note(
                        sender,
                        new HostEvent.Stalled(
                                "the QP's path_mtu is " + context.pathMtu() + ", but the link's MTU of "
                                        + hca.site.port().mtu() + " has room for " + hca.pathMtu(),
                                List.of()));
            }
            if (hca.site.port().neighbour(to.host()).isPresent()) {
                train.add(new IbPort.Outgoing(
                        to.host(), content, sender, again, cause.equals(EventId.NONE) ? cause() : cause));
                // A Read or an atomic holds its slot until its train has left, so nothing may ride behind its answer.
                IbOpcode opcode = content.packet().opcode();
                if (opcode.isResponse() && opcode.isLast() && opcode.kind() != IbOpcode.Kind.ACKNOWLEDGE) {
                    sendTrain();
                }
            } else {
                IbQpActor.this.note(sender, new WireEvent.Dropped(WireEvent.DropReason.NO_CONNECTION));
                tell(self(), new Departed(1));
            }
        }

        @Override
        public void note(Event.Detail detail) {
            IbQpActor.this.note(origin, detail);
        }

        @Override
        public void fault(IbFault fault) {
            tell(hca.terminator, new IbTerminator.Raise(self(), origin, fault, context.eventOf(fault), qp.epoch()));
        }

        @Override
        public void retire(Retirement retirement) {
            retired.add(retirement);
        }

        @Override
        public void srqLimitReached(SharedQueue srq) {
            tell(hca.host, new Upcall.SrqLimitReached(srq.number()));
        }

        @Override
        public void startTimer(long nanos) {
            timer.startAt(now() + (hca.site.run().isLive() ? LIVE_PATIENCE * nanos : nanos));
        }

        @Override
        public void stopTimer() {
            timer.stop();
        }

        @Override
        public void moved(QpState from, QpState to) {
            sendRetired(false);
            if (from != to) {
                emit(origin, new Progress.QpMoved(from, to));
            }
            tell(hca.host, new Upcall.QpChanged(handle, new QpView(to)));
        }

        @Override
        public void async(AsyncEventType event) {
            sendRetired(false);
            tell(hca.host, new Upcall.Async(handle, event));
        }

        @Override
        public void discarding(Runnable action) {
            sendRetired(false);
            action.run();
            sendRetired(true);
        }

        @Override
        public void connectionFailed(String why) {
            emit(origin, new HostEvent.ConnectionFailed(why));
        }

        @Override
        public void inUse() {
            if (awaitsFirstPacket != null) {
                tell(awaitsFirstPacket, new IbEndpointActor.FirstPacket());
            }
            awaitsFirstPacket = null;
        }
    }
}
