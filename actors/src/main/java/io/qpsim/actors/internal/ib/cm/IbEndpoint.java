package io.qpsim.actors.internal.ib.cm;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.adapter.CmNews;
import io.qpsim.actors.internal.adapter.Offer;
import io.qpsim.codes.Errno;
import io.qpsim.streams.internal.codec.ib.CmMessage;
import io.qpsim.streams.internal.codec.ib.CmMessage.Kind;
import io.qpsim.streams.internal.codec.ib.CmMessage.Part;
import io.qpsim.verbs.CmEventType;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.wire.Bytes;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** One end of a connection: REQ, REP and RTU, and then DREQ and DREP. */
final class IbEndpoint implements CmExchange {
    private final Outputs out;
    private final int id;
    private final boolean active;
    private final boolean isXrcTarget;
    private final int requesterQpn;
    private final long ackTimeoutNanos;

    /** Until the connection is established. */
    private @Nullable CmMessage request;

    private State state = State.IDLE;
    private long transaction;
    private int remoteId;
    private OptionalInt replierQpn = OptionalInt.empty();

    /** The message that the timer sends again, and how long it waits each time. */
    private @Nullable CmMessage unanswered;

    private long timeoutNanos;
    private int retries;
    private boolean awaitsApplication;

    IbEndpoint(int id, CmMessage request, boolean active, Outputs out) {
        this.id = id;
        this.request = request;
        this.active = active;
        this.out = out;
        isXrcTarget = !active && CmMessages.isXrc(request);
        requesterQpn = CmMessages.qpnOf(request);
        ackTimeoutNanos = nanosOf(Math.max(8, Math.min(request.get(Part.REQ_ACK_TIMEOUT), CmMessages.CM_TIMEOUT)));
    }

    @Override
    public void start() {
        transaction = active ? Integer.toUnsignedLong(id) : request().get(Part.TRANSACTION_ID);
        remoteId = active ? 0 : request().getInt(Part.LOCAL_ID);
        awaitsApplication = !active;
        if (active) {
            sendUntilAnswered(request(), State.REQ_SENT);
        } else {
            moveTo(State.REQ_RCVD);
        }
    }

    @Override
    public void accept(CmMessage ours) {
        awaitsApplication = false;
        if (state == State.REQ_RCVD) {
            replierQpn = OptionalInt.of(CmMessages.qpnOf(ours));
            sendUntilAnswered(ours, State.REP_SENT);
            out.returned(Errno.SUCCESS);
        } else {
            out.returned(Errno.EINVAL);
            die();
        }
    }

    @Override
    public void reject(Bytes privateData) {
        awaitsApplication = false;
        if (state == State.REQ_RCVD) {
            send(CmMessages.rejection(Kind.REQ, CmMessages.REFUSED, privateData));
        }
        out.returned(state == State.REQ_RCVD ? Errno.SUCCESS : Errno.EINVAL);
        die();
    }

    @Override
    public void establish() {
        if (state == State.REP_RCVD) {
            send(CmMessage.of(Kind.RTU, Bytes.EMPTY));
            moveTo(State.ESTABLISHED);
        } else {
            onReadyToUse();
        }
    }

    @Override
    public void disconnect() {
        if (state == State.ESTABLISHED) {
            sendUntilAnswered(disconnectRequest(), State.DREQ_SENT);
        } else if (state == State.DREQ_RCVD) {
            send(CmMessage.of(Kind.DREP, Bytes.EMPTY));
            enterTimewait();
        }
    }

    /** As in {@code cm_destroy_id}, where an XRC target's connection outlives its id. */
    @Override
    public void abandon() {
        awaitsApplication = false;
        switch (state) {
            case REQ_SENT -> send(CmMessages.withdrawal(request()));
            case REQ_RCVD -> send(CmMessages.rejection(Kind.REQ, CmMessages.REFUSED, Bytes.EMPTY));
            case REP_RCVD -> send(CmMessages.rejection(Kind.REP, CmMessages.REFUSED, Bytes.EMPTY));
            case REP_SENT -> send(CmMessages.rejection(Kind.REJ, CmMessages.REFUSED, Bytes.EMPTY));
            case ESTABLISHED -> {
                if (!isXrcTarget) {
                    send(disconnectRequest());
                }
            }
            case DREQ_RCVD -> send(CmMessage.of(Kind.DREP, Bytes.EMPTY));
            case IDLE, DREQ_SENT, TIMEWAIT, SIDR_REQ_SENT, SIDR_REQ_RCVD, DEAD -> {}
        }
        die();
    }

