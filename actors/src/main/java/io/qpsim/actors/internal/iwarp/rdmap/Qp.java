package io.qpsim.actors.internal.iwarp.rdmap;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.memory.Accessor;
import io.qpsim.codes.AsyncEventType;
import io.qpsim.codes.Errno;
import io.qpsim.codes.TerminateCause;
import io.qpsim.codes.WorkQueue;
import io.qpsim.config.internal.Condition;
import io.qpsim.config.internal.FaultKind;
import io.qpsim.config.internal.Rules;
import io.qpsim.config.internal.TerminateRules;
import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.codec.iwarp.TerminateMessage;
import io.qpsim.streams.internal.model.Credit;
import io.qpsim.streams.internal.model.Progress;
import io.qpsim.streams.internal.model.ProtocolFault;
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
public final class Qp {
    private final QpOutputs out;
    private final TerminateRules rules;
    private Resources resources;
    private QpStatus status = QpStatus.NEW;
    private @Nullable Binding binding;

    public Qp(Resources resources, QpOutputs out) {
        this.resources = resources;
        this.out = out;
        rules = resources.profile().terminate();
    }

    /** Whether the QP had flushed, or failed, by the time a post reached it. */
    public boolean missed(int flushesSeen) {
        return flushesSeen != status.flushes() || status.state() == IwarpState.ERROR;
    }

    public boolean awaitsVerdict() {
        return binding != null && binding.awaited != null;
    }

    /** Whether it is on a connection. Only then may it be given what comes from one. */
    public boolean isBound() {
        return binding != null;
    }

    public boolean toRts(Agreement agreement, int mss, Credit credit, EventId cause) {
        if (status.state() != IwarpState.IDLE) {
            return false;
        }

        resources.memory().countStream(resources.accessor().domain(), 1);
        binding = new Binding(agreement, mss, credit, cause);
        change(new QpStatus(IwarpState.RTS, status.flushes(), Optional.empty(), Optional.empty()));
        return true;
    }

    /** A move by the connection manager. */
    public void move(IwarpState target, boolean byApplication) {
        Binding bound = requireNonNull(binding);
        if (byApplication && flushesOnClose()) {
            unbind(bound, IwarpState.ERROR);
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
    public Errno modify(QpAttributes attributes) {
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
                        resources.queues()));
        return Errno.SUCCESS;
    }

    /** Whether a segment from the peer is to be handled; if not, it has been dropped. */
    public boolean admit() {
        Binding bound = requireNonNull(binding);
        if (!bound.isSound()) {
            out.note(new WireEvent.Dropped(WireEvent.DropReason.AFTER_ERROR, List.of(Rules.DDP_17_DROP_AFTER_ERROR)));
            return false;
        }
        bound.rdmap.onValidFpdu();
        return true;
    }

    /** After {@link #admit}. */
    public void onSegment(DdpSegment segment, EventId cause) {
        requireNonNull(binding).rdmap.onSegment(segment, cause);
    }

    /** After {@link #admit}, in place of a segment. */
    public void onAdapterEvent(ProtocolFault event) {
        requireNonNull(binding).fault(event);
    }

    /** The pipeline has found this fault, and has sent it for a verdict itself. */
    public void onFramingFault(ProtocolFault fault) {
        Binding bound = requireNonNull(binding);
        bound.awaited = bound.isSound() ? fault : bound.awaited;
    }

    /** The peer's FIN. It goes on to the connection manager only when every fault before it has had its verdict. */
    public void onFin() {
        Binding bound = requireNonNull(binding);
        if (bound.rdmap.isInMessage()) {
            bound.fault(ProtocolFault.of(Condition.BAD_CLOSE, Rules.MPA_23_ERRORS_DETECTED));
        }
        bound.holdEnd();
    }

    public void onTimedOut() {
        Binding bound = requireNonNull(binding);
        bound.finish();
        bound.fault(ProtocolFault.of(Condition.RETRIES_EXHAUSTED, Rules.MPA_23_ERRORS_DETECTED));
        bound.holdEnd();
    }

    public void onCqOverflow() {
        if (binding != null) {
            binding.fault(ProtocolFault.of(Condition.CQ_OVERFLOW, Rules.RDMAP_17_CQ_OVERFLOW));
        } else if (status.state() == IwarpState.IDLE) {
            out.note(new HostEvent.ConnectionFailed("its CQ has overflowed"));
            flush(IwarpState.ERROR);
            out.async(AsyncEventType.QP_FATAL);
        }
    }

