package io.qpsim.streams.internal.iwarp;

import io.qpsim.codes.TerminateCause;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Field;
import io.qpsim.wire.Fields;
import io.qpsim.wire.Hdrct;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where each named field is in one ULPDU or start-up frame. Patterns read through it; rewrites and raw hosts write. */
public final class FieldMap {
    /** The bits of {@code mask} in the big-endian number of {@code size} bytes at {@code offset}. */
    private record Slot(int offset, int size, long mask) {
        Slot(int offset, int size) {
            this(offset, size, -1L >>> (64 - 8 * size));
        }
    }

    private static final int RDMAP = DdpSegment.UNTAGGED_HEADER;
    private static final int HDRCT_SHIFT = 5;
    private static final Map<Field<?>, Slot> CONTROL = Map.of(
            Field.TAGGED,
            new Slot(0, 1, DdpSegment.T),
            Field.LAST,
            new Slot(0, 1, DdpSegment.L),
            Field.DDP_VERSION,
            new Slot(0, 1, 0x03),
            Field.RDMAP_VERSION,
            new Slot(1, 1, 0xC0),
            Field.OPCODE,
            new Slot(1, 1, 0x0F));
    private static final Map<Field<?>, Slot> TAGGED = join(
            CONTROL, Map.of(Field.STAG, new Slot(DdpSegment.STAG, 4), Field.TAGGED_OFFSET, new Slot(DdpSegment.TO, 8)));
    private static final Map<Field<?>, Slot> UNTAGGED = join(
            CONTROL,
            Map.of(
                    Field.QN,
                    new Slot(DdpSegment.QN, 4),
                    Field.MSN,
                    new Slot(DdpSegment.MSN, 4),
                    Field.MO,
                    new Slot(DdpSegment.MO, 4)));
    private static final Map<Field<?>, Slot> SEND = join(UNTAGGED, Map.of(Field.STAG, new Slot(DdpSegment.STAG, 4)));
    private static final Map<Field<?>, Slot> IMMEDIATE = join(UNTAGGED, Map.of(Field.IMM, new Slot(RDMAP, 8)));
    private static final Map<Field<?>, Slot> TERMINATE = join(
            UNTAGGED, Map.of(Field.CAUSE, new Slot(RDMAP, 2), Field.HDRCT, new Slot(RDMAP + 2, 1, 0x7 << HDRCT_SHIFT)));
    private static final Map<Field<?>, Slot> READ_REQUEST = join(
            UNTAGGED,
            Map.of(
                    Field.SINK_STAG,
                    new Slot(RDMAP + ReadRequest.SINK_STAG, 4),
                    Field.SINK_OFFSET,
                    new Slot(RDMAP + ReadRequest.SINK_TO, 8),
                    Field.SIZE,
                    new Slot(RDMAP + ReadRequest.READ_SIZE, 4),
                    Field.STAG,
                    new Slot(RDMAP + ReadRequest.SOURCE_STAG, 4),
                    Field.TAGGED_OFFSET,
                    new Slot(RDMAP + ReadRequest.SOURCE_TO, 8)));
    private static final Map<Field<?>, Slot> ATOMIC_REQUEST = join(
            UNTAGGED,
            Map.of(
                    Field.ATOMIC_OPCODE,
                    new Slot(RDMAP + AtomicRequest.OPCODE, 4, 0x0F),
                    Field.REQUEST_ID,
                    new Slot(RDMAP + AtomicRequest.ID, 4),
                    Field.STAG,
                    new Slot(RDMAP + AtomicRequest.STAG, 4),
                    Field.TAGGED_OFFSET,
                    new Slot(RDMAP + AtomicRequest.TO, 8),
                    Field.ADD,
                    new Slot(RDMAP + AtomicRequest.DATA, 8),
                    Field.ADD_MASK,
                    new Slot(RDMAP + AtomicRequest.MASK, 8),
                    Field.SWAP,
                    new Slot(RDMAP + AtomicRequest.DATA, 8),
                    Field.SWAP_MASK,
                    new Slot(RDMAP + AtomicRequest.MASK, 8),
                    Field.COMPARE,
                    new Slot(RDMAP + AtomicRequest.COMPARE, 8),
                    Field.COMPARE_MASK,
                    new Slot(RDMAP + AtomicRequest.COMPARE_MASK, 8)));
    private static final Map<Field<?>, Slot> ATOMIC_RESPONSE = join(
            UNTAGGED,
            Map.of(
                    Field.REQUEST_ID,
                    new Slot(RDMAP + AtomicRequest.RESPONSE_ID, 4),
                    Field.VALUE,
                    new Slot(RDMAP + AtomicRequest.RESPONSE_VALUE, 8)));
    private static final Map<Field<?>, Slot> STARTUP = Map.of(
            Field.MARKERS,
            new Slot(MpaFrame.FLAGS, 1, MpaFrame.M),
            Field.CRC,
            new Slot(MpaFrame.FLAGS, 1, MpaFrame.C),
            Field.REJECT,
            new Slot(MpaFrame.FLAGS, 1, MpaFrame.R),
            Field.ENHANCED,
            new Slot(MpaFrame.FLAGS, 1, MpaFrame.S),
            Field.REVISION,
            new Slot(MpaFrame.REVISION, 1));
    private static final Map<Field<?>, Slot> ENHANCED = join(
            STARTUP,
            Map.of(
                    Field.IRD,
                    new Slot(MpaFrame.HEADER, 2, MpaFrame.Enhanced.UNNEGOTIATED),
                    Field.ORD,
                    new Slot(MpaFrame.HEADER + 2, 2, MpaFrame.Enhanced.UNNEGOTIATED),
                    Field.PEER_TO_PEER,
                    enhancedBit(MpaFrame.Enhanced.A),
                    Field.RTR_SEND,
                    enhancedBit(MpaFrame.Enhanced.B),
                    Field.RTR_WRITE,
                    enhancedBit(MpaFrame.Enhanced.C),
                    Field.RTR_READ,
                    enhancedBit(MpaFrame.Enhanced.D)));

