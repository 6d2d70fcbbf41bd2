package io.qpsim.actors.internal.iwarp.device;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.adapter.Doorbell;
import io.qpsim.actors.internal.adapter.EndpointCommand;
import io.qpsim.actors.internal.adapter.Offer;
import io.qpsim.actors.internal.adapter.QpActor;
import io.qpsim.actors.internal.adapter.QpCommand;
import io.qpsim.actors.internal.adapter.QpNews;
import io.qpsim.actors.internal.adapter.QpSetup;
import io.qpsim.actors.internal.adapter.QpView;
import io.qpsim.actors.internal.iwarp.rdmap.IwarpState;
import io.qpsim.actors.internal.iwarp.rdmap.Qp;
import io.qpsim.actors.internal.iwarp.rdmap.QpOutputs;
import io.qpsim.actors.internal.iwarp.rdmap.QpStatus;
import io.qpsim.actors.internal.iwarp.rdmap.Resources;
import io.qpsim.actors.internal.iwarp.rdmap.Verdict;
import io.qpsim.codes.AsyncEventType;
import io.qpsim.codes.Errno;
import io.qpsim.config.internal.FaultKind;
import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.codec.iwarp.ReceivedPacket;
import io.qpsim.streams.internal.model.Progress;
import io.qpsim.streams.internal.model.ProtocolFault;
import io.qpsim.streams.internal.network.FaultTable;
import io.qpsim.streams.internal.port.DeframingStage;
import io.qpsim.streams.internal.port.FramingStage;
import io.qpsim.trace.Event;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.verbs.QpState;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Fault;
import io.qpsim.wire.WireEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Joins one {@link Qp} to its port, its endpoint and the Terminator. */
public final class IwarpQpDriver implements QpActor.Driver<QpSignal> {
    private final Rnic rnic;
    private final QpActor<QpSignal> actor;
    private final Qp qp;
    private Origin origin;
    private @Nullable RdmaStream stream;
    private List<FramingStage.Ulpdu> train = new ArrayList<>(0);
    private @Nullable EventId failure;

    public IwarpQpDriver(Rnic rnic, QpActor<QpSignal> actor) {
        this.rnic = rnic;
        this.actor = actor;
        QpSetup setup = actor.setup;
        origin = rnic.site.origin().withQp(setup.name());
        qp = new Qp(new Resources(rnic.profile, setup.memory(), setup.accessor(), actor.queues), new Outputs());
        rnic.qps.put(setup.number(), actor.address);
    }

    @Override
    public void post(Doorbell.Post post) {
        if (qp.missed(post.flushesSeen())) {
            actor.queues.turnAway(post.wqe());
        } else {
            actor.queues.post(post.wqe());
        }
    }

    @Override
    public Errno modify(QpCommand.Modify command) {
        return qp.modify(command.attributes());
    }

    @Override
    public void onNotice(QpCommand.Notice notice) {
        switch (notice) {
            case HAS_CREDIT -> {} // The turn's end pumps.
            case CQ_OVERFLOWED -> qp.onCqOverflow();
            case MAY_SPEAK_FIRST -> qp.allowToSpeakFirst();
            case CLOSED -> qp.modify(QpAttributes.NONE.withState(QpState.ERR));
            case RELEASED -> {
                qp.flushQueues();
                rnic.qps.remove(actor.setup.number());
            }
        }
    }