    /** The first fault wins (RFC 5040 7.1). */
    public void onVerdict(Verdict verdict) {
        Binding bound = requireNonNull(binding);
        if (!bound.isSound() && !verdict.fault().equals(bound.awaited)) {
            return;
        }
        bound.awaited = null;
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

    public void allowToSpeakFirst() {
        if (binding != null) {
            binding.maySpeakFirst = true;
        }
    }

    public void pump() {
        Binding bound = binding;
        if (bound != null && bound.isSound() && !bound.finished) {
            if (bound.maySpeakFirst
                    && !bound.rdmap.maySend()
                    && resources.queues().sends.next() != null) {
                out.note(
                        new HostEvent.Noticed(
                                HostEvent.Finding.Kind.ACCEPTOR_SENT_FIRST,
                                "the side that accepted sends first, which hangs on an iWARP adapter that waits as RFC 5044 7.1.2 says"));
                bound.rdmap.onValidFpdu();
            }
            bound.rdmap.pump();
            if (!bound.rdmap.maySend() && resources.queues().sends.next() != null && !bound.stalled) {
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
        Optional<TerminateCause> received = verdict.received();
        Optional<TerminateCause> sent = verdict.sent().filter(cause -> bound.rdmap.maySend() && !bound.finished);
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
        out.applied(verdict);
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
            out.disconnect(true);
        } else if (bound != null && state == IwarpState.RTS && target == QpState.SQD) {
            move(IwarpState.CLOSING, true);
            out.disconnect(false);
        } else if (bound != null && state == IwarpState.RTS && target == QpState.SQE) {
            bound.fault(ProtocolFault.of(Condition.APPLICATION));
        } else {
            return false;
        }
        return true;
    }

    private void unbind(Binding bound, IwarpState target) {
        out.endTransmission(FramingStage.Then.DETACHED);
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
        if (target == IwarpState.ERROR && resources.queues().receives.isShared()) {
            out.async(AsyncEventType.QP_LAST_WQE_REACHED);
        }
    }

    public void flushQueues() {
        resources.queues().receives.flush();
        resources.queues().sends.flush();
    }

    private void fail(ProtocolFault.Blame blame) {
        if (blame.queue() == WorkQueue.SEND) {
            resources.queues().sends.failOldest(blame.status());
        } else {
            resources.queues().receives.failOldest(blame.status());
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

    /** As in {@code siw_qp_nextstate_from_rts}. */
    private boolean flushesOnClose() {
        return resources.profile().rdmap().closeFlushes()
                && status.state() == IwarpState.RTS
                && resources.queues().sends.hasUnsent();
    }

    /** As nes does, the application hears of an error only when TCP has closed. */
    private boolean reportsLate() {
        return rules.closeDeadline().isPresent();
    }

    /** The QP's time on one connection. */
    private final class Binding implements Rdmap.Outputs {
        final Rdmap rdmap;
        /** The first fault, until its verdict has come. */
        @Nullable
        ProtocolFault awaited;

        boolean failed;
        boolean finished;
        boolean peerClosed;
        boolean holdsEnd;
        boolean maySpeakFirst;
        boolean stalled;

        @Nullable
        Verdict unreported;

        Binding(Agreement agreement, int mss, Credit credit, EventId cause) {
            rdmap = new Rdmap(resources, agreement, mss, credit, this, cause);
        }

        boolean isSound() {
            return awaited == null && !failed;
        }

        void holdEnd() {
            holdsEnd = true;
            if (awaited == null) {
                passEnd();
            }
        }

        void finish() {
            if (!finished) {
                finished = true;
                out.endTransmission(FramingStage.Then.FINISHED);
            }
        }

        void passEnd() {
            if (holdsEnd) {
                holdsEnd = false;
                out.endSeen();
            }
        }

        @Override
        public void transmit(FramingStage.Ulpdu ulpdu) {
            out.transmit(ulpdu);
        }

        @Override
        public void fault(ProtocolFault fault) {
            if (isSound()) {
                awaited = fault;
                out.raise(fault);
            }
        }

        @Override
        public void terminateReceived(DdpSegment terminate) {
            out.terminateSeen(terminate);
            fault(ProtocolFault.of(new FaultKind.TerminateReceived(TerminateMessage.causeOf(terminate.payload()))));
        }
    }
}
