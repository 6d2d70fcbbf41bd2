package io.qpsim.actors.internal.ib.rc;

import io.qpsim.actors.internal.adapter.SendQueue;
import io.qpsim.actors.internal.adapter.WorkOpcode;
import io.qpsim.actors.internal.adapter.Wqe;
import io.qpsim.actors.internal.ib.transport.IbFaults;
import io.qpsim.actors.internal.ib.transport.QpContext;
import io.qpsim.actors.internal.ib.transport.Requests;
import io.qpsim.actors.internal.ib.transport.Sender;
import io.qpsim.actors.internal.memory.HostMemory;
import io.qpsim.config.internal.IbCondition;
import io.qpsim.config.internal.Rules;
import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.codec.ib.IbOpcode;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.codec.ib.Syndrome;
import io.qpsim.streams.internal.model.Credit;
import io.qpsim.streams.internal.model.ProtocolFault;
import io.qpsim.verbs.Operation;
import io.qpsim.verbs.QpAttribute;
import io.qpsim.verbs.SendRequest;
import io.qpsim.wire.WireEvent;
import java.util.ArrayDeque;

/** The requester of RC and XRC. PSNs here are offsets from the first, so they never wrap. */
public final class RcRequester implements Sender {
    private static final int ENDLESS = 7;
    private static final int MOST_OUTSTANDING = 1 << 23;
    /** So that a long message makes progress, and reloads the retry count, before its end. */
    private static final int ACK_EVERY = 64;

    /** A request that has begun. {@code receivesNeeded} counts those of the peer that it and all before it take. */
    private record Message(
            SendQueue.Started work,
            long first,
            long end,
            boolean awaitsResponse,
            long receivesNeeded,
            boolean begunWithoutCredit) {}

    /** A packet that asks for an answer, and has had none. */
    private record Asking(Credit.Ticket ticket, long lastPsn) {}

    private final QpContext qp;
    private final int firstPsn;
    private final ArrayDeque<Message> outstanding = new ArrayDeque<>(1);
    /** Those of the outstanding that have packets from the cursor on. */
    private final ArrayDeque<Message> toSend = new ArrayDeque<>(1);

    private final ArrayDeque<Asking> asking = new ArrayDeque<>(1);
    private long unacknowledged;
    private long cursor;
    private long highestSent;
    private long unassigned;

    private int responsesAwaited;
    private int retries;
    private int rnrRetries;
    private boolean waitsAfterRnr;
    /** A resend has been started for this gap, so further responses beyond it say nothing new. */
    private boolean recovering;

    private boolean failed;
    private long receivesNeeded;
    private long receivesUsed;
    private long creditLimit = Long.MAX_VALUE;
    private long lastWithoutCredit = -1;

    public RcRequester(QpContext qp) {
        this.qp = qp;
        firstPsn = qp.get(QpAttribute.SQ_PSN);
    }

    @Override
    public boolean isIdle() {
        return outstanding.isEmpty();
    }

    @Override
    public void pump(boolean mayBegin) {
        boolean progress = true;
        while (progress && !failed && !waitsAfterRnr && qp.egress.hasRoom()) {
            progress = toSend.isEmpty() ? (mayBegin && begin()) : sendNext(toSend.element());
        }
    }

    /** The timeout counts from when the packet left the port, which may be long after the timer was started. */
    public void onTimer() {
        if (waitsAfterRnr) {
            waitsAfterRnr = false;
        } else if (!failed && qp.get(QpAttribute.TIMEOUT) > 0) {
            Credit.Ticket oldest = asking.element().ticket;
            long waited = oldest.hasLeft() ? qp.out.now() - oldest.leftAt() : 0;
            if (waited < timeoutNanos()) {
                qp.out.startTimer(timeoutNanos() - waited);
            } else {
                retry();
            }
        }
    }

