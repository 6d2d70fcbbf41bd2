package io.qpsim.actors.internal.iwarp.cm;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.actors.internal.adapter.Offer;
import io.qpsim.actors.internal.iwarp.cpl.Cpl;
import io.qpsim.actors.internal.iwarp.rdmap.Agreement;
import io.qpsim.actors.internal.iwarp.rdmap.IwarpState;
import io.qpsim.codes.CplStatus;
import io.qpsim.codes.Errno;
import io.qpsim.config.Settings;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.streams.internal.model.Content;
import io.qpsim.streams.internal.model.ProtocolFault;
import io.qpsim.trace.Event;
import io.qpsim.verbs.CmEventType;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.Invariant;
import io.qpsim.wire.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** An endpoint with nothing around it. Its outputs become words, and its QP always answers as it is told to here. */
final class Bench implements EndpointOutputs {
    static final int HWTID = 0x2A;
    static final int ATID = 0x10000;
    static final String REQUEST_KEY = Bytes.utf8("MPA ID Req Frame").toHex();
    static final String REPLY_KEY = Bytes.utf8("MPA ID Rep Frame").toHex();
    static final Offer OFFER = new Offer(Bytes.EMPTY, 8, 8);
    private static final Cpl.Tuple TUPLE = new Cpl.Tuple(7471, 32768, 0x0A000001, 0x0A000002);
    private static final int ISN = 1000;

    final Endpoint endpoint;
    final List<Cpl.ToAdapter> sent = new ArrayList<>();
    boolean qpEntersRts = true;
    boolean receivesPosted;
    boolean timerRuns;
    boolean freed;
    boolean leakedListener;
    Offer shown;
    Agreement agreement;

    private final List<String> outputs = new ArrayList<>();
    private boolean qpAsked;
    private boolean hasQp;
    private int rcvSeq = ISN;

    private Bench(String profile) {
        endpoint = new Endpoint((DeviceProfile) Settings.defaults().profile(profile), this);
    }

    static Bench cxgb3(String fixture) {
        return of("cxgb3-t3b", fixture);
    }

    /** A state's name, or one of the few others for where a state's past matters. */
    static Bench of(String profile, String fixture) {
        Bench bench = new Bench(profile);
        bench.on(
                switch (fixture) {
                    case "IDLE" -> "";
                    case "CONNECTING" -> "syn";
                    case "CONNECTING actively" -> "connect";
                    case "MPA_REQ_WAIT" -> "syn, PASS_ESTABLISH";
                    case "MPA_REQ_RCVD" -> "syn, PASS_ESTABLISH, request";
                    case "MPA_REQ_RCVD accepting" -> "syn, PASS_ESTABLISH, request, receives, accept";
                    case "MPA_REQ_SENT" -> "connect, ACT_ESTABLISH";
                    case "FPDU_MODE" -> "connect, ACT_ESTABLISH, reply";
                    case "CLOSING" -> "connect, ACT_ESTABLISH, reply, disconnect";
                    case "MORIBUND" -> "connect, ACT_ESTABLISH, reply, PEER_CLOSE";
                    case "ABORTING" -> "connect, ACT_ESTABLISH, reply, abrupt disconnect";
                    case "DEAD" -> "syn, PASS_ESTABLISH, request, abort pair";
                    default -> throw new IllegalArgumentException(fixture);
                });
        assertThat(fixture).startsWith(bench.state());
        bench.sent.clear();
        return bench;
    }

    String state() {
        return endpoint.state().name();
    }

    /** Gives it events, and returns all that it does. */
    String on(String events) {
        return outputsOf(() -> Stream.of(events.split(", ")).forEach(this::input));
    }

    String on(Cpl.ToHost cpl) {
        return outputsOf(() -> endpoint.onCpl(cpl));
    }

    String onData(String hex) {
        return outputsOf(() -> data(hex));
    }

    String outputsOf(Runnable input) {
        outputs.clear();
        input.run();
        answerForQp();
        return String.join(", ", outputs);
    }

