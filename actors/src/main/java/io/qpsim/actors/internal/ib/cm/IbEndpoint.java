package io.qpsim.actors.internal.ib.cm;

import static io.qpsim.streams.internal.codec.ib.CmMessage.Kind;
import static io.qpsim.streams.internal.codec.ib.CmMessage.Part;
import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.adapter.Offer;
import io.qpsim.codes.Errno;
import io.qpsim.streams.internal.codec.ib.CmMessage;
import io.qpsim.verbs.CmEventType;
import io.qpsim.wire.Bytes;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** The state machine of one end of a connection: REQ, REP and RTU, and then DREQ and DREP. */
public final class IbEndpoint {
    public enum State {
        IDLE,
        REQ_SENT,
        REQ_RCVD,
        REP_SENT,
        ESTABLISHED,
        DREQ_SENT,
        TIMEWAIT,
        DEAD
    }

    /** Everything that it can do. */
    interface Outputs {
        void send(CmMessage mad, boolean again);

        void moved(State from, State to);

        void startTimer(long nanos);

        void stopTimer();

        /** The next input is {@link #onQpAnswer}. */
        void connectQp(CmMessage request, CmMessage reply, boolean active);

        /** The connection has failed, and takes the QP to ERR. */
        void failed(String why);

        void returned(Errno errno);

        void upcall(CmEventType type, Errno status, Offer shown, OptionalInt reason);

        /** It has no more use for the QP. */
        void letGo();

        void free();
    }

    private final Outputs out;
    private final int id;
    private final CmMessage request;
    private final boolean active;
    private State state = State.IDLE;
    private long transaction;
    private int remoteId;
    private @Nullable CmMessage reply;
    /** The message that the timer sends again. */
    private @Nullable CmMessage unanswered;

    private int retries;
    private boolean awaitsApplication;

    IbEndpoint(int id, CmMessage request, boolean active, Outputs out) {
        this.id = id;
        this.request = request;
        this.active = active;
        this.out = out;
    }

    void start() {
        transaction = active ? Integer.toUnsignedLong(id) : request.get(Part.TRANSACTION_ID);
        remoteId = active ? 0 : request.getInt(Part.LOCAL_ID);
        awaitsApplication = !active;
        if (active) {
            sendUntilAnswered(request, State.REQ_SENT);
        } else {
            moveTo(State.REQ_RCVD);
        }
    }

    void accept(CmMessage ours) {
        if (state == State.REQ_RCVD) {
            reply = ours;
            out.connectQp(request, ours, false);
        } else {
            out.letGo();
            answered(Errno.ECONNRESET);
        }
    }

    void reject(Bytes privateData) {
        if (state == State.REQ_RCVD) {
            send(CmMessages.rejection(Kind.REQ, CmMessages.REFUSED, privateData));
        }
        answered(state == State.REQ_RCVD ? Errno.SUCCESS : Errno.ECONNRESET);
    }

    void onQpAnswer(boolean ready) {
        if (!ready) {
            send(CmMessages.rejection(active ? Kind.REP : Kind.REQ, CmMessages.REFUSED, Bytes.EMPTY));
            if (active) {
                fail(CmEventType.CONNECT_ERROR, Errno.EINVAL, Offer.NOTHING, OptionalInt.empty());
            } else {
                out.letGo();
                answered(Errno.EINVAL);
            }
        } else if (active) {
            send(CmMessage.of(Kind.RTU, Bytes.EMPTY));
            establish(CmMessages.shown(requireNonNull(reply)));
        } else {
            awaitsApplication = false;
            sendUntilAnswered(requireNonNull(reply), State.REP_SENT);
            out.returned(Errno.SUCCESS);
        }
    }

    /** An RTU, or data that has overtaken it. */
    void onReadyToUse() {
        Offer shown = CmMessages.shown(request);
        if (state == State.REP_SENT) {
            establish(new Offer(Bytes.EMPTY, shown.ird(), shown.ord()));
        }
    }

    void onMessage(CmMessage mad) {
        switch (mad.kind()) {
            case REQ -> {
                if (state == State.REP_SENT) {
                    out.send(addressed(requireNonNull(reply)), true);
                }
            }
            case REP -> onReply(mad);
            case RTU -> onReadyToUse();
            case REJ -> onRejection(mad);
            case DREQ -> onDisconnectRequest(mad);
            case DREP -> {
                if (state == State.DREQ_SENT) {
                    disconnected(Errno.SUCCESS);
                }
            }
            case MRA -> {}
        }
    }

    void disconnect() {
        if (state == State.ESTABLISHED) {
            sendUntilAnswered(disconnectRequest(), State.DREQ_SENT);
        }
    }

