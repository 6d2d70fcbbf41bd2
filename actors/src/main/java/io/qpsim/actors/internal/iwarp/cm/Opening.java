package io.qpsim.actors.internal.iwarp.cm;

import static io.qpsim.actors.internal.iwarp.cm.EndpointState.CONNECTING;
import static io.qpsim.actors.internal.iwarp.cm.EndpointState.DEAD;
import static io.qpsim.actors.internal.iwarp.cm.EndpointState.FPDU_MODE;
import static io.qpsim.actors.internal.iwarp.cm.EndpointState.MPA_REP_SENT;
import static io.qpsim.actors.internal.iwarp.cm.EndpointState.MPA_REQ_RCVD;
import static io.qpsim.actors.internal.iwarp.cm.EndpointState.MPA_REQ_SENT;
import static io.qpsim.actors.internal.iwarp.cm.EndpointState.MPA_REQ_WAIT;
import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.adapter.Offer;
import io.qpsim.actors.internal.iwarp.cpl.Cpl;
import io.qpsim.actors.internal.iwarp.cpl.OptionWords;
import io.qpsim.actors.internal.iwarp.cpl.Statuses;
import io.qpsim.actors.internal.iwarp.rdmap.IwarpState;
import io.qpsim.codes.CplStatus;
import io.qpsim.codes.Errno;
import io.qpsim.config.internal.Condition;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.config.internal.Rules;
import io.qpsim.streams.internal.codec.iwarp.Framer;
import io.qpsim.streams.internal.codec.iwarp.MpaFrame;
import io.qpsim.streams.internal.codec.iwarp.MpaMode;
import io.qpsim.streams.internal.codec.iwarp.StartupContent;
import io.qpsim.streams.internal.model.Content;
import io.qpsim.streams.internal.model.ProtocolFault;
import io.qpsim.verbs.CmEventType;
import io.qpsim.verbs.HostEvent;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.WireEvent;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The first half of an {@link Endpoint}'s life: the TCP open and MPA start-up. */
final class Opening {
    private final Endpoint endpoint;
    private final DeviceProfile profile;
    private final EndpointOutputs out;
    private final Negotiation negotiation;
    private Offer offer = Offer.NOTHING;
    private int atid;
    private int mss;
    private int sndSeq;
    private int rcvSeq;
    private Bytes gathered = Bytes.EMPTY;
    private @Nullable MpaFrame request;
    private @Nullable MpaFrame reply;
    private boolean frameOutstanding;
    private boolean accepting;

    Opening(Endpoint endpoint, DeviceProfile profile, EndpointOutputs out) {
        this.endpoint = endpoint;
        this.profile = profile;
        this.out = out;
        negotiation = new Negotiation(profile);
    }

    /** Empty if no atid or L2T entry could be had. */
    void connect(Optional<Cpl.ActOpenReq> open, Offer ours) {
        if (open.isEmpty()) {
            out.letGo();
            out.returned(Errno.ENOMEM);
            endpoint.release();
            return;
        }
        offer = ours;
        atid = open.get().tid();
        endpoint.hold(Endpoint.Reference.APPLICATION);
        endpoint.moveTo(CONNECTING);
        out.returned(Errno.SUCCESS);
        out.send(open.get());
    }

    void acceptSyn(Cpl.PassAcceptRpl accept) {
        endpoint.record(accept.tid());
        endpoint.moveTo(CONNECTING);
        out.send(accept);
    }

    void onArpFailure() {
        if (!profile.cm().has(DeviceProfile.Bug.L6)) {
            failOpen(Errno.EHOSTUNREACH);
        }
    }

    void onCpl(Cpl.ToHost cpl) {
        if (cpl instanceof Cpl.Establish establish) {
            onEstablish(establish);
        } else if (cpl instanceof Cpl.ActOpenRpl failure) {
            if (Statuses.hasTid(failure.status()) && profile.cm().chip() != DeviceProfile.Chip.T3A) {
                out.send(new Cpl.TidRelease(failure.tid()));
            }
            failOpen(
                    failure.status().equals(CplStatus.CONN_RESET)
                            ? profile.cm().refusedConnect()
                            : Statuses.errnoOf(failure.status()));
        } else if (cpl instanceof Cpl.RxData data) {
            onData(data);
        } else if (cpl instanceof Cpl.TxDmaAck ack) {
            onDmaAck(ack.credits());
        }
    }

    /** The listener had no room for the request, or is gone. cxgb3 leaves the endpoint waiting. */
    void onRequestDropped(DeviceProfile.Bug bug) {
        if (!profile.cm().has(bug)) {
            endpoint.onDeadline(true);
            endpoint.drop(Endpoint.Reference.REQUEST);
        }
    }

