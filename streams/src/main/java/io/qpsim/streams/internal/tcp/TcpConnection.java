package io.qpsim.streams.internal.tcp;

import static java.util.Objects.requireNonNull;

import io.qpsim.streams.internal.codec.net.Ecn;
import io.qpsim.streams.internal.codec.tcp.TcpSegment;
import io.qpsim.streams.internal.model.Content;
import io.qpsim.streams.internal.model.Label;
import io.qpsim.trace.EventId;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Op;
import io.qpsim.wire.PortAddress;
import io.qpsim.wire.WireEvent;
import org.jspecify.annotations.Nullable;

/**
 * One TCP connection. Call {@link #connect} or {@link #accept} first; after any call, {@link #deadline} says when
 * {@link #onTimeout} is next due.
 */
final class TcpConnection implements TcpSender.Output {
    /** Far below the 500 ms that RFC 9293 3.8.6.3 allows, as suits an adapter. */
    private static final long ACK_DELAY_NANOS = 20_000;

    /** OPEN covers ESTABLISHED and the closing states, which the two halves tell apart. */
    enum Phase {
        SYN_SENT,
        SYN_RECEIVED,
        OPEN,
        TIME_WAIT,
        CLOSED
    }

    interface Wire {
        void transmit(TcpSegment segment, @Nullable Label label, boolean again);

        void dropped(WireEvent.DropReason reason);
    }

    private final PortAddress local;
    private final PortAddress remote;
    private final TcpSettings settings;
    private final ByteStream.Handler handler;
    private final Wire wire;
    private final TcpEcn ecn;
    private final TcpSender sender;
    private final TcpReceiver receiver;
    private final int sendIsn;
    private int receiveIsn;
    private Phase phase = Phase.SYN_SENT;
    private int ourScale;
    private int peerScale;
    private boolean finQueued;
    private boolean finAcknowledged;
    private int advertised;
    private int segmentsToAcknowledge;
    private long ackDeadline = TcpSender.NEVER;

    TcpConnection(
            PortAddress local,
            PortAddress remote,
            int isn,
            TcpSettings settings,
            TcpEcn ecn,
            ByteStream.Handler handler,
            Wire wire) {
        this.local = local;
        this.remote = remote;
        this.sendIsn = isn;
        this.settings = settings;
        this.ecn = ecn;
        this.handler = handler;
        this.wire = wire;
        sender = new TcpSender(this, settings.minRtoNanos());
        receiver = new TcpReceiver(handler, settings.receiveWindow());
        ourScale = TcpSettings.windowScale(settings.receiveWindow());
    }

    Phase phase() {
        return phase;
    }

    int mss() {
        return sender.mss();
    }

    int sendIsn() {
        return sendIsn;
    }

    int receiveIsn() {
        return receiveIsn;
    }

    long deadline() {
        return isOver() ? TcpSender.NEVER : Math.min(ackDeadline, sender.deadline());
    }

    void connect(long now) {
        sender.queue(TcpSegment.SYN, Bytes.EMPTY, null, now);
    }

    void accept(TcpSegment syn, long now) {
        phase = Phase.SYN_RECEIVED;
        learn(syn);
        connect(now);
    }

    void write(Bytes bytes, Label label, long now) {
        for (int at = 0; at < bytes.length() && phase == Phase.OPEN && !finQueued; at += mss()) {
            int size = Math.min(mss(), bytes.length() - at);
            boolean whole = size == bytes.length();
            sender.queue(
                    TcpSegment.PSH,
                    whole ? bytes : bytes.slice(at, size),
                    whole ? label : label.piece(at == 0, at + size == bytes.length()),
                    now);
        }
    }

    void close(EventId cause, long now) {
        if (phase == Phase.OPEN && !finQueued) {
            finQueued = true;
            sender.queue(TcpSegment.FIN, Bytes.EMPTY, new Label(cause, new Content.Bare(Op.FIN), 0), now);
        }
    }