    public void onResponse(IbPacket packet) {
        IbOpcode.Kind kind = packet.opcode().kind();
        Syndrome syndrome = packet.has(IbField.SYNDROME)
                ? new Syndrome(packet.getInt(IbField.SYNDROME))
                : Syndrome.ACK_WITHOUT_CREDITS;
        long psn = unacknowledged + IbPacket.distance(firstPsn + unacknowledged, packet.get(IbField.PSN));
        boolean bare = kind == IbOpcode.Kind.ACKNOWLEDGE;
        if (failed
                || syndrome.isReserved()
                || (!bare && !syndrome.isAck())
                || psn < unacknowledged
                || psn >= highestSent) {
            if (psn == unacknowledged - 1) {
                takeCredits(syndrome);
            }
            qp.drop(WireEvent.DropReason.OUT_OF_WINDOW, Rules.REQ_11_STALE_RESPONSE);
        } else if (!acknowledgeBefore((bare && syndrome.isAck()) ? psn + 1 : psn)) {
            // An implied NAK: the response passes over a Read or an atomic that is still unanswered.
            if (recovering || waitsAfterRnr) {
                qp.drop(WireEvent.DropReason.OUT_OF_SEQUENCE, Rules.REQ_4_IMPLIED_NAK);
            } else {
                retry();
            }
        } else if (!syndrome.isAck()) {
            onNak(syndrome);
        } else {
            if (!bare) {
                onData(packet, outstanding.element());
            }
            takeCredits(syndrome);
        }
    }

    private boolean begin() {
        Wqe<SendRequest> wqe = qp.queues.sends.next();
        if (wqe == null || (responsesAwaited > 0 && wqe.request().has(SendRequest.Flag.FENCE))) {
            return false;
        }
        ProtocolFault fault = Requests.check(qp, wqe);
        if (fault != null) {
            // It waits until it is the oldest, so that those before it end as they would have.
            if (qp.queues.sends.isNextOldest()) {
                fail(fault);
            }
            return false;
        }
        WorkOpcode opcode = WorkOpcode.of(wqe.request());
        if (opcode.buffer == WorkOpcode.Buffer.NONE) {
            qp.queues.sends.finish(qp.queues.sends.advance());
            return true;
        }
        boolean awaitsResponse = opcode.buffer == WorkOpcode.Buffer.FILLED;
        long end = unassigned + qp.packetsOf(wqe.request().length());
        if ((awaitsResponse && responsesAwaited >= qp.get(QpAttribute.MAX_QP_RD_ATOMIC))
                || end - unacknowledged > MOST_OUTSTANDING) {
            return false;
        }
        responsesAwaited += awaitsResponse ? 1 : 0;
        boolean usesReceive = opcode.usesReceive;
        receivesNeeded += usesReceive ? 1 : 0;
        Message message = new Message(
                qp.queues.sends.advance(),
                unassigned,
                end,
                awaitsResponse,
                receivesNeeded,
                usesReceive && receivesNeeded > creditLimit);
        unassigned = end;
        outstanding.add(message);
        toSend.add(message);
        return true;
    }

    /** Without credit, a message goes one packet at a time, and each asks for the ACK that may bring some. */
    private boolean sendNext(Message message) {
        boolean withoutCredit = message.begunWithoutCredit && message.receivesNeeded > creditLimit;
        if (withoutCredit && lastWithoutCredit >= unacknowledged) {
            return false;
        }
        IbPacket.Builder packet = Requests.packet(qp, message.work.wqe, (int) (cursor - message.first));
        if (packet == null) {
            if (message.equals(outstanding.element())) {
                fail(IbFaults.ofLKey(qp, message.work.wqe.request()));
            }
            return false;
        }
        long next = message.awaitsResponse ? message.end : cursor + 1;
        boolean asks = next == message.end || withoutCredit || (next - message.first) % ACK_EVERY == 0;
        Credit.Ticket ticket = qp.egress.send(
                packet.set(IbField.PSN, firstPsn + cursor).set(IbField.ACK_REQ, asks),
                qp.peer(),
                firstPsn,
                cursor < highestSent,
                message.work.wqe.posted());
        if (asks) {
            asking.add(new Asking(ticket, next - 1));
            if (asking.size() == 1) {
                restartTimer();
            }
        }
        lastWithoutCredit = withoutCredit ? cursor : lastWithoutCredit;
        highestSent = Math.max(highestSent, next);
        moveCursor(next);
        return true;
    }

    /** False if a Read or an atomic is in the way, for only its own response completes it. */
    private boolean acknowledgeBefore(long psn) {
        while (unacknowledged < psn) {
            Message oldest = outstanding.element();
            if (oldest.awaitsResponse) {
                return false;
            }
            advanceTo(Math.min(psn, oldest.end));
        }
        return true;
    }

    private void advanceTo(long psn) {
        unacknowledged = psn;
        retries = 0;
        rnrRetries = 0;
        recovering = false;
        moveCursor(Math.max(cursor, psn));
        if (psn == outstanding.element().end) {
            Message done = outstanding.remove();
            responsesAwaited -= done.awaitsResponse ? 1 : 0;
            receivesUsed = done.receivesNeeded;
            qp.queues.sends.finish(done.work);
        }
        while (!asking.isEmpty() && asking.element().lastPsn < psn) {
            asking.remove();
        }
        restartTimer();
    }