    private void input(String event) {
        switch (event) {
            case "" -> {}
            case "syn" -> endpoint.opening.acceptSyn(new Cpl.PassAcceptRpl(HWTID, 0, 0, 0, 0, 0));
            case "connect" ->
                endpoint.opening.connect(Optional.of(new Cpl.ActOpenReq(ATID, 0, 0, 0, 0, 0, 0, 0, 0)), OFFER);
            case "PASS_ESTABLISH" -> endpoint.onCpl(new Cpl.PassEstablish(HWTID, TUPLE, 0, 1, 0x8000, 1, ISN));
            case "ACT_ESTABLISH" -> endpoint.onCpl(new Cpl.ActEstablish(HWTID, TUPLE, ATID, 1, 0x8000, 1, ISN));
            case "request" -> data(REQUEST_KEY + "40 01 0000");
            case "reply" -> data(REPLY_KEY + "40 01 0000");
            case "one byte" -> data("4d");
            case "receives" -> receivesPosted = true;
            case "accept" -> endpoint.opening.accept(OFFER);
            case "reject" -> endpoint.opening.reject(Bytes.EMPTY);
            case "disconnect" -> endpoint.onDisconnect(false);
            case "abrupt disconnect" -> endpoint.onDisconnect(true);
            case "Terminate" -> endpoint.onTerminated(true, false);
            case "ARP failure" -> endpoint.opening.onArpFailure();
            case "timer" -> {
                timerRuns = false;
                endpoint.onTimer();
            }
            case "PEER_CLOSE" -> endpoint.onCpl(new Cpl.PeerClose(HWTID, 0));
            case "CLOSE_CON_RPL" -> endpoint.onCpl(new Cpl.CloseConRpl(HWTID, CplStatus.NONE, 0, 0));
            case "ABORT_REQ_RSS" -> endpoint.onCpl(new Cpl.AbortReqRss(HWTID, CplStatus.XMIT_TIMEDOUT));
            case "abort pair" -> List.of("ABORT_REQ_RSS", "ABORT_REQ_RSS").forEach(this::input);
            case "ABORT_RPL_RSS" -> endpoint.onCpl(new Cpl.AbortRplRss(HWTID, CplStatus.ABORT_FAILED));
            case "reply pair" -> List.of("ABORT_RPL_RSS", "ABORT_RPL_RSS").forEach(this::input);
            case "TX_DMA_ACK" -> endpoint.onCpl(new Cpl.TxDmaAck(HWTID, 1, 0, 0));
            case "RDMA_TERMINATE" -> endpoint.onCpl(new Cpl.RdmaTerminate(HWTID, 1, 0, Bytes.hex("00000000")));
            case "good close" -> endpoint.onCpl(new Cpl.RdmaEcStatus(HWTID, CplStatus.NONE));
            case "bad close" -> endpoint.onCpl(new Cpl.RdmaEcStatus(HWTID, new CplStatus(1)));
            default -> throw new IllegalArgumentException(event);
        }
        answerForQp();
    }

    private void data(String hex) {
        Bytes bytes = Bytes.hex(hex);
        endpoint.onCpl(new Cpl.RxData(HWTID, bytes.length(), rcvSeq, 0, 0, CplStatus.NONE, bytes));
        rcvSeq += bytes.length();
    }

    private void answerForQp() {
        if (qpAsked) {
            qpAsked = false;
            hasQp = qpEntersRts;
            endpoint.opening.onQpAnswer(qpEntersRts, receivesPosted);
        }
    }

    /** Every RX_DATA has an RX_DATA_ACK, so that is only in {@link #sent}. */
    @Override
    public void send(Cpl.ToAdapter cpl) {
        sent.add(cpl);
        if (!(cpl instanceof Cpl.RxDataAck)) {
            outputs.add(cpl.name());
        }
    }

    @Override
    public void transmit(Cpl.TxData cpl, Content content) {
        send(cpl);
    }

    @Override
    public void note(Event.Detail detail) {
        if (detail instanceof HostEvent.InvariantBroken broken && broken.invariant() == Invariant.DRIVER_ASSERTION) {
            outputs.add("crash");
        }
    }

    @Override
    public void startTimer() {
        timerRuns = true;
    }

    @Override
    public void stopTimer() {
        timerRuns = false;
    }

    @Override
    public void freeAtid(int atid) {
        outputs.add(atid == ATID ? "free atid" : "free a wrong atid");
    }

    @Override
    public void requested(Offer offer, int roomForPrivateData) {
        shown = offer;
        outputs.add("CONNECT_REQUEST");
    }

    @Override
    public void returned(Errno errno) {
        outputs.add("return " + errno);
    }

    @Override
    public void upcall(CmEventType type, Errno status, Offer offer) {
        shown = offer;
        outputs.add(type + (status == Errno.SUCCESS ? "" : " " + status));
    }

    @Override
    public void qpToRts(int hwtid, Agreement settled, int mss) {
        agreement = settled;
        qpAsked = true;
        outputs.add("QP to RTS");
    }

    /** As in the actor, a move needs a QP, and one to where the QP is already changes nothing. */
    @Override
    public void moveQp(IwarpState target, boolean byApplication) {
        if (hasQp) {
            outputs.add("QP to " + target);
            hasQp = target == IwarpState.CLOSING;
        }
    }

    @Override
    public void raise(ProtocolFault fault) {
        outputs.add("raise " + fault.condition());
    }

    @Override
    public void letGo() {
        hasQp = false;
    }

    @Override
    public void free(OptionalInt hwtid, boolean leaksListener) {
        assertThat(freed).as("freed before").isFalse();
        freed = true;
        leakedListener = leaksListener;
    }
}