    @Override
    public void onMessage(CmMessage mad) {
        boolean isOurs = mad.getInt(Part.LOCAL_ID) == remoteId;
        switch (mad.kind()) {
            case REQ -> {
                // A repeated REQ draws an MRA while the application decides. Later, the REP has its own timer.
                if (state == State.REQ_RCVD) {
                    send(CmMessages.askingForTime(Kind.REQ));
                }
            }
            case MRA -> onMoreTime(mad);
            case REP -> onReply(mad, isOurs);
            case REJ -> {
                if (isRejectedBy(mad, isOurs)) {
                    onRejection(mad);
                }
            }
            case RTU -> {
                if (isOurs) {
                    onReadyToUse();
                }
            }
            case DREQ -> onDisconnectRequest(mad, isOurs);
            case DREP -> onDisconnectReply(isOurs);
            case SIDR_REQ, SIDR_REP -> {}
        }
    }

    @Override
    public void onTimer() {
        if (state == State.TIMEWAIT) {
            out.upcall(CmNews.Reported.of(CmEventType.TIMEWAIT_EXIT, Errno.SUCCESS));
            die();
        } else if (retries++ < CmMessages.CM_RETRIES) {
            out.send(requireNonNull(unanswered), true);
            out.startTimer(timeoutNanos);
        } else if (state == State.DREQ_SENT) {
            enterTimewait();
            out.upcall(CmNews.Reported.of(CmEventType.DISCONNECTED, Errno.ETIMEDOUT));
        } else {
            fail(CmNews.Reported.of(CmEventType.UNREACHABLE, Errno.ETIMEDOUT));
            die();
        }
    }

    @Override
    public void onStale() {
        if (state == State.ESTABLISHED) {
            disconnect();
        }
    }

    /** Only the first MRA counts. Each of the retries that are left then waits as long as it asks. */
    private void onMoreTime(CmMessage mad) {
        boolean waits = state == State.REQ_SENT || state == State.REP_SENT;
        if (waits
                && mad.get(Part.MRA_MESSAGE)
                        == CmMessages.codeOf(requireNonNull(unanswered).kind())
                && timeoutNanos == nanosOf(CmMessages.CM_TIMEOUT)) {
            timeoutNanos = nanosOf(mad.get(Part.MRA_SERVICE_TIMEOUT)) + ackTimeoutNanos;
            out.startTimer(timeoutNanos);
        }
    }

    /** A repeated REP means that the RTU was lost, or that the application has yet to send it. */
    private void onReply(CmMessage mad, boolean isOurs) {
        if (state == State.REQ_SENT) {
            remoteId = mad.getInt(Part.LOCAL_ID);
            replierQpn = OptionalInt.of(CmMessages.qpnOf(mad));
            out.stopTimer();
            moveTo(State.REP_RCVD);
            out.upcall(new CmNews.Reported(
                    CmEventType.CONNECT_RESPONSE,
                    Errno.SUCCESS,
                    CmMessages.shown(mad),
                    OptionalInt.empty(),
                    CmMessages.attributes(request(), mad, request().getInt(Part.REQ_STARTING_PSN))));
        } else if (isOurs && state == State.REP_RCVD) {
            send(CmMessages.askingForTime(Kind.REP));
        } else if (isOurs && active && state == State.ESTABLISHED) {
            out.send(addressed(CmMessage.of(Kind.RTU, Bytes.EMPTY)), true);
        }
    }

    private void onReadyToUse() {
        if (state == State.REP_SENT) {
            Offer shown = CmMessages.shown(request());
            out.stopTimer();
            moveTo(State.ESTABLISHED);
            out.upcall(new CmNews.Reported(
                    CmEventType.ESTABLISHED,
                    Errno.SUCCESS,
                    new Offer(Bytes.EMPTY, shown.ird(), shown.ord()),
                    OptionalInt.empty(),
                    QpAttributes.NONE));
        }
    }