    @Override
    public void onSignal(QpSignal signal) {
        if (signal instanceof QpSignal.ToRts) {
            toRts(signal.stream());
        } else if (signal instanceof QpSignal.Inbound inbound) {
            for (int i = 0; i < inbound.train().size(); i++) {
                onInbound(inbound.train().get(i));
            }
        } else if (signal instanceof QpSignal.Move move) {
            if (isOn(move.stream())) {
                qp.move(move.target(), move.byApplication());
            }
            actor.answer(move.stream().endpoint().signals, new EndpointSignal.QpMoved());
        } else if (isOn(signal.stream())) {
            if (signal instanceof QpSignal.Judged judged) {
                qp.onVerdict(judged.verdict());
            } else {
                qp.onTimedOut();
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
            sendTrain(FramingStage.Then.MORE);
        }
    }

    @Override
    public boolean awaitsVerdict() {
        return qp.awaitsVerdict();
    }

    private void sendTrain(FramingStage.Then then) {
        actor.tell(rnic.port, new PortInput.Segments(new FramingStage.Train<>(stream(), train, then)));
        train = new ArrayList<>(0);
    }

    /** False for a stream that the QP has left. */
    private boolean isOn(RdmaStream other) {
        return qp.isBound() && other.endpoint() == stream().endpoint();
    }

    private RdmaStream stream() {
        return requireNonNull(stream);
    }

    private void toRts(RdmaStream next) {
        if (!qp.isBound()) {
            origin = next.origin();
            stream = next;
            failure = null;
        }
        EventId cause = actor.cause();
        boolean inRts = qp.toRts(next.agreement(), next.mss(), next.credit(), cause);
        if (inRts) {
            rnic.port.tell(new PortInput.RdmaInit(next), cause);
        }
        actor.answer(
                next.endpoint().signals, new EndpointSignal.QpAnswer(inRts, actor.queues.receives.available() > 0));
    }

    private void onInbound(DeframingStage.Output<RdmaStream> output) {
        actor.causedBy(output.cause());
        if (!isOn(output.stream())) {
            if (output instanceof DeframingStage.Segment) {
                actor.emit(origin, new WireEvent.Dropped(WireEvent.DropReason.NOT_IN_FPDU_MODE));
            }
        } else if (output instanceof DeframingStage.Segment<RdmaStream> arrived) {
            if (qp.admit()) {
                onSegment(arrived.segment());
            }
        } else if (output instanceof DeframingStage.Marker<RdmaStream> marker) {
            qp.onFramingFault(marker.fault());
        } else {
            qp.onFin();
        }
    }

    private void onSegment(DdpSegment segment) {
        FaultTable faults = rnic.site.run().faults();
        Optional<Fault.AdapterEvent> event = faults.isEmpty()
                ? Optional.empty()
                : faults.adapterEvent(new ReceivedPacket(
                        stream().peer(), origin.host(), requireNonNull(origin.connection()), segment));
        if (event.isPresent()) {
            qp.onAdapterEvent(
                    ProtocolFault.of(new FaultKind.AdapterEvent(event.get().event()))
                            .in(event.get().frame() ? segment.bytes() : null));
        } else {
            qp.onSegment(segment, actor.cause());
        }
    }

    private final class Outputs implements QpOutputs {
        @Override
        public void changed(QpStatus before, QpStatus after) {
            actor.sendRetired(false);
            if (after.state() == IwarpState.ERROR && failure != null) {
                // The close that came between is not why the work is flushed.
                actor.causedBy(failure);
                failure = null;
            }
            if (before.state() != after.state()) {
                actor.emit(origin, new Progress.QpMoved(before.state(), after.state()));
            }
            actor.report(new QpNews.Changed(new QpView(
                    after.state().inVerbs(),
                    after.flushes(),
                    after.sent(),
                    after.received(),
                    after.state() == IwarpState.IDLE,
                    stream == null || after.state() == IwarpState.IDLE
                            ? Optional.empty()
                            : Optional.of(new Offer(
                                    Bytes.EMPTY,
                                    stream.agreement().ird(),
                                    stream.agreement().ord())))));
        }

        @Override
        public void async(AsyncEventType event) {
            actor.report(new QpNews.Async(event));
        }

        @Override
        public void note(Event.Detail detail) {
            actor.emit(origin, detail);
            failure = detail instanceof HostEvent.ConnectionFailed ? actor.cause() : failure;
        }

        @Override
        public void transmit(FramingStage.Ulpdu ulpdu) {
            train.add(
                    ulpdu.cause().equals(EventId.NONE)
                            ? new FramingStage.Ulpdu(ulpdu.bytes(), actor.cause(), ulpdu.receipt(), ulpdu.buffer())
                            : ulpdu);
        }

        @Override
        public void endTransmission(FramingStage.Then how) {
            sendTrain(how);
        }

        @Override
        public void raise(ProtocolFault fault) {
            actor.tell(rnic.terminator.commands, stream().raise(fault));
        }

        @Override
        public void applied(Verdict verdict) {
            actor.tell(rnic.terminator.signals, new TerminateDriver.Applied(stream(), verdict));
        }

        @Override
        public void endSeen() {
            actor.tell(rnic.terminator.signals, new TerminateDriver.EndSeen(stream()));
        }

        @Override
        public void terminateSeen(DdpSegment terminate) {
            actor.tell(rnic.port, new PortInput.TerminateSeen(stream(), terminate));
        }

        @Override
        public void disconnect(boolean abrupt) {
            actor.tell(stream().endpoint().commands, new EndpointCommand.Disconnect(abrupt));
        }
    }
}
