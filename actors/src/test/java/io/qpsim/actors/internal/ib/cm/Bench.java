package io.qpsim.actors.internal.ib.cm;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.actors.internal.adapter.Offer;
import io.qpsim.codes.Errno;
import io.qpsim.streams.internal.codec.ib.CmMessage;
import io.qpsim.verbs.CmEventType;
import io.qpsim.wire.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** An endpoint with nothing around it. Its outputs become words. */
final class Bench implements IbEndpoint.Outputs {
    static final int OUR_ID = 0x11;
    static final int PEERS_ID = 0x22;
    static final int PEERS_QPN = 0x33;
    static final int PEERS_TRANSACTION = 0x44;

    final List<CmMessage> sent = new ArrayList<>();
    IbEndpoint.State state = IbEndpoint.State.IDLE;
    /** 0 if it is stopped. */
    long timerNanos;

    private final IbEndpoint endpoint;
    private final List<String> outputs = new ArrayList<>();
    private boolean freed;

    /** The fixture is a state, and then any events. */
    Bench(String fixture) {
        List<String> parts = List.of(fixture.split(", ", 2));
        String history = switch (parts.get(0)) {
            case "IDLE", "IDLE passively" -> "";
            case "REQ_SENT", "REQ_RCVD" -> "start";
            case "REP_SENT" -> "start, accept, QP ready";
            case "ESTABLISHED" -> "start, REP, QP ready";
            case "ESTABLISHED passively" -> "start, accept, QP ready, RTU";
            case "DREQ_SENT" -> "start, REP, QP ready, disconnect";
            case "TIMEWAIT" -> "start, REP, QP ready, DREQ";
            case "DEAD passively" -> "start, REJ";
            default -> throw new IllegalArgumentException(fixture);
        };
        boolean active = !parts.get(0).matches("REQ_RCVD|REP_SENT|.* passively");
        CmMessage request = active
                ? CmMessage.of(CmMessage.Kind.REQ, Bytes.EMPTY)
                : fromPeer(CmMessage.Kind.REQ).with(CmMessage.Part.REQ_QPN, PEERS_QPN);
        endpoint = new IbEndpoint(OUR_ID, request, active, this);
        on(history);
        assertThat(fixture).startsWith(state.name());
        on(parts.size() > 1 ? parts.get(1) : "");
    }

    /** Gives it events, and returns all that it does. */
    String on(String events) {
        outputs.clear();
        Stream.of(events.split(", ")).forEach(this::input);
        return String.join(", ", outputs);
    }

    private void input(String event) {
        switch (event) {
            case "" -> {}
            case "start" -> endpoint.start();
            case "accept" -> endpoint.accept(CmMessage.of(CmMessage.Kind.REP, Bytes.EMPTY));
            case "reject" -> endpoint.reject(Bytes.EMPTY);
            case "disconnect" -> endpoint.disconnect();
            case "abandon" -> endpoint.abandon();
            case "QP ready" -> endpoint.onQpAnswer(true);
            case "QP not ready" -> endpoint.onQpAnswer(false);
            case "data" -> endpoint.onReadyToUse();
            case "timer" -> {
                assertThat(timerNanos).as("the timer").isPositive();
                timerNanos = 0;
                endpoint.onTimer();
            }
            case "REP" -> endpoint.onMessage(fromPeer(CmMessage.Kind.REP).with(CmMessage.Part.REP_QPN, PEERS_QPN));
            case "REJ" -> endpoint.onMessage(fromPeer(CmMessage.Kind.REJ).with(CmMessage.Part.REJ_REASON, 28));
            case "foreign REP" ->
                endpoint.onMessage(fromPeer(CmMessage.Kind.REP).with(CmMessage.Part.LOCAL_ID, 0x99));
            case "foreign REJ" ->
                endpoint.onMessage(fromPeer(CmMessage.Kind.REJ).with(CmMessage.Part.LOCAL_ID, 0x99));
            default -> endpoint.onMessage(fromPeer(CmMessage.Kind.valueOf(event)));
        }
    }

    private static CmMessage fromPeer(CmMessage.Kind kind) {
        return CmMessage.of(kind, Bytes.EMPTY)
                .with(CmMessage.Part.TRANSACTION_ID, PEERS_TRANSACTION)
                .with(CmMessage.Part.LOCAL_ID, PEERS_ID)
                .with(CmMessage.Part.REMOTE_ID, kind == CmMessage.Kind.REQ ? 0 : OUR_ID);
    }

    @Override
    public void send(CmMessage mad, boolean again) {
        sent.add(mad);
        outputs.add(mad.kind().name()
                + (mad.kind() == CmMessage.Kind.REJ ? " " + mad.get(CmMessage.Part.REJ_REASON) : "")
                + (again ? " again" : ""));
    }

    @Override
    public void moved(IbEndpoint.State from, IbEndpoint.State to) {
        assertThat(from).isEqualTo(state);
        state = to;
    }

    @Override
    public void startTimer(long nanos) {
        timerNanos = nanos;
    }

    @Override
    public void stopTimer() {
        timerNanos = 0;
    }

    /** As in the actor, no timer runs while the QP is being asked. */
    @Override
    public void connectQp(CmMessage request, CmMessage reply, boolean active) {
        stopTimer();
        outputs.add("QP to RTS");
    }

    @Override
    public void failed(String why) {
        outputs.add("QP to ERR");
    }

    @Override
    public void returned(Errno errno) {
        outputs.add("return " + errno);
    }

    @Override
    public void upcall(CmEventType type, Errno status, Offer shown, OptionalInt reason) {
        outputs.add(
                type + (reason.isPresent() ? " " + reason.getAsInt() : status == Errno.SUCCESS ? "" : " " + status));
    }

    @Override
    public void letGo() {}

    @Override
    public void free() {
        assertThat(freed).as("freed before").isFalse();
        freed = true;
        outputs.add("free");
    }
}