    void abort(boolean reset) {
        if (reset && (phase == Phase.OPEN || phase == Phase.SYN_RECEIVED)) {
            send(sender.next(), TcpSegment.RST, Bytes.EMPTY, null, false);
        }
        phase = phase == Phase.TIME_WAIT ? phase : Phase.CLOSED;
    }

    void consumed(int bytes) {
        receiver.consumed(bytes);
        int half = Math.min(settings.receiveWindow(), 0xFFFF) / 2;
        if (phase == Phase.OPEN && advertised < Math.max(half, mss()) && receiver.window() >= Math.max(half, mss())) {
            acknowledge();
        }
    }

    void onTimeout(long now) {
        if (ackDeadline <= now) {
            acknowledge();
        }
        if (sender.deadline() > now) {
            return;
        }
        if (sender.timeouts() >= (phase == Phase.OPEN ? settings.retries() : settings.synRetries())) {
            fail(ByteStream.Failure.TIMED_OUT);
        } else {
            sender.onTimeout(now);
            handler.retransmitting(sender.timeouts());
        }
    }

    /** RFC 9293 3.10.7. */
    void onSegment(TcpSegment segment, boolean moreFollow, EventId cause, long now) {
        long ack = sender.next() + (segment.ack() - (sendIsn + (int) sender.next()));
        if (phase == Phase.SYN_SENT) {
            onAnswerToSyn(segment, ack, now);
            return;
        }
        long seq = receiver.next() + (segment.seq() - (receiveIsn + (int) receiver.next()));
        if (segment.has(TcpSegment.RST)) {
            // TIME-WAIT ignores resets (RFC 1337).
            if (phase != Phase.TIME_WAIT
                    && seq >= receiver.next()
                    && seq <= receiver.next() + settings.receiveWindow()) {
                fail(ByteStream.Failure.RESET);
            } else {
                wire.dropped(WireEvent.DropReason.OUT_OF_WINDOW);
            }
        } else if (segment.has(TcpSegment.SYN) && phase == Phase.SYN_RECEIVED) {
            sender.resendFirst();
        } else if (segment.has(TcpSegment.SYN) || !segment.has(TcpSegment.ACK) || ack > sender.next()) {
            acknowledge();
        } else if (phase != Phase.SYN_RECEIVED || ack == 1) {
            onSynchronized(segment, seq, ack, cause, now);
            // RFC 5681 4.2: every second segment.
            if (segmentsToAcknowledge >= 2 && !moreFollow && phase == Phase.OPEN) {
                acknowledge();
            }
        }
    }

    private void onAnswerToSyn(TcpSegment segment, long ack, long now) {
        if (!segment.has(TcpSegment.ACK) || ack != 1) {
            TcpStack.resetFor(segment).ifPresent(reset -> wire.transmit(reset, null, false));
        } else if (segment.has(TcpSegment.RST)) {
            fail(ByteStream.Failure.RESET);
        } else if (segment.has(TcpSegment.SYN)) {
            learn(segment);
            phase = Phase.OPEN;
            sender.onAck(ack, segment.window(), false, now);
            acknowledge();
            handler.established();
        }
    }

    private void onSynchronized(TcpSegment segment, long seq, long ack, EventId cause, long now) {
        if (phase == Phase.SYN_RECEIVED) {
            phase = Phase.OPEN;
            handler.established();
        }
        ecn.onSegment(segment);
        if (ecn.isEcho(segment) && sender.onCongestion(ack)) {
            ecn.onWindowReduced();
        }
        sender.onAck(ack, (long) segment.window() << peerScale, segment.length() == 0, now);
        if (segment.length() > 0) {
            onData(segment, seq, cause, now);
        } else if (seq < receiver.next() - 1 || (seq < receiver.next() && !receiver.isClosed())) {
            acknowledge(); // a window probe
        }
        if (phase == Phase.OPEN && finAcknowledged && receiver.isClosed()) {
            phase = Phase.TIME_WAIT;
        }
    }

