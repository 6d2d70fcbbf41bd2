package io.qpsim.actors.internal.qp;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.cm.EndpointActor;
import io.qpsim.actors.internal.device.Adapter;
import io.qpsim.actors.internal.device.Device;
import io.qpsim.actors.internal.device.RdmaStream;
import io.qpsim.actors.internal.host.Doorbell;
import io.qpsim.actors.internal.host.EndpointMessage;
import io.qpsim.actors.internal.host.QpHandle;
import io.qpsim.actors.internal.host.QpMessage;
import io.qpsim.actors.internal.host.QpView;
import io.qpsim.actors.internal.host.Upcall;
import io.qpsim.actors.internal.memory.Accessor;
import io.qpsim.actors.internal.memory.HostMemory;
import io.qpsim.actors.internal.queue.ReceiveQueue;
import io.qpsim.actors.internal.queue.Retirement;
import io.qpsim.actors.internal.queue.SendQueue;
import io.qpsim.actors.internal.queue.SharedQueue;
import io.qpsim.actors.internal.queue.Wqe;
import io.qpsim.actors.internal.rdmap.Resources;
import io.qpsim.actors.internal.runtime.SimActor;
import io.qpsim.actors.internal.terminate.Terminator;
import io.qpsim.actors.internal.terminate.Trouble;
import io.qpsim.actors.internal.terminate.Verdict;
import io.qpsim.actors.internal.trace.Progress;
import io.qpsim.codes.AsyncEventType;
import io.qpsim.codes.WcStatus;
import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.codec.iwarp.ReceivedPacket;
import io.qpsim.streams.internal.network.FaultTable;
import io.qpsim.streams.internal.port.DeframingStage;
import io.qpsim.streams.internal.port.FramingStage;
import io.qpsim.trace.Event;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.WorkRequest;
import io.qpsim.wire.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The actor of one {@link Qp}. The segments and the retirements of one turn each leave as one message. */
public final class QpActor extends SimActor<QpMessage> {

    public record ToRts(RdmaStream stream) implements QpMessage {}

    public record Move(RdmaStream stream, IwarpState target, boolean byApplication) implements QpMessage {}

    public record Inbound(List<DeframingStage.Output<RdmaStream>> train) implements QpMessage {}

    public record Acknowledged(RdmaStream stream, long receipt) implements QpMessage {}

    public record TimedOut(RdmaStream stream) implements QpMessage {}

    public record Judged(RdmaStream stream, Verdict verdict, boolean own) implements QpMessage {}

    private final Adapter adapter;
    private final QpHandle handle;
    private final Resources resources;
    private final Qp qp;
    private Origin origin;
    private @Nullable RdmaStream stream;
    private List<FramingStage.Ulpdu> train = new ArrayList<>(0);
    private List<Retirement> retired = new ArrayList<>(0);
    private final List<Upcall.Returned> returns = new ArrayList<>(0);
    private @Nullable EventId failure;

    public QpActor(Adapter adapter, QpHandle handle, HostMemory memory, Accessor accessor, @Nullable SharedQueue srq) {
        super(adapter.site, handle.actor());
        this.adapter = adapter;
        this.handle = handle;
        origin = adapter.site.origin().withQp(handle.name());
        Consumer<SharedQueue> onSrqLimit = reached -> tell(adapter.host, new Upcall.SrqLimitReached(reached.number()));
        resources = new Resources(
                adapter.profile,
                memory,
                accessor,
                new SendQueue(this::retire),
                new ReceiveQueue(accessor.domain(), srq, onSrqLimit, this::retire));
        qp = new Qp(resources, new Outputs());
    }

    @Override
    protected void handle(QpMessage message) {
        Runnable answer = () -> {};
        if (message instanceof ToRts rts) {
            EndpointActor.QpAnswer result = toRts(rts.stream);
            answer = () -> tell(rts.stream.endpoint(), result);
        } else if (message instanceof Move move) {
            qp.move(move.stream, move.target, move.byApplication);
            answer = () -> tell(move.stream.endpoint(), new EndpointActor.QpMoved());
        } else {
            dispatch(message);
        }
        qp.pump();
        sendTrain(FramingStage.Then.MORE);
        sendRetired();
        if (!returns.isEmpty() && !qp.awaitsVerdict()) {
            returns.forEach(returned -> tell(adapter.host, returned));
            returns.clear();
        }
        // Last, so that the application has the QP's news before the connection manager's.
        answer.run();
    }

