package io.qpsim.actors.internal.iwarp.cm;

import static io.qpsim.actors.internal.iwarp.cm.EndpointState.ABORTING;
import static io.qpsim.actors.internal.iwarp.cm.EndpointState.CLOSING;
import static io.qpsim.actors.internal.iwarp.cm.EndpointState.CONNECTING;
import static io.qpsim.actors.internal.iwarp.cm.EndpointState.DEAD;
import static io.qpsim.actors.internal.iwarp.cm.EndpointState.FPDU_MODE;
import static io.qpsim.actors.internal.iwarp.cm.EndpointState.MORIBUND;
import static io.qpsim.actors.internal.iwarp.cm.EndpointState.MPA_REQ_RCVD;
import static io.qpsim.actors.internal.iwarp.cm.EndpointState.MPA_REQ_SENT;

import io.qpsim.actors.internal.adapter.Offer;
import io.qpsim.actors.internal.iwarp.cpl.Cpl;
import io.qpsim.actors.internal.iwarp.cpl.Statuses;
import io.qpsim.actors.internal.iwarp.rdmap.IwarpState;
import io.qpsim.codes.CplStatus;
import io.qpsim.codes.Errno;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.streams.internal.model.Progress;
import io.qpsim.verbs.CmEventType;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.Invariant;
import java.util.EnumSet;
import java.util.OptionalInt;
import java.util.Set;

/**
 * The state of one connection end, its references, and how it closes and aborts. {@link Opening} brings it as far as
 * FPDU_MODE.
 */
final class Endpoint {
    /** What keeps an endpoint, and so its hwtid. */
    enum Reference {
        CREATION,
        TIMER,
        APPLICATION,
        REQUEST
    }

    final Opening opening;
    private final DeviceProfile profile;
    private final EndpointOutputs out;
    private final Set<Reference> references = EnumSet.of(Reference.CREATION);
    private EndpointState state = EndpointState.IDLE;
    private OptionalInt hwtid = OptionalInt.empty();
    private boolean closeSent;
    private boolean abortRequestSeen;
    private boolean abortReplySeen;
    private boolean underDeadline;
    private boolean leaksListener;

    Endpoint(DeviceProfile profile, EndpointOutputs out) {
        this.profile = profile;
        this.out = out;
        opening = new Opening(this, profile, out);
    }

    EndpointState state() {
        return state;
    }

    int hwtid() {
        return hwtid.orElseThrow();
    }

    void onCpl(Cpl.ToHost cpl) {
        if (cpl instanceof Cpl.PeerClose) {
            onPeerClose();
        } else if (cpl instanceof Cpl.CloseConRpl) {
            onCloseReply();
        } else if (cpl instanceof Cpl.AbortReqRss abort) {
            onPeerAbort(abort.status());
        } else if (cpl instanceof Cpl.AbortRplRss) {
            onAbortReply();
        } else if (cpl instanceof Cpl.RdmaEcStatus close) {
            onEcStatus(close.status());
        } else if (cpl instanceof Cpl.RdmaTerminate) {
            // The QP has the cause already, from the wire.
            if (state != FPDU_MODE) {
                ignore("RDMA_TERMINATE");
            }
        } else {
            opening.onCpl(cpl);
        }
    }

    void onTimer() {
        boolean aborts = switch (state) {
            case MPA_REQ_SENT, MPA_REQ_WAIT, CLOSING, MORIBUND -> true;
            case MPA_REQ_RCVD -> !profile.cm().has(DeviceProfile.Bug.L5);
            case IDLE, CONNECTING, MPA_REP_SENT, FPDU_MODE, ABORTING, DEAD -> false;
        };
        if (aborts) {
            out.note(new HostEvent.ConnectionFailed("the connection manager's timer ran out in " + state));
            if (state == MPA_REQ_SENT) {
                failConnect(Errno.ETIMEDOUT, Offer.NOTHING);
            }
            abort(Cpl.AbortReq.SEND_RST);
        } else {
            ignore("the timer");
        }
        drop(Reference.TIMER);
    }

    /** The application's disconnect. */
    void onDisconnect(boolean abrupt) {
        if (abrupt && underDeadline) {
            onDeadline(true);
        } else {
            if (state == FPDU_MODE && !abrupt) {
                out.moveQp(IwarpState.CLOSING, true);
            }
            disconnect(abrupt);
        }
    }

    /**
     * The QP has sent or received a Terminate. Under a deadline, as on nes, a reset then counts as an ordinary close.
     */
    void onTerminated(boolean close, boolean deadline) {
        underDeadline = deadline;
        if (close) {
            disconnect(false);
        }
    }

    void onDeadline(boolean reset) {
        if (state != ABORTING && state != DEAD) {
            stopTimer();
            abort(reset ? Cpl.AbortReq.SEND_RST : Cpl.AbortReq.NO_RST);
        }
    }

    void onQuiesce(boolean quiesce) {
        if (state != DEAD && hwtid.isPresent()) {
            out.send(new Cpl.SetTcbField(
                    hwtid(),
                    0,
                    0,
                    Cpl.SetTcbField.QUIESCE_WORD,
                    Cpl.SetTcbField.QUIESCE,
                    quiesce ? Cpl.SetTcbField.QUIESCE : 0));
        }
    }

    void disconnect(boolean abrupt) {
        switch (state) {
            case MPA_REQ_WAIT, MPA_REQ_SENT, MPA_REQ_RCVD, MPA_REP_SENT, FPDU_MODE -> {
                closeSent = true;
                if (abrupt) {
                    abort(Cpl.AbortReq.SEND_RST);
                } else {
                    opening.wake();
                    startTimer();
                    close(CLOSING);
                }
            }
            case CLOSING -> {
                if (!closeSent && abrupt) {
                    stopTimer();
                    abort(Cpl.AbortReq.SEND_RST);
                } else if (!closeSent) {
                    close(MORIBUND);
                }
                closeSent = true;
            }
            case MORIBUND, ABORTING, DEAD -> {}
            case IDLE, CONNECTING -> assertion("a disconnect");
        }
    }

