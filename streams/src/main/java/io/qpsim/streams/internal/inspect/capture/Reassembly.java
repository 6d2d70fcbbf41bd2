package io.qpsim.streams.internal.inspect.capture;

import static java.util.Objects.requireNonNull;

import io.qpsim.streams.internal.codec.tcp.TcpSegment;
import io.qpsim.wire.Bytes;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Puts both directions of a TCP connection in order. A segment waits for the bytes before it, and for those of the peer
 * that it acknowledges, so an answer never comes before its question. The sides are numbered 0 and 1.
 */
public final class Reassembly {
    /**
     * How many segments may wait for bytes that their receiver has, and that the capture has thus most likely missed.
     */
    private static final int PATIENCE = 1024;

    private static final int BYTES_PER_PIECE = 200;
    /** An adapter that merges segments may leave the checksum of the first, so larger ones are not judged. */
    private static final int ETHERNET_MSS = 1460;

    /** Where the bytes go. */
    public interface Sink {
        /** The next bytes of a side, and after them {@code missing} that the snap length left off. */
        void data(int side, Stamp stamp, Bytes bytes, int missing);

        /** The next bytes of a side are in no frame. If the length is 0, the two sides may be out of step. */
        void gap(int side, long length);

        void fin(int side, Stamp stamp);

        /** The segment is used all the same, unless a copy comes in time. */
        void badChecksum(int side, Stamp stamp);
    }

    /** {@code acknowledged} is an offset in the peer's bytes. */
    private record Piece(
            Stamp stamp, long start, Bytes bytes, int missing, boolean fin, long acknowledged, boolean suspect) {
        Piece copy() {
            return new Piece(stamp, start, Bytes.wrap(bytes.toArray()), missing, fin, acknowledged, suspect);
        }

        int weight() {
            return bytes.length() + BYTES_PER_PIECE;
        }

        long end() {
            return start + bytes.length() + missing + (fin ? 1 : 0);
        }
    }

    /** Offsets count from the first sequence number that was seen, and do not wrap. */
    private static final class Side {
        final TreeMap<Long, Piece> waiting = new TreeMap<>();
        boolean seen;
        int firstSeq;
        long delivered;
        long highest;
        long acknowledged;
        long resent;
        /** The largest payload whose checksum is judged; 0 until this side has shown a good one. */
        int judged;

        long offsetOf(int seq) {
            return delivered + (seq - firstSeq - (int) delivered);
        }

        @Nullable
        Piece head() {
            Map.Entry<Long, Piece> first = waiting.firstEntry();
            return first == null ? null : first.getValue();
        }
    }

    private final List<Side> sides = List.of(new Side(), new Side());
    private final Sink sink;
    private long weight;

    public Reassembly(Sink sink) {
        this.sink = sink;
    }

    /** Whether a SYN starts another connection on the same ports. */
    public boolean isSupersededBy(int side, Carried.Tcp syn) {
        Side own = sides.get(side);
        return own.seen ? syn.header().seq() + 1 != own.firstSeq : sides.get(1 - side).highest > 0;
    }

    public void accept(int side, Stamp stamp, Carried.Tcp segment) {
        Side own = sides.get(side);
        Side peer = sides.get(1 - side);
        int seq = segment.header().seq() + (segment.has(TcpSegment.SYN) ? 1 : 0);
        if (!own.seen) {
            own.seen = true;
            own.firstSeq = seq;
        }
        int length = segment.payload().length();
        boolean suspect = segment.checksum() == Carried.Checksum.BAD && length > 0 && length <= own.judged;
        if (segment.checksum() == Carried.Checksum.GOOD) {
            own.judged = Math.max(own.judged, Math.max(ETHERNET_MSS, length));
        }
        long acknowledged = segment.has(TcpSegment.ACK) && peer.seen
                ? peer.offsetOf(segment.header().ack())
                : 0;
        peer.acknowledged = Math.max(peer.acknowledged, acknowledged);
        Piece piece = new Piece(
                stamp,
                own.offsetOf(seq),
                segment.payload(),
                segment.missing(),
                segment.has(TcpSegment.FIN),
                acknowledged,
                suspect);
        if (suspect) {
            sink.badChecksum(side, piece.stamp);
        }
        if (piece.end() > piece.start) {
            offer(side, piece);
        }
        drain();
        while (own.waiting.size() + peer.waiting.size() > PATIENCE
                && (own.acknowledged > own.delivered || peer.acknowledged > peer.delivered)) {
            giveUp();
        }
    }