    /** The QP is being destroyed: the peer is told once, and nothing is waited for. */
    void abandon() {
        switch (state) {
            case REQ_SENT -> send(CmMessages.rejection(Kind.REJ, CmMessages.TIMEOUT, Bytes.EMPTY));
            case REP_SENT -> send(CmMessages.rejection(Kind.REJ, CmMessages.REFUSED, Bytes.EMPTY));
            case ESTABLISHED -> send(disconnectRequest());
            case DREQ_SENT -> {}
            case IDLE, REQ_RCVD, TIMEWAIT, DEAD -> {
                return;
            }
        }
        out.letGo();
        die();
    }

    void onTimer() {
        if (state == State.TIMEWAIT) {
            out.upcall(CmEventType.TIMEWAIT_EXIT, Errno.SUCCESS, Offer.NOTHING, OptionalInt.empty());
            die();
        } else if (retries++ < CmMessages.CM_RETRIES) {
            out.send(requireNonNull(unanswered), true);
            out.startTimer(4096L << CmMessages.CM_TIMEOUT);
        } else if (state == State.DREQ_SENT) {
            disconnected(Errno.ETIMEDOUT);
        } else {
            fail(CmEventType.UNREACHABLE, Errno.ETIMEDOUT, Offer.NOTHING, OptionalInt.empty());
        }
    }

    private void onReply(CmMessage mad) {
        if (state == State.REQ_SENT) {
            remoteId = mad.getInt(Part.LOCAL_ID);
            reply = mad;
            out.connectQp(request, mad, true);
        } else if (active && state == State.ESTABLISHED && mad.getInt(Part.LOCAL_ID) == remoteId) {
            out.send(addressed(CmMessage.of(Kind.RTU, Bytes.EMPTY)), true);
        }
    }

    private void onRejection(CmMessage mad) {
        if (state == State.REQ_SENT || state == State.REP_SENT) {
            fail(
                    CmEventType.REJECTED,
                    Errno.ECONNREFUSED,
                    CmMessages.shown(mad),
                    OptionalInt.of(mad.getInt(Part.REJ_REASON)));
        } else if (state == State.REQ_RCVD) {
            moveTo(State.DEAD);
        } else if (state == State.ESTABLISHED && mad.getInt(Part.LOCAL_ID) == remoteId) {
            // The peer gave up before it had our RTU, and will send no DREQ.
            disconnected(Errno.ECONNRESET);
        }
    }

    /**
     * Linux sends the DREP only when its application disconnects too. Ours goes at once, and the QP is left as it is
     * until then.
     */
    private void onDisconnectRequest(CmMessage mad) {
        if (state.compareTo(State.REP_SENT) >= 0) {
            out.send(CmMessages.answering(mad, CmMessage.of(Kind.DREP, Bytes.EMPTY)), state == State.TIMEWAIT);
        }
        // Only a peer that has had the REP can disconnect, so its RTU was lost.
        onReadyToUse();
        if (state == State.ESTABLISHED || state == State.DREQ_SENT) {
            disconnected(Errno.SUCCESS);
        }
    }

    private CmMessage disconnectRequest() {
        transaction = 1L << 32 | Integer.toUnsignedLong(id);
        return CmMessage.of(Kind.DREQ, Bytes.EMPTY)
                .with(Part.DREQ_QPN, CmMessages.peerQpn(request, requireNonNull(reply), active));
    }

    private void establish(Offer shown) {
        out.stopTimer();
        moveTo(State.ESTABLISHED);
        out.upcall(CmEventType.ESTABLISHED, Errno.SUCCESS, shown, OptionalInt.empty());
    }

    /** Packets may be in flight for up to twice the ACK timeout. */
    private void disconnected(Errno status) {
        moveTo(State.TIMEWAIT);
        out.letGo();
        out.upcall(CmEventType.DISCONNECTED, status, Offer.NOTHING, OptionalInt.empty());
        out.startTimer(2 * (4096L << Math.min(request.get(Part.REQ_ACK_TIMEOUT), CmMessages.CM_TIMEOUT)));
    }

    private void fail(CmEventType type, Errno status, Offer shown, OptionalInt reason) {
        out.failed(type + (reason.isPresent() ? ", reason " + reason.getAsInt() : ""));
        out.letGo();
        out.upcall(type, status, shown, reason);
        die();
    }

    private void answered(Errno errno) {
        awaitsApplication = false;
        out.returned(errno);
        die();
    }

    private void die() {
        out.stopTimer();
        moveTo(State.DEAD);
        if (!awaitsApplication) {
            out.free();
        }
    }

    private void sendUntilAnswered(CmMessage mad, State next) {
        moveTo(next);
        unanswered = addressed(mad);
        retries = 0;
        out.send(unanswered, false);
        out.startTimer(4096L << CmMessages.CM_TIMEOUT);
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
    }
}