    private void onPeerClose() {
        switch (state) {
            case MPA_REQ_WAIT, MPA_REQ_SENT, MPA_REQ_RCVD, MPA_REP_SENT, FPDU_MODE -> {
                if (state == MPA_REQ_SENT) {
                    failConnect(Errno.ECONNRESET, Offer.NOTHING);
                } else if (state == FPDU_MODE) {
                    startTimer();
                    out.moveQp(IwarpState.CLOSING, false);
                }
                opening.wake();
                moveTo(CLOSING);
                disconnect(false);
            }
            case CLOSING -> moveTo(MORIBUND);
            case MORIBUND -> complete();
            case ABORTING, DEAD -> ignore("PEER_CLOSE");
            case IDLE, CONNECTING -> assertion("PEER_CLOSE");
        }
    }

    private void onCloseReply() {
        switch (state) {
            case CLOSING -> moveTo(MORIBUND);
            case MORIBUND -> complete();
            case ABORTING, DEAD -> ignore("CLOSE_CON_RPL");
            case IDLE, CONNECTING, MPA_REQ_WAIT, MPA_REQ_SENT, MPA_REQ_RCVD, MPA_REP_SENT, FPDU_MODE ->
                assertion("CLOSE_CON_RPL");
        }
    }

    /** Aborts come in pairs, and only the second counts. Negative advice is not one of the pair. */
    private void onPeerAbort(CplStatus status) {
        boolean second = abortRequestSeen && !Statuses.isNegativeAdvice(status);
        abortRequestSeen |= !Statuses.isNegativeAdvice(status);
        if (!second || state == DEAD) {
            return;
        }
        if (state != ABORTING) {
            leaksListener = state == CONNECTING && profile.cm().has(DeviceProfile.Bug.L7);
            stopTimer();
            opening.wake();
            if (state == MPA_REQ_SENT) {
                failConnect(Errno.ECONNRESET, Offer.NOTHING);
            } else {
                closed(IwarpState.ERROR, underDeadline ? Errno.SUCCESS : Errno.ECONNRESET);
            }
        }
        out.send(new Cpl.AbortRpl(hwtid(), Cpl.AbortReq.NO_RST));
        if (state != ABORTING) {
            release();
        }
    }

    private void onAbortReply() {
        if (abortReplySeen && state == ABORTING) {
            closed(IwarpState.ERROR, Errno.SUCCESS);
            release();
        } else if (abortReplySeen) {
            ignore("ABORT_RPL_RSS");
        }
        abortReplySeen = true;
    }

    private void onEcStatus(CplStatus status) {
        if (!status.equals(CplStatus.NONE) && state != DEAD) {
            out.note(new HostEvent.ConnectionFailed("the adapter reports a bad close, " + status));
            stopTimer();
            abort(Cpl.AbortReq.SEND_RST);
        }
    }

    private void close(EndpointState next) {
        moveTo(next);
        out.send(new Cpl.CloseConReq(hwtid()));
    }

    private void complete() {
        stopTimer();
        closed(IwarpState.IDLE, Errno.SUCCESS);
        release();
    }

    /** The CLOSE upcall. */
    private void closed(IwarpState qpState, Errno status) {
        if (holds(Reference.APPLICATION)) {
            out.moveQp(qpState, false);
            forgetApplication();
            out.upcall(CmEventType.DISCONNECTED, status, Offer.NOTHING);
        }
    }

    /** A CONNECT_REPLY with an error, as rdma_cm names it. */
    void failConnect(Errno status, Offer shown) {
        out.note(new HostEvent.ConnectionFailed("the connect ended with " + status));
        forgetApplication();
        out.upcall(
                switch (status) {
                    case ECONNRESET, ECONNREFUSED -> CmEventType.REJECTED;
                    case ETIMEDOUT -> CmEventType.UNREACHABLE;
                    default -> CmEventType.CONNECT_ERROR;
                },
                status,
                shown);
    }

    void forgetApplication() {
        out.letGo();
        drop(Reference.APPLICATION);
    }

    void abort(int cmd) {
        opening.wake();
        out.moveQp(IwarpState.ERROR, false);
        moveTo(ABORTING);
        out.send(new Cpl.AbortReq(hwtid(), cmd));
    }

    void release() {
        moveTo(DEAD);
        drop(Reference.CREATION);
    }

    void moveTo(EndpointState next) {
        if (next != state) {
            out.note(new Progress.EndpointMoved(state, next));
        }
        state = next;
    }

    void record(int newHwtid) {
        hwtid = OptionalInt.of(newHwtid);
    }

    void startTimer() {
        hold(Reference.TIMER);
        out.startTimer();
    }

    void stopTimer() {
        out.stopTimer();
        drop(Reference.TIMER);
    }

    boolean holds(Reference reference) {
        return references.contains(reference);
    }

    void hold(Reference reference) {
        references.add(reference);
    }

    void drop(Reference reference) {
        if (references.remove(reference) && references.isEmpty()) {
            out.free(hwtid, leaksListener);
        }
    }

    void assertion(String what) {
        out.note(new HostEvent.InvariantBroken(
                Invariant.DRIVER_ASSERTION, what + " in " + state + " hits an assertion in the driver"));
    }

    private void ignore(String what) {
        out.note(new Progress.Remark(what + " is ignored in " + state));
    }
}