    /** Stops waiting, and delivers all that has come. */
    public void flush() {
        while (weight > 0) {
            giveUp();
        }
    }

    /** As {@link #flush}, and tells of bytes at the end that were acknowledged but are in no frame. */
    public void finish() {
        flush();
        for (int side = 0; side < 2; side++) {
            // One may be a FIN.
            if (sides.get(side).acknowledged > sides.get(side).delivered + 1) {
                skipTo(side, sides.get(side).acknowledged);
            }
        }
    }

    /** The memory that waiting segments take. */
    public long weight() {
        return weight;
    }

    /** How many of a side's segments came again or out of order. */
    public long resent(int side) {
        return sides.get(side).resent;
    }

    private void offer(int side, Piece piece) {
        Side own = sides.get(side);
        own.resent += piece.start < own.highest ? 1 : 0;
        own.highest = Math.max(own.highest, piece.end());
        if (own.waiting.isEmpty() && isReady(side, piece)) {
            deliver(side, piece);
        } else if (piece.end() > own.delivered) {
            Piece rival = own.waiting.get(piece.start);
            if (rival == null || rival.suspect || (piece.end() > rival.end() && !piece.suspect)) {
                own.waiting.put(piece.start, piece.copy());
                weight += piece.weight() - (rival == null ? 0 : rival.weight());
            }
        }
    }

    private boolean isReady(int side, Piece piece) {
        Side own = sides.get(side);
        return piece.end() <= own.delivered
                || (piece.start <= own.delivered
                        && piece.acknowledged <= sides.get(1 - side).delivered
                        && (!piece.suspect || piece.end() <= own.acknowledged));
    }

    private void drain() {
        for (int side = 0, idle = 0; idle < 2 && weight > 0; side = 1 - side) {
            Piece head = sides.get(side).head();
            idle = head != null && isReady(side, head) ? 0 : idle + 1;
            if (head != null && idle == 0) {
                deliverHead(side, head);
            }
        }
    }

    /** Ends the wait of the oldest segment that is first in its line. */
    private void giveUp() {
        Piece first = sides.get(0).head();
        Piece second = sides.get(1).head();
        int side = first != null && (second == null || first.stamp.frame() < second.stamp.frame()) ? 0 : 1;
        Piece head = requireNonNull(side == 0 ? first : second);
        Piece other = side == 0 ? second : first;
        Side peer = sides.get(1 - side);
        if (head.start > sides.get(side).delivered) {
            skipTo(side, head.start);
        } else if (head.acknowledged <= peer.delivered) {
            deliverHead(side, head);
        } else if (other == null || other.start > peer.delivered) {
            skipTo(1 - side, other == null ? head.acknowledged : Math.min(head.acknowledged, other.start));
        } else {
            // Each waits for the other: one is a copy of a segment that the capture missed.
            sink.gap(1 - side, 0);
            deliverHead(side, head);
        }
        drain();
    }

    private void skipTo(int side, long offset) {
        long length = offset - sides.get(side).delivered;
        sides.get(side).delivered = offset;
        sink.gap(side, length);
    }

    private void deliverHead(int side, Piece head) {
        sides.get(side).waiting.remove(head.start);
        weight -= head.weight();
        deliver(side, head);
    }

    private void deliver(int side, Piece piece) {
        Side own = sides.get(side);
        if (piece.end() <= own.delivered) {
            return;
        }
        int old = (int) (own.delivered - piece.start);
        Bytes fresh = piece.bytes.from(Math.min(old, piece.bytes.length()));
        int missing = piece.bytes.length() + piece.missing - old - fresh.length();
        own.delivered = piece.end();
        if (fresh.length() + missing > 0) {
            sink.data(side, piece.stamp, fresh, missing);
        }
        if (piece.fin) {
            sink.fin(side, piece.stamp);
        }
    }
}
