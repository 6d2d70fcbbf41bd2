package io.qpsim.actors.internal.ib.cm;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.actors.internal.adapter.CmNews;
import io.qpsim.codes.Errno;
import io.qpsim.streams.internal.codec.ib.CmMessage;
import io.qpsim.wire.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** An endpoint with nothing around it. Its outputs become words. */
final class Bench implements CmExchange.Outputs {
    static final int OUR_ID = 0x11;
    static final int PEERS_ID = 0x22;
    static final int PEERS_QPN = 0x33;
    static final int OUR_QPN = 0x55;
    static final int PEERS_TRANSACTION = 0x44;

    final List<CmMessage> sent = new ArrayList<>();
    CmExchange.State state = CmExchange.State.IDLE;
    /** 0 if it is stopped. */
    long timerNanos;

    private final CmExchange endpoint;
    private final List<String> outputs = new ArrayList<>();
    private final boolean sidr;
    private boolean freed;

    /** The fixture is a state, and then any events. */
    Bench(String fixture) {
        List<String> parts = List.of(fixture.split(", ", 2));
        String history = switch (parts.get(0)) {
            case "IDLE", "IDLE passively", "IDLE for SIDR", "IDLE for SIDR passively" -> "";
            case "REQ_SENT", "REQ_RCVD", "SIDR_REQ_SENT", "SIDR_REQ_RCVD" -> "start";
            case "REP_SENT" -> "start, accept";
            case "REP_RCVD" -> "start, REP";
            case "ESTABLISHED" -> "start, REP, establish";
            case "ESTABLISHED passively" -> "start, accept, RTU";
            case "DREQ_SENT" -> "start, REP, establish, disconnect";
            case "DREQ_RCVD" -> "start, REP, establish, DREQ";
            case "TIMEWAIT" -> "start, REP, establish, DREQ, disconnect";
            case "DEAD passively" -> "start, REJ 4";
            default -> throw new IllegalArgumentException(fixture);
        };
        boolean active = !parts.get(0).matches("(SIDR_)?REQ_RCVD|REP_SENT|.* passively");
        sidr = parts.get(0).contains("SIDR");
        CmMessage.Kind kind = sidr ? CmMessage.Kind.SIDR_REQ : CmMessage.Kind.REQ;
        CmMessage request = (active ? CmMessage.of(kind, Bytes.EMPTY) : fromPeer(kind))
                .with(CmMessage.Part.REQ_QPN, active ? OUR_QPN : PEERS_QPN)
                .with(CmMessage.Part.REQ_MTU, 3);
        endpoint =
                sidr ? new SidrEndpoint(OUR_ID, request, active, this) : new IbEndpoint(OUR_ID, request, active, this);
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
            case "accept" ->
                endpoint.accept(
                        sidr
                                ? CmMessage.of(CmMessage.Kind.SIDR_REP, Bytes.EMPTY)
                                : CmMessage.of(CmMessage.Kind.REP, Bytes.EMPTY).with(CmMessage.Part.REP_QPN, OUR_QPN));
            case "reject" -> endpoint.reject(Bytes.EMPTY);
            case "disconnect" -> endpoint.disconnect();
            case "abandon" -> endpoint.abandon();
            case "establish" -> endpoint.establish();
            case "stale" -> endpoint.onStale();
            case "timer" -> {
                assertThat(timerNanos).as("the timer").isPositive();
                timerNanos = 0;
                endpoint.onTimer();
            }
            default -> endpoint.onMessage(message(event));
        }
    }

    private static CmMessage message(String name) {
        if (name.startsWith("foreign ")) {
            return message(name.substring("foreign ".length())).with(CmMessage.Part.LOCAL_ID, 0x99);
        }
        CmMessage mad = fromPeer(CmMessage.Kind.valueOf(name.split(" ", 2)[0]));
        return switch (name) {
            case "REP" -> mad.with(CmMessage.Part.REP_QPN, PEERS_QPN);
            case "REJ" -> mad.with(CmMessage.Part.REJ_REASON, 28).with(CmMessage.Part.REJ_MESSAGE, 2);
            case "REJ 10" -> message("REJ").with(CmMessage.Part.REJ_REASON, 10);
            case "REJ 4" -> message("REJ").with(CmMessage.Part.REJ_REASON, 4).with(CmMessage.Part.REMOTE_ID, 0);
            case "REJ for another id" -> message("REJ").with(CmMessage.Part.REMOTE_ID, 0x99);
            case "REJ of REQ" -> mad.with(CmMessage.Part.REJ_REASON, 28);
            case "REJ 10 of REQ" -> mad.with(CmMessage.Part.REJ_REASON, 10);
            case "DREQ" -> mad.with(CmMessage.Part.DREQ_QPN, OUR_QPN);
            case "DREQ for another QP" -> mad.with(CmMessage.Part.DREQ_QPN, PEERS_QPN);
            case "MRA of REQ", "MRA of REP" ->
                mad.with(CmMessage.Part.MRA_MESSAGE, name.endsWith("REP") ? 1 : 0)
                        .with(CmMessage.Part.MRA_SERVICE_TIMEOUT, 24);
            case "SIDR_REP 2" -> mad.with(CmMessage.Part.SIDR_REP_STATUS, 2);
            default -> mad;
        };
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
        String detail = switch (mad.kind()) {
            case REJ -> " " + mad.get(CmMessage.Part.REJ_REASON);
            case MRA -> mad.get(CmMessage.Part.MRA_MESSAGE) == 0 ? " of REQ" : " of REP";
            case SIDR_REP -> " " + mad.get(CmMessage.Part.SIDR_REP_STATUS);
            default -> "";
        };
        outputs.add(mad.kind() + detail + (again ? " again" : ""));
    }

    @Override
    public void moved(CmExchange.State from, CmExchange.State to) {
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

    @Override
    public void failed(String why) {
        outputs.add("failed");
    }

    @Override
    public void returned(Errno errno) {
        outputs.add("return " + errno);
    }

    @Override
    public void upcall(CmNews.Reported event) {
        OptionalInt reason = event.rejectReason();
        outputs.add(event.type()
                + (reason.isPresent()
                        ? " " + reason.getAsInt()
                        : event.status() == Errno.SUCCESS ? "" : " " + event.status()));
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
