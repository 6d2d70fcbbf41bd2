package io.qpsim.actors.internal.qp;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.device.Device;
import io.qpsim.actors.internal.device.RdmaStream;
import io.qpsim.actors.internal.memory.Accessor;
import io.qpsim.actors.internal.rdmap.Rdmap;
import io.qpsim.actors.internal.rdmap.Resources;
import io.qpsim.actors.internal.terminate.Trouble;
import io.qpsim.actors.internal.terminate.Verdict;
import io.qpsim.actors.internal.trace.Progress;
import io.qpsim.codes.AsyncEventType;
import io.qpsim.codes.Errno;
import io.qpsim.codes.TerminateCause;
import io.qpsim.codes.WorkQueue;
import io.qpsim.config.internal.Condition;
import io.qpsim.config.internal.Rules;
import io.qpsim.config.internal.TerminateRules;
import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.codec.iwarp.ProtocolFault;
import io.qpsim.streams.internal.codec.iwarp.TerminateMessage;
import io.qpsim.streams.internal.port.FramingStage;
import io.qpsim.trace.EventId;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.QpAttribute;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.verbs.QpState;
import io.qpsim.wire.WireEvent;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The state machine of an iWARP QP. Call {@link #pump} after each input. */
final class Qp {
    private final QpOutputs out;
    private final TerminateRules rules;
    private Resources resources;
    private QpStatus status = QpStatus.NEW;
    private @Nullable Binding binding;

    Qp(Resources resources, QpOutputs out) {
        this.resources = resources;
        this.out = out;
        rules = resources.profile().terminate();
    }

    /** Whether the QP had flushed, or failed, by the time a post reached it. */
    boolean missed(int flushesSeen) {
        return flushesSeen != status.flushes() || status.state() == IwarpState.ERROR;
    }

    boolean awaitsVerdict() {
        return binding != null && binding.awaitsVerdict;
    }

    boolean toRts(RdmaStream stream, EventId cause) {
        if (status.state() != IwarpState.IDLE) {
            return false;
        }
        out.toDevice(new Device.RdmaInit(stream));
        resources.memory().countStream(resources.accessor().domain(), 1);
        binding = new Binding(stream, cause);
        change(new QpStatus(IwarpState.RTS, status.flushes(), Optional.empty(), Optional.empty()));
        return true;
    }

    /** A move by the connection manager. */
    void move(RdmaStream stream, IwarpState target, boolean byApplication) {
        Binding bound = bindingOf(stream);
        if (bound == null) {
            return;
        }
        if (target != IwarpState.CLOSING) {
            unbind(
                    bound,
                    target == IwarpState.IDLE && status.state() == IwarpState.CLOSING && bound.isSound()
                            ? IwarpState.IDLE
                            : IwarpState.ERROR);
            return;
        }
        bound.peerClosed |= !byApplication;
        if (status.state() == IwarpState.RTS) {
            enter(IwarpState.CLOSING);
        } else if (status.state() == IwarpState.TERMINATE && !byApplication && !reportsLate()) {
            unbind(bound, IwarpState.ERROR);
        }
    }

    /** A move by the application. */
    Errno modify(QpAttributes attributes) {
        QpState target = attributes
                .state()
                .map(state -> state == QpState.RESET ? QpState.INIT : state)
                .orElse(QpState.RTR);
        boolean changesMore = !Collections.disjoint(
                attributes.mask(),
                List.of(QpAttribute.ACCESS_FLAGS, QpAttribute.MAX_DEST_RD_ATOMIC, QpAttribute.MAX_QP_RD_ATOMIC));
        if (changesMore && status.state() != IwarpState.IDLE) {
            return Errno.EINVAL;
        }
        if (target != QpState.RTR && target != status.state().inVerbs() && !moveForApplication(target)) {
            return Errno.EINVAL;
        }
        attributes
                .access()
                .ifPresent(rights -> resources = new Resources(
                        resources.profile(),
                        resources.memory(),
                        new Accessor(
                                resources.accessor().domain(),
                                resources.accessor().qp(),
                                rights),
                        resources.sends(),
                        resources.receives()));
        return Errno.SUCCESS;
    }

    /** Whether a segment from the peer is to be handled; if not, it has been dropped. */
    boolean admit(RdmaStream stream) {
        Binding bound = bindingOf(stream);
        if (bound == null || !bound.isSound()) {
            out.note(
                    bound == null
                            ? new WireEvent.Dropped(WireEvent.DropReason.NOT_IN_FPDU_MODE)
                            : new WireEvent.Dropped(
                                    WireEvent.DropReason.AFTER_ERROR, List.of(Rules.DDP_17_DROP_AFTER_ERROR)));
            return false;
        }
        bound.rdmap.onValidFpdu();
        return true;
    }

    /** After {@link #admit}. */
    void onSegment(DdpSegment segment, EventId cause) {
        requireNonNull(binding).rdmap.onSegment(segment, cause);
    }

    /** After {@link #admit}, in place of a segment. */
    void onAdapterEvent(Trouble.Injected event) {
        requireNonNull(binding).raise(event);
    }

    void onAcknowledged(RdmaStream stream, long receipt) {
        Binding bound = bindingOf(stream);
        if (bound != null) {
            bound.rdmap.onAcknowledged(receipt);
        }
    }

    /** The peer's FIN. It goes on to the connection manager only when every fault before it has had its verdict. */
    void onFin(RdmaStream stream, boolean framingFaultOnItsWay) {
        Binding bound = bindingOf(stream);
        if (bound == null) {
            return;
        }
        if (!framingFaultOnItsWay && bound.rdmap.isInMessage()) {
            bound.fault(ProtocolFault.of(Condition.BAD_CLOSE, Rules.MPA_23_ERRORS_DETECTED));
        }
        bound.holdsEnd = true;
        if (bound.failed || !(framingFaultOnItsWay || bound.awaitsVerdict)) {
            bound.passEnd();
        }
    }

    void onTimedOut(RdmaStream stream) {
        Binding bound = bindingOf(stream);
        if (bound == null) {
            return;
        }
        bound.tcpGone = true;
        bound.holdsEnd = true;
        bound.fault(ProtocolFault.of(Condition.RETRIES_EXHAUSTED, Rules.MPA_23_ERRORS_DETECTED));
        if (bound.failed) {
            bound.passEnd();
        }
    }

    void onCqOverflow() {
        if (binding != null) {
            binding.fault(ProtocolFault.of(Condition.CQ_OVERFLOW, Rules.RDMAP_17_CQ_OVERFLOW));
        } else if (status.state() == IwarpState.IDLE) {
            out.note(new HostEvent.ConnectionFailed("its CQ has overflowed"));
            flush(IwarpState.ERROR);
            out.async(AsyncEventType.QP_FATAL);
        }
    }

    /**
     * The first fault wins (RFC 5040 7.1). One that the QP raised itself is earlier than any that is still to come from
     * the pipeline.
     */
    void onVerdict(RdmaStream stream, Verdict verdict, boolean own) {
        Binding bound = bindingOf(stream);
        if (bound == null || bound.failed || (bound.awaitsVerdict && !own)) {
            return;
        }
        bound.awaitsVerdict = false;
        bound.failed = true;
        if (rules.ignoreFatalAfterFin()
                && bound.peerClosed
                && verdict.event().equals(Optional.of(AsyncEventType.QP_FATAL))) {
            out.note(new Progress.Remark("the error is ignored, because the peer has closed"));
            bound.finish();
        } else {
            terminate(bound, verdict);
        }
        bound.passEnd();
    }

    void pump() {
        Binding bound = binding;
        if (bound != null && bound.isSound() && !bound.finished) {
            bound.rdmap.pump();
            if (!bound.rdmap.maySend() && resources.sends().next() != null && !bound.stalled) {
                bound.stalled = true;
                out.note(new HostEvent.Stalled(
                        "on iWARP the side that accepted cannot send until the other has",
                        List.of(Rules.MPA_11_RESPONDER_WAITS)));
            }
            if (status.state() == IwarpState.CLOSING && bound.isSound() && bound.rdmap.isDrained(bound.peerClosed)) {
                bound.finish();
            }
        }
    }

    private void terminate(Binding bound, Verdict verdict) {
        Optional<TerminateCause> received =
                verdict.trouble() instanceof Trouble.Received peers ? Optional.of(peers.cause()) : Optional.empty();
        Optional<TerminateCause> sent =
                verdict.sent().filter(cause -> bound.rdmap.maySend() && !bound.finished && !bound.tcpGone);
        out.note(new HostEvent.ConnectionFailed(received.map(cause -> "received Terminate " + cause)
                .or(() -> sent.map(cause -> "sent Terminate " + cause))
                .orElse("an error, with no Terminate")));
        if (sent.isPresent()) {
            out.transmit(new FramingStage.Ulpdu(verdict.terminate().orElseThrow(), EventId.NONE, 0));
        }
        bound.finish();
        change(new QpStatus(
                status.state() == IwarpState.RTS ? IwarpState.TERMINATE : status.state(),
                status.flushes(),
                sent,
                received));
        if (reportsLate()) {
            bound.unreported = verdict;
        } else {
            verdict.blame().ifPresent(this::fail);
            verdict.event().ifPresent(out::async);
        }
        out.applied(bound.stream, verdict);
    }

    private boolean moveForApplication(QpState target) {
        Binding bound = binding;
        IwarpState state = status.state();
        if (state == IwarpState.IDLE && target == QpState.ERR) {
            flush(IwarpState.ERROR);
        } else if (state == IwarpState.ERROR && target == QpState.INIT) {
            enter(IwarpState.IDLE);
        } else if (bound != null && target == QpState.ERR && (state == IwarpState.RTS || bound.unreported != null)) {
            unbind(bound, IwarpState.ERROR);
            out.disconnect(bound.stream, true);
        } else if (bound != null && state == IwarpState.RTS && target == QpState.SQD) {
            enter(IwarpState.CLOSING);
            out.disconnect(bound.stream, false);
        } else if (bound != null && state == IwarpState.RTS && target == QpState.SQE) {
            bound.fault(ProtocolFault.of(Condition.APPLICATION));
        } else {
            return false;
        }
        return true;
    }

    private void unbind(Binding bound, IwarpState target) {
        out.endTransmission(bound.stream, FramingStage.Then.DETACHED);
        resources.memory().countStream(resources.accessor().domain(), -1);
        binding = null;
        Optional<Verdict> late = Optional.ofNullable(bound.unreported);
        flush(target, late.flatMap(Verdict::blame));
        late.flatMap(Verdict::event).ifPresent(out::async);
    }

    private void flush(IwarpState target) {
        flush(target, Optional.empty());
    }

    private void flush(IwarpState target, Optional<ProtocolFault.Blame> blame) {
        change(new QpStatus(target, status.flushes() + 1, status.sent(), status.received()));
        blame.ifPresent(this::fail);
        flushQueues();
        if (target == IwarpState.ERROR && resources.receives().isShared()) {
            out.async(AsyncEventType.QP_LAST_WQE_REACHED);
        }
    }

    void flushQueues() {
        resources.receives().flush();
        resources.sends().flush();
    }

    private void fail(ProtocolFault.Blame blame) {
        if (blame.queue() == WorkQueue.SEND) {
            resources.sends().failOldest(blame.status());
        } else {
            resources.receives().failOldest(blame.status());
        }
    }

    private void enter(IwarpState state) {
        change(new QpStatus(state, status.flushes(), status.sent(), status.received()));
    }

    private void change(QpStatus next) {
        QpStatus before = status;
        status = next;
        out.changed(before, next);
    }

    /** As nes does, the application hears of an error only when TCP has closed. */
    private boolean reportsLate() {
        return rules.closeDeadline().isPresent();
    }

    /** Null for a stream that the QP has left. */
    private @Nullable Binding bindingOf(RdmaStream stream) {
        return binding != null && binding.stream.equals(stream) ? binding : null;
    }

    /** The QP's time on one connection. */
    private final class Binding implements Rdmap.Outputs {
        final RdmaStream stream;
        final Rdmap rdmap;
        boolean awaitsVerdict;
        boolean failed;
        boolean finished;
        boolean peerClosed;
        boolean tcpGone;
        boolean holdsEnd;
        boolean stalled;

        @Nullable
        Verdict unreported;

        Binding(RdmaStream stream, EventId cause) {
            this.stream = stream;
            rdmap = new Rdmap(resources, stream.agreement(), stream.mss(), this, cause);
        }

        boolean isSound() {
            return !awaitsVerdict && !failed;
        }

        void raise(Trouble trouble) {
            if (isSound()) {
                awaitsVerdict = true;
                out.raise(stream, trouble);
            }
        }

        void finish() {
            if (!finished) {
                finished = true;
                out.endTransmission(stream, FramingStage.Then.FINISHED);
            }
        }

        void passEnd() {
            if (holdsEnd) {
                holdsEnd = false;
                out.endSeen(stream);
            }
        }

        @Override
        public void transmit(FramingStage.Ulpdu ulpdu) {
            out.transmit(ulpdu);
        }

        @Override
        public void fault(ProtocolFault fault) {
            raise(new Trouble.Detected(fault));
        }

        @Override
        public void terminateReceived(DdpSegment terminate) {
            out.toDevice(new Device.TerminateSeen(stream, terminate));
            raise(new Trouble.Received(TerminateMessage.causeOf(terminate.payload())));
        }
    }
}
