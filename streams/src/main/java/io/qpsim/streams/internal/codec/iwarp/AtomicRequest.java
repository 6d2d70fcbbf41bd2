package io.qpsim.streams.internal.codec.iwarp;

import io.qpsim.wire.Bytes;
import io.qpsim.wire.Field;
import io.qpsim.wire.Fields;
import java.util.List;
import java.util.stream.Stream;

/**
 * The header of an Atomic Request, its arithmetic, and its Response (RFC 7306 5).
 *
 * @param data what is added, or swapped in
 */
public record AtomicRequest(
        Kind kind, int id, int stag, long offset, long data, long mask, long compare, long compareMask) {
    public static final int SIZE = 52;
    public static final int RESPONSE_SIZE = 12;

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

    /** The atomic opcodes. */
    public enum Kind {
        FETCH_ADD(0),
        CMP_SWAP(2),
        /** Stands for every other number. */
        RESERVED(0x0F);

        private final int number;

        Kind(int number) {
            this.number = number;
        }

        /** The last whose operands are among a forged packet's fields; with none, a fetch-and-add. */
        public static Kind namedBy(Fields fields) {
            return Stream.of(values())
                    .filter(kind -> kind.operands().stream()
                            .anyMatch(field -> fields.get(field).isPresent()))
                    .reduce(FETCH_ADD, (earlier, later) -> later);
        }

        private static Kind of(int number) {
            return Stream.of(values())
                    .filter(kind -> kind.number == number)
                    .findFirst()
                    .orElse(RESERVED);
        }

        private List<Field<Long>> operands() {
            return switch (this) {
                case FETCH_ADD -> List.of(Field.ADD);
                case CMP_SWAP -> List.of(Field.COMPARE, Field.SWAP);
                case RESERVED -> List.of();
            };
        }
    }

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
                Kind.of(bytes.i32(OPCODE) & 0x0F),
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
                .putInt(kind.number)
                .putInt(id)
                .putInt(stag)
                .putLong(offset)
                .putLong(data)
                .putLong(mask)
                .putLong(compare)
                .putLong(compareMask));
    }

    public long applyTo(long old) {
        return switch (kind) {
            // Each mask bit tops a field. Adding without those bits lets no carry out; the XOR then adds them.
            case FETCH_ADD -> ((old & ~mask) + (data & ~mask)) ^ ((old ^ data) & mask);
            case CMP_SWAP -> ((old ^ compare) & compareMask) == 0 ? (old & ~mask) | (data & mask) : old;
            case RESERVED -> throw new IllegalStateException("a reserved atomic has passed the header checks");
        };
    }
}