    /** As in {@code cm_acquire_rejected_id}: a withdrawal goes by the peer's id, and a REQ is refused only before its REP. */
    private boolean isRejectedBy(CmMessage mad, boolean isOurs) {
        if (mad.getInt(Part.REJ_REASON) == CmMessages.TIMEOUT) {
            return isOurs && state != State.REQ_SENT;
        }
        return mad.getInt(Part.REMOTE_ID) == id
                && (mad.get(Part.REJ_MESSAGE) == CmMessages.codeOf(Kind.REQ) ? state == State.REQ_SENT : isOurs);
    }

    /** As in {@code cm_rej_handler}. An application that has yet to answer a request is told nothing. */
    private void onRejection(CmMessage mad) {
        int reason = mad.getInt(Part.REJ_REASON);
        if (state == State.REQ_RCVD) {
            die();
        } else if (state.compareTo(State.DREQ_SENT) <= 0) {
            boolean wasOpening = state == State.REQ_SENT || state == State.REP_SENT;
            fail(new CmNews.Reported(
                    CmEventType.REJECTED,
                    Errno.ECONNREFUSED,
                    CmMessages.shown(mad),
                    OptionalInt.of(reason),
                    QpAttributes.NONE));
            if (wasOpening && reason != CmMessages.STALE_CONNECTION) {
                die();
            } else {
                enterTimewait();
            }
        }
    }

    /** The DREP waits for the application. After a lost RTU, this is all that it hears. */
    private void onDisconnectRequest(CmMessage mad, boolean isOurs) {
        if (!isOurs
                || replierQpn.isEmpty()
                || mad.getInt(Part.DREQ_QPN) != (active ? requesterQpn : replierQpn.getAsInt())) {
            return;
        }
        if (state == State.TIMEWAIT) {
            out.send(CmMessages.answering(mad, CmMessage.of(Kind.DREP, Bytes.EMPTY)), true);
        } else if (state == State.REP_SENT || state == State.ESTABLISHED || state == State.DREQ_SENT) {
            transaction = mad.get(Part.TRANSACTION_ID);
            out.stopTimer();
            moveTo(State.DREQ_RCVD);
            out.upcall(CmNews.Reported.of(CmEventType.DISCONNECTED, Errno.SUCCESS));
        }
    }

    private void onDisconnectReply(boolean isOurs) {
        State from = state;
        if (isOurs && (from == State.DREQ_SENT || from == State.DREQ_RCVD)) {
            enterTimewait();
            if (from == State.DREQ_SENT) {
                out.upcall(CmNews.Reported.of(CmEventType.DISCONNECTED, Errno.SUCCESS));
            }
        }
    }

    private CmMessage disconnectRequest() {
        transaction = 1L << 32 | Integer.toUnsignedLong(id);
        return CmMessage.of(Kind.DREQ, Bytes.EMPTY).with(Part.DREQ_QPN, active ? replierQpn.getAsInt() : requesterQpn);
    }

    /** It lasts for the ACK timeout, and at least a millisecond. */
    private void enterTimewait() {
        moveTo(State.TIMEWAIT);
        out.letGo();
        out.startTimer(ackTimeoutNanos);
    }

    private CmMessage request() {
        return requireNonNull(request);
    }

    private void fail(CmNews.Reported event) {
        out.failed(event.type()
                + (event.rejectReason().isPresent()
                        ? ", reason " + event.rejectReason().getAsInt()
                        : ""));
        out.letGo();
        out.upcall(event);
    }

    private void die() {
        out.stopTimer();
        moveTo(State.DEAD);
        out.letGo();
        if (!awaitsApplication) {
            out.free();
        }
    }

    private void sendUntilAnswered(CmMessage mad, State next) {
        moveTo(next);
        unanswered = addressed(mad);
        retries = 0;
        timeoutNanos = nanosOf(CmMessages.CM_TIMEOUT);
        out.send(unanswered, false);
        out.startTimer(timeoutNanos);
    }

    private void send(CmMessage mad) {
        out.send(addressed(mad), false);
    }

    private CmMessage addressed(CmMessage mad) {
        return mad.with(Part.TRANSACTION_ID, transaction)
                .with(Part.LOCAL_ID, id)
                .with(Part.REMOTE_ID, remoteId);
    }

    private void moveTo(State next) {
        if (next != state) {
            out.moved(state, next);
        }
        state = next;
        if (next == State.ESTABLISHED) {
            request = null;
            unanswered = null;
        }
    }

    static long nanosOf(long exponent) {
        return 4096L << exponent;
    }
}
