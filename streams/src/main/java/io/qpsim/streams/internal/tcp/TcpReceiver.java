package io.qpsim.streams.internal.tcp;

import io.qpsim.trace.EventId;
import io.qpsim.wire.Bytes;
import java.util.Map;
import java.util.TreeMap;

/** The receiving half of a connection: puts bytes in order. Sequence numbers are offsets from the peer's ISN. */
final class TcpReceiver {
    enum Arrival {
        IN_ORDER,
        FILLED_GAP,
        EARLY,
        DUPLICATE,
        OUT_OF_WINDOW,
        AFTER_FIN
    }

    private record Held(Bytes bytes, EventId cause) {}

    private final ByteStream.Handler handler;
    private final int capacity;
    private final TreeMap<Long, Held> early = new TreeMap<>();
    private long next = 1;
    private long finAt = Long.MAX_VALUE;
    private int unconsumed;

    TcpReceiver(ByteStream.Handler handler, int capacity) {
        this.handler = handler;
        this.capacity = capacity;
    }

    long next() {
        return next;
    }

    int window() {
        return capacity - unconsumed;
    }

    boolean isClosed() {
        return next > finAt;
    }

    void consumed(int bytes) {
        unconsumed -= bytes;
    }

    Arrival onSegment(long seq, Bytes bytes, boolean fin, EventId cause) {
        long end = seq + bytes.length();
        if (end > next + window()) {
            return Arrival.OUT_OF_WINDOW;
        }
        if (end > finAt) {
            return Arrival.AFTER_FIN;
        }
        if (end + (fin ? 1 : 0) <= next) {
            return Arrival.DUPLICATE;
        }
        if (fin) {
            finAt = end;
        }
        if (seq > next) {
            early.merge(
                    seq,
                    new Held(bytes, cause),
                    (old, fresh) -> old.bytes.length() >= fresh.bytes.length() ? old : fresh);
            return Arrival.EARLY;
        }
        Arrival arrival = early.isEmpty() ? Arrival.IN_ORDER : Arrival.FILLED_GAP;
        deliver(seq, bytes, cause);
        while (!early.isEmpty() && early.firstKey() <= next) {
            Map.Entry<Long, Held> held = early.pollFirstEntry();
            deliver(held.getKey(), held.getValue().bytes, held.getValue().cause);
        }
        if (next == finAt) {
            next++;
            handler.peerClosed();
        }
        return arrival;
    }

    private void deliver(long seq, Bytes bytes, EventId cause) {
        if (seq + bytes.length() > next) {
            Bytes fresh = seq == next ? bytes : bytes.from((int) (next - seq));
            next += fresh.length();
            unconsumed += fresh.length();
            handler.received(fresh, cause);
        }
    }
}