    void accept(Offer ours) {
        if (!canAnswer("an accept")) {
            out.letGo();
            out.returned(Errno.ECONNRESET);
        } else if (ours.ird() > profile.limits().ird()
                || ours.ord() > profile.limits().ord()) {
            endpoint.abort(Cpl.AbortReq.SEND_RST);
            out.letGo();
            out.returned(Errno.EINVAL);
        } else {
            accepting = true;
            endpoint.hold(Endpoint.Reference.APPLICATION);
            reply = negotiation.reply(request(), ours, false);
            out.qpToRts(endpoint.hwtid(), negotiation.ofResponder(request(), reply, ours), mss);
        }
        endpoint.drop(Endpoint.Reference.REQUEST);
    }

    void reject(Bytes privateData) {
        if (canAnswer("a reject")) {
            transmit(negotiation.reply(
                    request(),
                    new Offer(
                            privateData,
                            profile.limits().ird(),
                            profile.limits().ord()),
                    true));
            endpoint.disconnect(false);
            out.returned(Errno.SUCCESS);
        } else {
            out.returned(Errno.ECONNRESET);
        }
        endpoint.drop(Endpoint.Reference.REQUEST);
    }

    void onQpAnswer(boolean inRts, boolean receivesPosted) {
        if (accepting && !inRts) {
            failAccept(Errno.EINVAL);
            endpoint.abort(Cpl.AbortReq.SEND_RST);
        } else if (accepting) {
            if (!receivesPosted) {
                finishAccept();
            }
        } else if (inRts) {
            endpoint.moveTo(FPDU_MODE);
            establish(negotiation.shown(reply()));
        } else if (reply().enhanced() != null) {
            out.raise(ProtocolFault.of(Condition.SETUP_FAILED, Rules.MPA2_13_SETUP_ERROR));
        } else {
            refuse(Errno.EINVAL, Offer.NOTHING);
        }
    }

    /** An error of RFC 6581 9.3: the Terminate is this end's one FPDU, and goes out in streaming mode. */
    void onSetupVerdict(Optional<Bytes> terminate) {
        terminate
                .map(new Framer(MpaMode.agreed(request(), reply()))::frame)
                .ifPresent(fpdu -> transmit(fpdu.bytes(), fpdu));
        endpoint.failConnect(Errno.EPROTO, negotiation.shown(reply()));
        endpoint.disconnect(false);
    }

    /** An accept that is waiting fails. */
    void wake() {
        if (accepting) {
            out.moveQp(IwarpState.ERROR, false);
            failAccept(Errno.ECONNRESET);
        }
    }

    private void failOpen(Errno errno) {
        out.freeAtid(atid);
        endpoint.failConnect(errno, Offer.NOTHING);
        endpoint.release();
    }

    private void onEstablish(Cpl.Establish establish) {
        mss = OptionWords.mssOfTcpOpt(establish.tcpOpt());
        sndSeq = establish.sndIsn();
        rcvSeq = establish.rcvIsn();
        endpoint.startTimer();
        if (establish instanceof Cpl.ActEstablish) {
            endpoint.record(establish.tid());
            out.freeAtid(atid);
            request = negotiation.request(offer);
            transmit(request);
            endpoint.moveTo(MPA_REQ_SENT);
        } else {
            endpoint.moveTo(MPA_REQ_WAIT);
        }
    }

    private void onData(Cpl.RxData data) {
        if (data.seq() != rcvSeq) {
            endpoint.assertion("RX_DATA out of sequence");
        }
        rcvSeq += data.len();
        if (endpoint.state() == MPA_REQ_WAIT || endpoint.state() == MPA_REQ_SENT) {
            if (profile.cm().has(DeviceProfile.Bug.L2)) {
                endpoint.stopTimer();
            }
            gathered = gathered.concat(data.data());
            parse(endpoint.state() == MPA_REQ_SENT);
        } else {
            out.note(new WireEvent.Dropped(WireEvent.DropReason.NOT_IN_FPDU_MODE));
        }
        out.send(new Cpl.RxDataAck(endpoint.hwtid(), Cpl.RxDataAck.FORCE_ACK | data.len()));
    }

    private void parse(boolean initiator) {
        int most = profile.mpa().maxPrivateData();
        MpaFrame.Parsed parsed = MpaFrame.decode(
                gathered,
                initiator,
                initiator ? request().revision() : profile.mpa().maxRevision(),
                most);
        if (parsed instanceof MpaFrame.Whole whole && whole.size() < gathered.length()) {
            parsed = new MpaFrame.Malformed(Rules.MPA_1_REQUEST_FIRST, "bytes follow it");
        }
        if (parsed instanceof MpaFrame.Malformed bad) {
            out.note(new HostEvent.Faulted(
                    "bad MPA " + (initiator ? "Reply: " : "Request: ") + bad.problem(),
                    List.of(bad.rule(), Rules.MPA_23_ERRORS_DETECTED)));
            refuse(gathered.length() > MpaFrame.HEADER + most ? Errno.EINVAL : Errno.EPROTO, Offer.NOTHING);
        } else if (parsed instanceof MpaFrame.Whole whole) {
            endpoint.stopTimer();
            gathered = Bytes.EMPTY;
            if (initiator) {
                onReply(whole.frame());
            } else {
                onRequest(whole.frame());
            }
        }
    }

