package io.qpsim.streams.internal.codec.iwarp;

import io.qpsim.wire.Bytes;

/**
 * The header of an Atomic Request, its arithmetic, and its Response (RFC 7306 5).
 *
 * @param data what is added, or swapped in
 */
public record AtomicRequest(
        int opcode, int id, int stag, long offset, long data, long mask, long compare, long compareMask) {
    public static final int SIZE = 52;
    public static final int RESPONSE_SIZE = 12;
    public static final int FETCH_ADD = 0;
    public static final int CMP_SWAP = 2;

    static final int OPCODE = 0;
    static final int ID = 4;
    static final int STAG = 8;
    static final int TO = 12;
    static final int DATA = 20;
    static final int MASK = 28;
    static final int COMPARE = 36;
    static final int COMPARE_MASK = 44;
    static final int RESPONSE_ID = 0;
    static final int RESPONSE_VALUE = 4;

    /** The header of an Atomic Response. */
    public record Response(int id, long original) {
        public static Response decode(Bytes bytes) {
            return new Response(bytes.i32(RESPONSE_ID), bytes.i64(RESPONSE_VALUE));
        }

        public Bytes segment(int msn) {
            return DdpSegment.finish(DdpSegment.untagged(Opcode.ATOMIC_RESPONSE, true, 0, msn, 0, RESPONSE_SIZE)
                    .putInt(id)
                    .putLong(original));
        }
    }

    /** The caller has checked that there are {@link #SIZE} bytes. */
    public static AtomicRequest decode(Bytes bytes) {
        return new AtomicRequest(
                bytes.i32(OPCODE) & 0x0F,
                bytes.i32(ID),
                bytes.i32(STAG),
                bytes.i64(TO),
                bytes.i64(DATA),
                bytes.i64(MASK),
                bytes.i64(COMPARE),
                bytes.i64(COMPARE_MASK));
    }

    public Bytes segment(int msn) {
        return DdpSegment.finish(DdpSegment.untagged(Opcode.ATOMIC_REQUEST, true, 0, msn, 0, SIZE)
                .putInt(opcode)
                .putInt(id)
                .putInt(stag)
                .putLong(offset)
                .putLong(data)
                .putLong(mask)
                .putLong(compare)
                .putLong(compareMask));
    }

    public long applyTo(long old) {
        if (opcode == FETCH_ADD) {
            // Each mask bit tops a field. Adding without those bits lets no carry out; the XOR then adds them.
            return ((old & ~mask) + (data & ~mask)) ^ ((old ^ data) & mask);
        }
        return ((old ^ compare) & compareMask) == 0 ? (old & ~mask) | (data & mask) : old;
    }
}