    private void dispatch(QpMessage message) {
        if (message instanceof Inbound inbound) {
            for (int i = 0; i < inbound.train.size(); i++) {
                onInbound(inbound.train.get(i));
            }
        } else if (message instanceof Doorbell doorbell) {
            doorbell.answer().forEach(this::dispatch);
        } else if (message instanceof QpMessage.PostSend post) {
            causedBy(post.wqe().posted());
            post(post.wqe(), post.flushesSeen(), resources.sends()::post);
            if (post.wqe().dmaDelayNanos() > 0) {
                timer(() -> handle(new QpMessage.DmaDelayOver(post.wqe())))
                        .startAt(now() + post.wqe().dmaDelayNanos());
            }
        } else if (message instanceof QpMessage.DmaDelayOver over) {
            resources.sends().onDmaDelayOver(over.wqe());
        } else if (message instanceof QpMessage.PostRecv post) {
            causedBy(post.wqe().posted());
            post(post.wqe(), post.flushesSeen(), resources.receives()::post);
        } else if (message instanceof Acknowledged acknowledged) {
            qp.onAcknowledged(acknowledged.stream, acknowledged.receipt);
        } else if (message instanceof Judged judged) {
            qp.onVerdict(judged.stream, judged.verdict, judged.own);
        } else if (message instanceof TimedOut timedOut) {
            qp.onTimedOut(timedOut.stream);
        } else if (message instanceof QpMessage.Modify modify) {
            returns.add(new Upcall.Returned(modify.call(), qp.modify(modify.attributes())));
        } else if (message instanceof QpMessage.CqOverflowed) {
            qp.onCqOverflow();
        } else if (message instanceof QpMessage.Destroy) {
            qp.flushQueues();
            sendRetired();
            tell(adapter.host, new Upcall.Destroyed(handle));
            stop();
        }
    }

    private EndpointActor.QpAnswer toRts(RdmaStream next) {
        origin = next.origin();
        stream = next;
        failure = null;
        return new EndpointActor.QpAnswer(
                qp.toRts(next, cause()), resources.receives().available() > 0);
    }

    private <R extends WorkRequest> void post(Wqe<R> wqe, int flushesSeen, Consumer<Wqe<R>> queue) {
        if (qp.missed(flushesSeen)) {
            retire(Retirement.of(wqe, WcStatus.WR_FLUSH_ERR));
        } else {
            queue.accept(wqe);
        }
    }

    private void onInbound(DeframingStage.Output<RdmaStream> output) {
        causedBy(output.cause());
        if (output instanceof DeframingStage.Ended<RdmaStream> ended) {
            qp.onFin(output.stream(), ended.faulted());
        } else if (output instanceof DeframingStage.Segment<RdmaStream> arrived && qp.admit(output.stream())) {
            DdpSegment segment = arrived.segment();
            FaultTable faults = adapter.site.run().faults();
            Optional<Fault.AdapterEvent> event = faults.isEmpty()
                    ? Optional.empty()
                    : faults.adapterEvent(new ReceivedPacket(
                            output.stream().peer(), origin.host(), requireNonNull(origin.connection()), segment));
            if (event.isPresent()) {
                qp.onAdapterEvent(
                        new Trouble.Injected(event.get().event(), event.get().frame() ? segment : null));
            } else {
                qp.onSegment(segment, cause());
            }
        }
    }

    private void retire(Retirement retirement) {
        retired.add(retirement);
    }

    private void sendTrain(FramingStage.Then then) {
        if (!train.isEmpty() || then != FramingStage.Then.MORE) {
            adapter.pipeline().send(new FramingStage.Train<>(requireNonNull(stream), train, then, cause()));
            train = new ArrayList<>(1);
        }
    }

    private void sendRetired() {
        if (!retired.isEmpty()) {
            tell(adapter.host, new Upcall.Retired(handle, retired, false));
            retired = new ArrayList<>(1);
        }
    }

    private final class Outputs implements QpOutputs {
        @Override
        public void changed(QpStatus before, QpStatus after) {
            sendRetired();
            if (after.state() == IwarpState.ERROR && failure != null) {
                // The close that came between is not why the work is flushed.
                causedBy(failure);
                failure = null;
            }
            if (before.state() != after.state()) {
                emit(origin, new Progress.QpMoved(before.state(), after.state()));
            }
            tell(
                    adapter.host,
                    new Upcall.QpChanged(
                            handle,
                            new QpView(after.state().inVerbs(), after.flushes(), after.sent(), after.received())));
        }

        @Override
        public void async(AsyncEventType event) {
            sendRetired();
            tell(adapter.host, new Upcall.Async(handle, event));
        }

        @Override
        public void note(Event.Detail detail) {
            emit(origin, detail);
            failure = detail instanceof HostEvent.ConnectionFailed ? cause() : failure;
        }

        @Override
        public void transmit(FramingStage.Ulpdu ulpdu) {
            train.add(
                    ulpdu.cause().equals(EventId.NONE)
                            ? new FramingStage.Ulpdu(ulpdu.bytes(), cause(), ulpdu.receipt(), ulpdu.buffer())
                            : ulpdu);
        }

        @Override
        public void endTransmission(RdmaStream ended, FramingStage.Then how) {
            sendTrain(how);
        }

        @Override
        public void raise(RdmaStream troubled, Trouble trouble) {
            tell(adapter.terminator, new Terminator.Raise(troubled, trouble, true));
        }

        @Override
        public void applied(RdmaStream troubled, Verdict verdict) {
            tell(adapter.terminator, new Terminator.Applied(troubled, verdict));
        }

        @Override
        public void endSeen(RdmaStream ended) {
            tell(adapter.terminator, new Terminator.EndSeen(ended));
        }

        @Override
        public void toDevice(Device.Message message) {
            tell(adapter.device, message);
        }

        @Override
        public void disconnect(RdmaStream connected, boolean abrupt) {
            tell(connected.endpoint(), new EndpointMessage.Disconnect(abrupt));
        }
    }
}