    private void onRequest(MpaFrame frame) {
        request = frame;
        if (cannotMark(frame)) {
            transmit(negotiation.reply(frame, Offer.NOTHING, true));
            endpoint.disconnect(false);
            return;
        }
        endpoint.moveTo(MPA_REQ_RCVD);
        endpoint.hold(Endpoint.Reference.REQUEST);
        if (!profile.cm().has(DeviceProfile.Bug.L5)) {
            endpoint.startTimer();
        }
        out.requested(
                negotiation.shown(frame),
                profile.mpa().maxPrivateData() - (frame.enhanced() == null ? 0 : MpaFrame.Enhanced.SIZE));
    }

    private void onReply(MpaFrame frame) {
        reply = frame;
        if (frame.reject() || cannotMark(frame)) {
            refuse(Errno.ECONNREFUSED, negotiation.shown(frame));
        } else if (request().enhanced() != null
                && frame.enhanced() == null
                && !profile.mpa().takesPlainReply()) {
            out.note(new HostEvent.Faulted(
                    "the MPA Reply lacks the IRD and ORD that this adapter needs",
                    List.of(Rules.MPA2_2_REPLY_IN_KIND)));
            refuse(Errno.ECONNRESET, Offer.NOTHING);
        } else {
            negotiation
                    .objection(request(), frame)
                    .ifPresentOrElse(
                            out::raise,
                            () -> out.qpToRts(endpoint.hwtid(), negotiation.ofInitiator(request(), frame, offer), mss));
        }
    }

    private boolean cannotMark(MpaFrame peer) {
        boolean cannot = peer.markers() && !profile.mpa().sendsMarkers();
        if (cannot) {
            out.note(new HostEvent.Faulted("the peer asks for markers, which this adapter cannot send", List.of()));
        }
        return cannot;
    }

    private void refuse(Errno errno, Offer shown) {
        boolean initiator = endpoint.state() == MPA_REQ_SENT;
        endpoint.stopTimer();
        if (profile.mpa().resetOnError()) {
            endpoint.abort(Cpl.AbortReq.SEND_RST);
        } else {
            out.moveQp(IwarpState.ERROR, false);
            endpoint.disconnect(false);
        }
        if (initiator) {
            endpoint.failConnect(errno, shown);
        }
    }

    /** It acknowledges the outstanding MPA frame if there is one, and otherwise the QP's set-up. */
    private void onDmaAck(int credits) {
        if (credits > 1) {
            endpoint.assertion("TX_DMA_ACK with " + credits + " credits");
        } else if (credits == 1 && frameOutstanding) {
            frameOutstanding = false;
        } else if (credits == 1 && accepting) {
            finishAccept();
        }
    }

    private boolean canAnswer(String call) {
        if (endpoint.state() == MPA_REQ_RCVD) {
            endpoint.stopTimer();
            return true;
        }
        if (endpoint.state() != DEAD && profile.cm().has(DeviceProfile.Bug.L1)) {
            endpoint.assertion(call);
        }
        return false;
    }

    private void finishAccept() {
        accepting = false;
        transmit(reply());
        endpoint.moveTo(MPA_REP_SENT);
        endpoint.moveTo(FPDU_MODE);
        Offer shown = negotiation.shown(request());
        establish(new Offer(Bytes.EMPTY, shown.ird(), shown.ord()));
        out.returned(Errno.SUCCESS);
    }

    private void establish(Offer shown) {
        request = null;
        reply = null;
        out.upcall(CmEventType.ESTABLISHED, Errno.SUCCESS, shown);
    }

    private void failAccept(Errno errno) {
        accepting = false;
        endpoint.forgetApplication();
        out.returned(errno);
    }

    private void transmit(MpaFrame frame) {
        Bytes bytes = frame.encode();
        transmit(bytes, StartupContent.of(bytes));
    }

    private void transmit(Bytes bytes, Content content) {
        frameOutstanding = true;
        out.transmit(
                new Cpl.TxData(
                        endpoint.hwtid(),
                        bytes.length(),
                        Cpl.TxData.INIT,
                        sndSeq,
                        profile.tcp().sendWindow() >> 15 << 16,
                        bytes),
                content);
        sndSeq += bytes.length();
    }

    private MpaFrame request() {
        return requireNonNull(request);
    }

    private MpaFrame reply() {
        return requireNonNull(reply);
    }
}