    private void moveCursor(long psn) {
        cursor = psn;
        while (!toSend.isEmpty() && toSend.element().end <= cursor) {
            toSend.remove();
        }
    }

    /** A resumed Read may be answered starting with Middle, as rxe does. */
    private void onData(IbPacket packet, Message message) {
        SendRequest request = message.work.wqe.request();
        IbOpcode opcode = packet.opcode();
        boolean read = opcode.kind() == IbOpcode.Kind.READ_RESPONSE;
        long offset = (unacknowledged - message.first) * qp.pathMtu();
        if (!message.awaitsResponse
                || read != (request.operation() instanceof Operation.Read)
                || (offset == 0 && !opcode.isFirst())) {
            fail(IbCondition.BAD_RESPONSE);
        } else if (read
                && (packet.payloadLength() != Math.min(qp.pathMtu(), request.length() - offset)
                        || opcode.isLast() != (unacknowledged + 1 == message.end))) {
            fail(IbCondition.BAD_RESPONSE_LENGTH);
        } else if (qp.memory.scatter(
                qp.accessor().domain(),
                request.sges(),
                offset,
                read ? packet.payload() : HostMemory.wordOf(packet.get(IbField.ORIGINAL)))) {
            advanceTo(unacknowledged + 1);
        } else {
            fail(IbFaults.ofLKey(qp, request));
        }
    }

    private void onNak(Syndrome syndrome) {
        int mostRnrRetries = qp.get(QpAttribute.RNR_RETRY);
        if (waitsAfterRnr && (syndrome.isRnrNak() || syndrome.equals(Syndrome.SEQUENCE_ERROR))) {
            qp.drop(WireEvent.DropReason.DUPLICATE, Rules.REQ_8_RNR_WAIT);
        } else if (syndrome.equals(Syndrome.SEQUENCE_ERROR)) {
            retry();
        } else if (!syndrome.isRnrNak()) {
            fail(
                    syndrome.equals(Syndrome.REMOTE_ACCESS_ERROR)
                            ? IbCondition.NAK_ACCESS
                            : syndrome.equals(Syndrome.REMOTE_OPERATION_ERROR)
                                    ? IbCondition.NAK_OPERATION
                                    : IbCondition.NAK_INVALID_REQUEST);
        } else if (mostRnrRetries != ENDLESS && rnrRetries++ >= mostRnrRetries) {
            fail(ProtocolFault.of(IbCondition.RNR_RETRIES_USED_UP).namely("rnr_retry is " + mostRnrRetries));
        } else {
            // The peer has answered, so earlier losses are no longer in a row with later ones.
            retries = 0;
            goBack();
            waitsAfterRnr = true;
            qp.out.startTimer(syndrome.rnrDelayNanos());
        }
    }

    private void retry() {
        boolean endless =
                qp.get(QpAttribute.RETRY_CNT) == ENDLESS && qp.out.profile().endlessRetry();
        if (!endless && retries++ >= qp.get(QpAttribute.RETRY_CNT)) {
            fail(ProtocolFault.of(IbCondition.RETRIES_USED_UP)
                    .namely("retry_cnt is " + qp.get(QpAttribute.RETRY_CNT) + " and timeout is "
                            + qp.get(QpAttribute.TIMEOUT)));
        } else {
            goBack();
        }
    }

    private void goBack() {
        cursor = unacknowledged;
        toSend.clear();
        toSend.addAll(outstanding);
        asking.clear();
        lastWithoutCredit = -1;
        recovering = true;
        qp.out.stopTimer();
    }

    private void takeCredits(Syndrome syndrome) {
        syndrome.credits().ifPresent(credits -> creditLimit = receivesUsed + credits);
    }

    private void restartTimer() {
        if (waitsAfterRnr) {
            return;
        }
        if (!asking.isEmpty() && qp.get(QpAttribute.TIMEOUT) > 0) {
            qp.out.startTimer(timeoutNanos());
        } else {
            qp.out.stopTimer();
        }
    }

    private long timeoutNanos() {
        return (4096L << qp.get(QpAttribute.TIMEOUT)) * qp.out.patience();
    }

    private void fail(IbCondition condition) {
        fail(ProtocolFault.of(condition));
    }

    private void fail(ProtocolFault fault) {
        failed = true;
        qp.out.fault(fault);
    }
}