    private void onData(TcpSegment segment, long seq, EventId cause, long now) {
        TcpReceiver.Arrival arrival = receiver.onSegment(seq, segment.payload(), segment.has(TcpSegment.FIN), cause);
        switch (arrival) {
            case DUPLICATE -> wire.dropped(WireEvent.DropReason.DUPLICATE);
            case OUT_OF_WINDOW -> wire.dropped(WireEvent.DropReason.OUT_OF_WINDOW);
            case AFTER_FIN -> {
                // RFC 5041 6.2.1: data after the peer's close aborts the stream.
                wire.dropped(WireEvent.DropReason.OUT_OF_WINDOW);
                if (phase == Phase.OPEN) {
                    abort(true);
                    fail(ByteStream.Failure.RESET);
                }
                return;
            }
            case IN_ORDER, FILLED_GAP, EARLY -> {}
        }
        // RFC 5681 4.2: at once for whatever is out of the ordinary.
        if (arrival != TcpReceiver.Arrival.IN_ORDER || receiver.isClosed() || segment.ecn() == Ecn.CE) {
            acknowledge();
        } else {
            segmentsToAcknowledge++;
            ackDeadline = now + ACK_DELAY_NANOS;
        }
    }

    private void learn(TcpSegment syn) {
        TcpSegment.Options options = requireNonNull(syn.options());
        receiveIsn = syn.seq();
        ecn.onSyn(syn);
        sender.agreeMss(Math.max(1, Math.min(offeredMss(), options.mss())));
        peerScale = Math.max(0, options.windowScale());
        ourScale = options.windowScale() < 0 ? -1 : ourScale;
    }

    /** Segments are never cut to fit a window, so the window must have room for whole ones. */
    private int offeredMss() {
        return Math.min(settings.mss(), settings.receiveWindow() / 2);
    }

    private void fail(ByteStream.Failure failure) {
        phase = Phase.CLOSED;
        handler.failed(failure);
    }

    private boolean isOver() {
        return phase == Phase.TIME_WAIT || phase == Phase.CLOSED;
    }

    private void acknowledge() {
        send(sender.next(), 0, Bytes.EMPTY, null, false);
    }

    @Override
    public void transmit(TcpSender.Chunk chunk, boolean again) {
        send(chunk.seq, chunk.flags, chunk.bytes, chunk.label, again);
    }

    @Override
    public void probeWindow() {
        send(sender.next() - 1, 0, Bytes.EMPTY, null, false);
    }

    @Override
    public void acknowledged(TcpSender.Chunk chunk) {
        if (chunk.flags == TcpSegment.FIN) {
            finAcknowledged = true;
            handler.closeAcknowledged();
        } else if (chunk.label != null && chunk.label.receipt() != 0) {
            handler.acknowledged(chunk.label.receipt());
        }
    }

    private void send(long seq, int flags, Bytes payload, @Nullable Label label, boolean again) {
        boolean syn = flags == TcpSegment.SYN;
        boolean acks = phase != Phase.SYN_SENT;
        boolean isNewData = !again && !payload.isEmpty();
        int scale = syn ? 0 : Math.max(0, ourScale);
        int window = Math.min(0xFFFF, receiver.window() >> scale);
        advertised = window << scale;
        segmentsToAcknowledge = 0;
        ackDeadline = TcpSender.NEVER;
        wire.transmit(
                new TcpSegment(
                        local,
                        remote,
                        sendIsn + (int) seq,
                        acks ? receiveIsn + (int) receiver.next() : 0,
                        flags | (acks ? TcpSegment.ACK : 0) | (syn ? ecn.flagsOfSyn(acks) : ecn.flagsOf(isNewData)),
                        window,
                        syn ? new TcpSegment.Options(offeredMss(), ourScale) : null,
                        payload,
                        ecn.fieldOf(isNewData)),
                label,
                again);
    }
}