    private final Bytes bytes;
    private final Map<Field<?>, Slot> slots;
    private final int header;

    private FieldMap(Bytes bytes, Map<Field<?>, Slot> slots, int header) {
        this.bytes = bytes;
        this.slots = slots;
        this.header = header;
    }

    public static FieldMap of(DdpSegment segment) {
        Map<Field<?>, Slot> slots = segment.isTagged()
                ? TAGGED
                : switch (segment.opcode().op()) {
                    case READ_REQUEST -> READ_REQUEST;
                    case ATOMIC_REQUEST -> ATOMIC_REQUEST;
                    case ATOMIC_RESPONSE -> ATOMIC_RESPONSE;
                    case IMMEDIATE -> IMMEDIATE;
                    case TERMINATE -> TERMINATE;
                    default -> SEND;
                };
        return new FieldMap(segment.bytes(), slots, segment.headerLength());
    }

    public static FieldMap ofStartup(Bytes frame) {
        return new FieldMap(frame, MpaFrame.isEnhanced(frame) ? ENHANCED : STARTUP, MpaFrame.HEADER);
    }

    public <T> Optional<T> get(Field<T> field) {
        return Optional.ofNullable(value(field)).map(field::cast);
    }

    /**
     * The bytes with these fields changed, all at the places that they have now. A payload replaces the start of the old
     * one. Empty if a field is missing or the length would change.
     */
    public Optional<Bytes> with(Fields fields) {
        byte[] changed = bytes.toArray();
        Bytes payload = fields.get(Field.PAYLOAD).orElse(Bytes.EMPTY);
        if (!payload.isEmpty()) {
            if (header + payload.length() > changed.length) {
                return Optional.empty();
            }
            payload.copyTo(changed, header);
        }
        for (Field<?> field : fields.names()) {
            Slot slot = slot(field);
            if (slot != null) {
                write(changed, slot, bitsOf(fields.get(field).orElseThrow()));
            } else if (!field.equals(Field.PAYLOAD)) {
                return Optional.empty();
            }
        }
        return Optional.of(Bytes.wrap(changed));
    }

    /** Whether the field is one of this packet's headers. */
    public boolean has(Field<?> field) {
        return slot(field) != null;
    }

    private @Nullable Object value(Field<?> field) {
        Slot slot = slot(field);
        if (slot == null) {
            if (bytes.length() < header) {
                return null;
            }
            return field.equals(Field.PAYLOAD)
                    ? bytes.from(header)
                    : field.equals(Field.SIZE) ? (Object) (long) (bytes.length() - header) : null;
        }
        long bits = (read(bytes, slot) & slot.mask) >>> Long.numberOfTrailingZeros(slot.mask);
        if (field.equals(Field.CAUSE)) {
            return TerminateMessage.decodeCause(bits);
        }
        if (field.equals(Field.HDRCT)) {
            return TerminateMessage.decodeHdrct(bits << HDRCT_SHIFT);
        }
        return Long.bitCount(slot.mask) == 1 ? (Object) (bits != 0) : (Object) bits;
    }

    private @Nullable Slot slot(Field<?> field) {
        Slot slot = slots.get(field);
        return slot != null && slot.offset + slot.size <= bytes.length() ? slot : null;
    }

    private static long bitsOf(Object value) {
        if (value instanceof TerminateCause cause) {
            return TerminateMessage.encode(cause);
        }
        if (value instanceof Hdrct hdrct) {
            return TerminateMessage.encode(hdrct) >> HDRCT_SHIFT;
        }
        return value instanceof Boolean flag ? (flag ? 1 : 0) : (Long) value;
    }

    private static long read(Bytes from, Slot slot) {
        long word = 0;
        for (int i = 0; i < slot.size; i++) {
            word = word << 8 | from.u8(slot.offset + i);
        }
        return word;
    }

    private static void write(byte[] into, Slot slot, long bits) {
        long word = (read(Bytes.wrap(into), slot) & ~slot.mask)
                | (bits << Long.numberOfTrailingZeros(slot.mask) & slot.mask);
        for (int i = slot.size - 1; i >= 0; i--, word >>>= 8) {
            into[slot.offset + i] = (byte) word;
        }
    }

    private static Slot enhancedBit(int bit) {
        return new Slot(MpaFrame.HEADER, 4, Integer.toUnsignedLong(bit));
    }

    private static Map<Field<?>, Slot> join(Map<Field<?>, Slot> base, Map<Field<?>, Slot> more) {
        Map<Field<?>, Slot> both = new HashMap<>(base);
        both.putAll(more);
        return both;
    }
}
