package io.qpsim.actors.internal.ib.device;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.adapter.Wqe;
import io.qpsim.actors.internal.ib.rc.RcRequester;
import io.qpsim.actors.internal.ib.rc.RcResponder;
import io.qpsim.actors.internal.ib.transport.QpContext;
import io.qpsim.actors.internal.ib.transport.Receiver;
import io.qpsim.actors.internal.ib.transport.Sender;
import io.qpsim.actors.internal.ib.unreliable.UcResponder;
import io.qpsim.actors.internal.ib.unreliable.UdResponder;
import io.qpsim.actors.internal.ib.unreliable.UnreliableSender;
import io.qpsim.codes.AsyncEventType;
import io.qpsim.codes.Errno;
import io.qpsim.config.internal.NakRule;
import io.qpsim.config.internal.Rules;
import io.qpsim.streams.internal.codec.ib.IbOpcode;
import io.qpsim.streams.internal.codec.ib.Syndrome;
import io.qpsim.streams.internal.model.ProtocolFault;
import io.qpsim.streams.internal.port.IbPort;
import io.qpsim.verbs.QpAttribute;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.verbs.QpState;
import io.qpsim.verbs.QpType;
import io.qpsim.wire.WireEvent;
import org.jspecify.annotations.Nullable;

/** The state machine of an InfiniBand QP. Call {@link #pump} after each input. */
final class IbQp {
    /** What it can do, besides what its two halves do. */
    interface Outputs {
        void moved(QpState from, QpState to);

        void async(AsyncEventType event);

        /** Runs something whose retirements give no completions. */
        void discarding(Runnable action);

        void connectionFailed(String why);
    }

    private final QpContext qp;
    private final Outputs out;
    private QpState state;
    private @Nullable Sender sender;
    private @Nullable Receiver receiver;
    private @Nullable NakRule afterNak;
    private boolean hasHadPacket;
    private boolean owesDrainedEvent;
    /** Counts the times that it has dropped its work, so that news from before can be told. */
    private int epoch;

    IbQp(QpContext qp, QpState state, Outputs out) {
        this.qp = qp;
        this.state = state;
        this.out = out;
    }

    int epoch() {
        return epoch;
    }

    void post(Wqe<?> wqe) {
        qp.queues.post(wqe);
        if (state == QpState.RESET) {
            out.discarding(qp::flush);
        } else if (state == QpState.ERR) {
            qp.flush();
        } else if (state == QpState.SQE) {
            qp.queues.sends.flush();
        }
    }

    Errno modify(QpAttributes changes) {
        QpState target = changes.state().orElse(state);
        boolean onOurPort = changes.get(QpAttribute.PORT).orElse(1) == 1
                && changes.get(QpAttribute.PKEY_INDEX).orElse(0) == 0;
        if (!Transitions.allow(qp.type, state, target, changes.mask())
                || !onOurPort
                || changes.currentState().orElse(state) != state) {
            return Errno.EINVAL;
        }
        qp.apply(changes);
        owesDrainedEvent = target == QpState.SQD
                && changes.get(QpAttribute.EN_SQD_ASYNC_NOTIFY).orElse(owesDrainedEvent ? 1 : 0) == 1;
        enter(target);
        return Errno.SUCCESS;
    }

    void onPacket(IbPort.Incoming incoming) {
        IbOpcode opcode = incoming.packet().opcode();
        Receiver requests = receiver;
        if (requests == null
                || opcode.service() != qp.service
                || (qp.type != QpType.UD
                        && !incoming.from().equals(qp.peer().qp().host()))) {
            qp.drop(
                    requests == null ? WireEvent.DropReason.WRONG_STATE : WireEvent.DropReason.NO_CONNECTION,
                    Rules.PKT_5_SILENT_DROP,
                    Rules.QP_2_STATE_TABLE);
            return;
        }
        if (!hasHadPacket && qp.type != QpType.UD) {
            hasHadPacket = true;

            if (state == QpState.RTR) {
                out.async(AsyncEventType.COMM_EST);
            }
        }
        if (opcode.isResponse() && sender instanceof RcRequester requester) {
            requester.onResponse(incoming.packet());
        } else if (opcode.isResponse() || qp.type == QpType.XRC_SEND) {
            qp.drop(
                    WireEvent.DropReason.REFUSED,
                    opcode.isResponse() ? Rules.REQ_11_STALE_RESPONSE : Rules.XRC_4_ONE_WAY);
        } else {
            requests.onRequest(incoming);
        }
    }

    void onTimer() {
        if (sender instanceof RcRequester requester) {
            requester.onTimer();
        }
    }

    void onCqOverflow() {
        if (state != QpState.RESET && state != QpState.ERR) {
            out.connectionFailed("its CQ has overflowed");
            enter(QpState.ERR);
            out.async(AsyncEventType.QP_FATAL);
        }
    }

    void onVerdict(ProtocolFault fault, NakRule report) {
        out.connectionFailed(fault.condition().meaning());
        if (report.nak().isEmpty()) {
            enter(
                    qp.service.isReliable() ? QpState.ERR : QpState.SQE,
                    () -> qp.queues.sends.failOldest(report.status().orElseThrow()));
        } else {
            afterNak = report;
            if (receiver instanceof RcResponder responder) {
                responder.sendLast(new Syndrome(report.nak().getAsInt()));
            }
        }
    }

    /** Responses go first, and a fatal NAK waits for those that are before it. */
    void pump() {
        boolean responsesLeft = receiver instanceof RcResponder responder && responder.pump();
        NakRule report = afterNak;
        if (report != null && !responsesLeft) {
            enter(QpState.ERR, () -> {
                boolean blamed = qp.queues.receives.oldestClaimed() != null
                        && report.status().isPresent()
                        && qp.queues.receives.failOldest(report.status().get());
                if (!blamed) {
                    report.event().ifPresent(out::async);
                }
            });
        } else if (report == null && sender != null) {
            sender.pump(state == QpState.RTS);
            if (owesDrainedEvent && sender.isIdle()) {
                owesDrainedEvent = false;
                out.async(AsyncEventType.SQ_DRAINED);
            }
        }
    }

    private void enter(QpState target) {
        enter(target, () -> {});
    }

    /** {@code blame} fails the request that is at fault, before the rest are flushed. */
    private void enter(QpState target, Runnable blame) {
        QpState from = state;
        state = target;
        out.moved(from, target);
        blame.run();
        if (target == QpState.RTR) {
            receiver = qp.service.isReliable()
                    ? new RcResponder(qp)
                    : qp.type == QpType.UC ? new UcResponder(qp) : new UdResponder(qp);
        } else if (target == QpState.RTS && sender == null && qp.type != QpType.XRC_RECV) {
            sender = qp.service.isReliable() ? new RcRequester(qp) : new UnreliableSender(qp);
        } else if (target == QpState.SQE) {
            qp.queues.sends.flush();
            ((UnreliableSender) requireNonNull(sender)).recover();
        } else if (target == QpState.RESET || (target == QpState.ERR && from != QpState.ERR)) {
            stop(target);
        }
    }

    private void stop(QpState target) {
        epoch++;
        sender = null;
        receiver = null;
        afterNak = null;
        hasHadPacket = false;
        owesDrainedEvent = false;
        qp.out.stopTimer();
        if (target == QpState.RESET) {
            out.discarding(qp::flush);
        } else {
            qp.flush();
            if (qp.queues.receives.isShared() && qp.type != QpType.XRC_RECV) {
                out.async(AsyncEventType.QP_LAST_WQE_REACHED);
            }
        }
    }
}
