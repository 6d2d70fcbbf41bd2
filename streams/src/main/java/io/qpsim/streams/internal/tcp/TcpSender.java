package io.qpsim.streams.internal.tcp;

import io.qpsim.streams.internal.model.Label;
import io.qpsim.wire.Bytes;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** The sending half of a connection. Sequence numbers here are offsets from the ISN, so they never wrap. */
final class TcpSender {
    static final long NEVER = Long.MAX_VALUE;

    private static final long INITIAL_RTO_NANOS = 1_000_000_000L; // RFC 6298 2.1
    private static final long MAX_RTO_NANOS = 60_000_000_000L; // RFC 6298 2.5
    private static final int INITIAL_WINDOW_SEGMENTS = 10; // RFC 6928
    private static final int DUPLICATE_ACK_THRESHOLD = 3; // RFC 5681 3.2

    /** The SYN, the FIN or some bytes. It keeps its boundaries when it is sent again. */
    static final class Chunk {
        final long seq;
        final int flags;
        final Bytes bytes;
        final @Nullable Label label;
        private long sentAt;

        private Chunk(long seq, int flags, Bytes bytes, @Nullable Label label) {
            this.seq = seq;
            this.flags = flags;
            this.bytes = bytes;
            this.label = label;
        }

        long end() {
            return seq + Math.max(1, bytes.length());
        }
    }

    interface Output {
        void transmit(Chunk chunk, boolean again);

        void acknowledged(Chunk chunk);

        void probeWindow();
    }

    private final Output output;
    private final long minRtoNanos;
    private final ArrayDeque<Chunk> unsent = new ArrayDeque<>(2);
    private final ArrayDeque<Chunk> inFlight = new ArrayDeque<>(2);
    private long unacknowledged;
    private long next;
    private long queued;
    private long peerWindow = 1;
    private int mss;
    private long congestionWindow = 1;
    private long slowStartThreshold = Long.MAX_VALUE;
    private int duplicateAcks;
    /** Recovery lasts until this much is acknowledged (RFC 6582). */
    private long recover;
    /** What had been sent when an ECN echo last reduced the window. */
    private long reducedAt;

    private long smoothedRtt = -1;
    private long rttVariation;
    private int backoffs;
    private int timeouts;
    private long deadline = NEVER;

    TcpSender(Output output, long minRtoNanos) {
        this.output = output;
        this.minRtoNanos = minRtoNanos;
    }

    long next() {
        return next;
    }

    long deadline() {
        return deadline;
    }

    int mss() {
        return mss;
    }

    /** How often the timer has fired since the peer last answered. */
    int timeouts() {
        return timeouts;
    }

    void agreeMss(int agreed) {
        mss = agreed;
        congestionWindow = (long) INITIAL_WINDOW_SEGMENTS * agreed;
    }

    void queue(int flags, Bytes bytes, @Nullable Label label, long now) {
        Chunk chunk = new Chunk(queued, flags, bytes, label);
        queued = chunk.end();
        unsent.add(chunk);
        pump(now);
    }

    /** Takes an acknowledgement of no more than was sent. {@code bare} says that the segment carried nothing else. */
    void onAck(long ack, long window, boolean bare, long now) {
        if (ack > unacknowledged) {
            advance(ack, now);
        } else if (ack < unacknowledged) {
            return;
        } else if (inFlight.isEmpty()) {
            timeouts = 0;
        } else if (bare && window == peerWindow && ++duplicateAcks == DUPLICATE_ACK_THRESHOLD && ack >= recover) {
            enterRecovery();
            congestionWindow = slowStartThreshold;
        }
        peerWindow = window;
        pump(now);
    }

    /** An ECN echo halves the window, once for each window of data (RFC 3168 6.1.2). Returns whether it did. */
    boolean onCongestion(long ack) {
        if (ack <= Math.max(reducedAt, recover)) {
            return false;
        }
        reducedAt = next;
        slowStartThreshold = Math.max(Math.min(congestionWindow, next - unacknowledged) / 2, 2L * mss);
        congestionWindow = slowStartThreshold;
        return true;
    }

    void onTimeout(long now) {
        timeouts++;
        backoffs++;
        deadline = now + rto();
        if (inFlight.isEmpty()) {
            output.probeWindow();
        } else {
            enterRecovery();
            congestionWindow = Math.max(1, mss);
        }
    }

    void resendFirst() {
        if (!inFlight.isEmpty()) {
            output.transmit(inFlight.element(), true);
        }
    }

    private void advance(long ack, long now) {
        boolean recovering = unacknowledged < recover;
        long bytes = ack - unacknowledged;
        unacknowledged = ack;
        while (!inFlight.isEmpty() && inFlight.element().end() <= ack) {
            Chunk chunk = inFlight.remove();
            // Karn's rule: an acknowledgement in recovery may be for either copy.
            if (!recovering && chunk.end() == ack) {
                sampleRtt(now - chunk.sentAt);
            }
            output.acknowledged(chunk);
        }
        congestionWindow += congestionWindow < slowStartThreshold
                ? Math.min(bytes, 2L * mss)
                : Math.max(1, mss * bytes / congestionWindow);
        duplicateAcks = 0;
        timeouts = 0;
        endBackoff();
        deadline = inFlight.isEmpty() ? NEVER : now + rto();
        if (ack < recover) {
            resendFirst();
        }
    }

    private void enterRecovery() {
        slowStartThreshold = Math.max((next - unacknowledged) / 2, 2L * mss);
        recover = next;
        resendFirst();
    }

    private void pump(long now) {
        while (!unsent.isEmpty() && unsent.element().end() - unacknowledged <= Math.min(peerWindow, congestionWindow)) {
            Chunk chunk = unsent.remove();
            if (inFlight.isEmpty()) {
                endBackoff();
                deadline = now + rto();
            }
            chunk.sentAt = now;
            next = chunk.end();
            inFlight.add(chunk);
            output.transmit(chunk, false);
        }
        // With nothing in flight the same timer probes a closed window (RFC 9293 3.8.6.1).
        if (deadline == NEVER && !unsent.isEmpty()) {
            deadline = now + rto();
        }
    }

    /** The back-off stays until the first sample, or a round trip above the first timeout would never give one. */
    private void endBackoff() {
        if (smoothedRtt >= 0) {
            backoffs = 0;
        }
    }

    private void sampleRtt(long rtt) {
        rttVariation = smoothedRtt < 0 ? rtt / 2 : (3 * rttVariation + Math.abs(smoothedRtt - rtt)) / 4;
        smoothedRtt = smoothedRtt < 0 ? rtt : (7 * smoothedRtt + rtt) / 8;
    }

    /** As in Linux, the floor is on the variation, so that a steady path never times out just as its answer arrives. */
    private long rto() {
        long rto = smoothedRtt < 0 ? INITIAL_RTO_NANOS : smoothedRtt + Math.max(minRtoNanos, 4 * rttVariation);
        for (int i = 0; i < backoffs && rto < MAX_RTO_NANOS; i++) {
            rto = Math.min(2 * rto, MAX_RTO_NANOS);
        }
        return rto;
    }
}
