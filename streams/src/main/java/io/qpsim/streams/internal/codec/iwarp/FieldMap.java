package io.qpsim.streams.internal.codec.iwarp;

import io.qpsim.codes.TerminateCause;
import io.qpsim.streams.internal.model.BitField;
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
    private static final int RDMAP = DdpSegment.UNTAGGED_HEADER;
    private static final int HDRCT_SHIFT = 5;
    private static final Map<Field<?>, BitField> CONTROL = Map.of(
            Field.TAGGED,
            new BitField(0, 1, DdpSegment.T),
            Field.LAST,
            new BitField(0, 1, DdpSegment.L),
            Field.DDP_VERSION,
            new BitField(0, 1, 0x03),
            Field.RDMAP_VERSION,
            new BitField(1, 1, 0xC0),
            Field.OPCODE,
            new BitField(1, 1, 0x0F));
    private static final Map<Field<?>, BitField> TAGGED = join(
            CONTROL,
            Map.of(Field.STAG, new BitField(DdpSegment.STAG, 4), Field.TAGGED_OFFSET, new BitField(DdpSegment.TO, 8)));
    private static final Map<Field<?>, BitField> UNTAGGED = join(
            CONTROL,
            Map.of(
                    Field.QN,
                    new BitField(DdpSegment.QN, 4),
                    Field.MSN,
                    new BitField(DdpSegment.MSN, 4),
                    Field.MO,
                    new BitField(DdpSegment.MO, 4)));
    private static final Map<Field<?>, BitField> SEND =
            join(UNTAGGED, Map.of(Field.STAG, new BitField(DdpSegment.STAG, 4)));
    private static final Map<Field<?>, BitField> IMMEDIATE = join(UNTAGGED, Map.of(Field.IMM, new BitField(RDMAP, 8)));
    private static final Map<Field<?>, BitField> TERMINATE = join(
            UNTAGGED,
            Map.of(Field.CAUSE, new BitField(RDMAP, 2), Field.HDRCT, new BitField(RDMAP + 2, 1, 0x7 << HDRCT_SHIFT)));
    private static final Map<Field<?>, BitField> READ_REQUEST = join(
            UNTAGGED,
            Map.of(
                    Field.SINK_STAG,
                    new BitField(RDMAP + ReadRequest.SINK_STAG, 4),
                    Field.SINK_OFFSET,
                    new BitField(RDMAP + ReadRequest.SINK_TO, 8),
                    Field.SIZE,
                    new BitField(RDMAP + ReadRequest.READ_SIZE, 4),
                    Field.STAG,
                    new BitField(RDMAP + ReadRequest.SOURCE_STAG, 4),
                    Field.TAGGED_OFFSET,
                    new BitField(RDMAP + ReadRequest.SOURCE_TO, 8)));
    private static final Map<Field<?>, BitField> ATOMIC_REQUEST = join(
            UNTAGGED,
            Map.of(
                    Field.ATOMIC_OPCODE,
                    new BitField(RDMAP + AtomicRequest.OPCODE, 4, 0x0F),
                    Field.REQUEST_ID,
                    new BitField(RDMAP + AtomicRequest.ID, 4),
                    Field.STAG,
                    new BitField(RDMAP + AtomicRequest.STAG, 4),
                    Field.TAGGED_OFFSET,
                    new BitField(RDMAP + AtomicRequest.TO, 8),
                    Field.ADD,
                    new BitField(RDMAP + AtomicRequest.DATA, 8),
                    Field.ADD_MASK,
                    new BitField(RDMAP + AtomicRequest.MASK, 8),
                    Field.SWAP,
                    new BitField(RDMAP + AtomicRequest.DATA, 8),
                    Field.SWAP_MASK,
                    new BitField(RDMAP + AtomicRequest.MASK, 8),
                    Field.COMPARE,
                    new BitField(RDMAP + AtomicRequest.COMPARE, 8),
                    Field.COMPARE_MASK,
                    new BitField(RDMAP + AtomicRequest.COMPARE_MASK, 8)));
    private static final Map<Field<?>, BitField> ATOMIC_RESPONSE = join(
            UNTAGGED,
            Map.of(
                    Field.REQUEST_ID,
                    new BitField(RDMAP + AtomicRequest.RESPONSE_ID, 4),
                    Field.VALUE,
                    new BitField(RDMAP + AtomicRequest.RESPONSE_VALUE, 8)));
    private static final Map<Field<?>, BitField> STARTUP = Map.of(
            Field.MARKERS,
            new BitField(MpaFrame.FLAGS, 1, MpaFrame.M),
            Field.CRC,
            new BitField(MpaFrame.FLAGS, 1, MpaFrame.C),
            Field.REJECT,
            new BitField(MpaFrame.FLAGS, 1, MpaFrame.R),
            Field.ENHANCED,
            new BitField(MpaFrame.FLAGS, 1, MpaFrame.S),
            Field.REVISION,
            new BitField(MpaFrame.REVISION, 1));
    private static final Map<Field<?>, BitField> ENHANCED = join(
            STARTUP,
            Map.of(
                    Field.IRD,
                    new BitField(MpaFrame.HEADER, 2, MpaFrame.Enhanced.UNNEGOTIATED),
                    Field.ORD,
                    new BitField(MpaFrame.HEADER + 2, 2, MpaFrame.Enhanced.UNNEGOTIATED),
                    Field.PEER_TO_PEER,
                    enhancedBit(MpaFrame.Enhanced.A),
                    Field.RTR_SEND,
                    enhancedBit(MpaFrame.Enhanced.B),
                    Field.RTR_WRITE,
                    enhancedBit(MpaFrame.Enhanced.C),
                    Field.RTR_READ,
                    enhancedBit(MpaFrame.Enhanced.D)));

    private final Bytes bytes;
    private final Map<Field<?>, BitField> slots;
    private final int header;

    private FieldMap(Bytes bytes, Map<Field<?>, BitField> slots, int header) {
        this.bytes = bytes;
        this.slots = slots;
        this.header = header;
    }

    public static FieldMap of(DdpSegment segment) {
        Map<Field<?>, BitField> slots = segment.isTagged()
                ? TAGGED
                : switch (segment.opcode()) {
                    case READ_REQUEST -> READ_REQUEST;
                    case ATOMIC_REQUEST -> ATOMIC_REQUEST;
                    case ATOMIC_RESPONSE -> ATOMIC_RESPONSE;
                    case IMMEDIATE, IMMEDIATE_SE -> IMMEDIATE;
                    case TERMINATE -> TERMINATE;
                    case SEND, SEND_INVALIDATE, SEND_SE, SEND_SE_INVALIDATE -> SEND;
                    // An untagged header on an opcode that should have none, or that no RFC defines.
                    case WRITE, READ_RESPONSE, RESERVED -> SEND;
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
     * The bytes with these fields changed, all at the places that they have now. A payload replaces the start of the
     * old one. Empty if a field is missing or the length would change.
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
            BitField slot = slot(field);
            if (slot != null) {
                slot.write(changed, 0, bitsOf(fields.get(field).orElseThrow()));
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
        BitField slot = slot(field);
        if (slot == null) {
            if (bytes.length() < header) {
                return null;
            }
            return field.equals(Field.PAYLOAD)
                    ? bytes.from(header)
                    : field.equals(Field.SIZE) ? (Object) (long) (bytes.length() - header) : null;
        }
        long bits = slot.read(bytes, 0);
        if (field.equals(Field.CAUSE)) {
            return TerminateMessage.causeOf(bytes.from(RDMAP));
        }
        if (field.equals(Field.HDRCT)) {
            return TerminateMessage.hdrctOf(bytes.from(RDMAP));
        }
        return slot.isFlag() ? (Object) (bits != 0) : (Object) bits;
    }

    /** Null unless the field is one of this packet's headers. */
    public @Nullable BitField slot(Field<?> field) {
        BitField slot = slots.get(field);
        return slot != null && slot.offset() + slot.size() <= bytes.length() ? slot : null;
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

    private static BitField enhancedBit(int bit) {
        return new BitField(MpaFrame.HEADER, 4, Integer.toUnsignedLong(bit));
    }

    private static Map<Field<?>, BitField> join(Map<Field<?>, BitField> base, Map<Field<?>, BitField> more) {
        Map<Field<?>, BitField> both = new HashMap<>(base);
        both.putAll(more);
        return both;
    }
}
