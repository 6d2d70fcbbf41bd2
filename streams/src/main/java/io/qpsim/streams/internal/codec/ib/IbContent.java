package io.qpsim.streams.internal.codec.ib;

import io.qpsim.streams.internal.model.Content;
import io.qpsim.streams.internal.model.FrameBuffer;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Field;
import io.qpsim.wire.Fields;
import io.qpsim.wire.Op;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A packet under the names that patterns use.
 *
 * @param firstPsn that of the requester whose PSNs the packet carries; patterns count from it
 */
public record IbContent(
        IbPacket packet, int firstPsn, @Nullable FrameBuffer buffer) implements Content {
    /** Of several places, the first that a packet has. */
    private static final Map<Field<?>, List<IbField>> PLACES = Map.ofEntries(
            place(Field.OPCODE, IbField.OPCODE),
            place(Field.SOLICITED, IbField.SE),
            place(Field.PAD, IbField.PAD_CNT),
            place(Field.TVER, IbField.TVER),
            place(Field.PKEY, IbField.P_KEY),
            place(Field.DEST_QP, IbField.DEST_QP),
            place(Field.ACK_REQ, IbField.ACK_REQ),
            place(Field.PSN, IbField.PSN),
            place(Field.QKEY, IbField.Q_KEY),
            place(Field.SRC_QP, IbField.SRC_QP),
            place(Field.XRC_SRQ, IbField.XRC_SRQ),
            place(Field.VA, IbField.VA, IbField.ATOMIC_VA),
            place(Field.RKEY, IbField.R_KEY, IbField.ATOMIC_R_KEY, IbField.INVALIDATE_R_KEY),
            place(Field.DMA_LENGTH, IbField.DMA_LENGTH),
            place(Field.ADD, IbField.SWAP_OR_ADD),
            place(Field.SWAP, IbField.SWAP_OR_ADD),
            place(Field.COMPARE, IbField.COMPARE),
            place(Field.SYNDROME, IbField.SYNDROME),
            place(Field.MSN, IbField.MSN),
            place(Field.VALUE, IbField.ORIGINAL),
            place(Field.IMM, IbField.IMM));

    public IbContent(IbPacket packet, int firstPsn) {
        this(packet, firstPsn, null);
    }

    private static Map.Entry<Field<?>, List<IbField>> place(Field<?> field, IbField... places) {
        return Map.entry(field, List.of(places));
    }

    @Override
    public Op op() {
        return switch (packet.opcode().kind()) {
            case SEND -> CmMessage.in(packet).map(message -> message.kind().op).orElse(Op.SEND);
            case WRITE -> Op.WRITE;
            case READ_REQUEST -> Op.READ_REQUEST;
            case READ_RESPONSE -> Op.READ_RESPONSE;
            case COMPARE_SWAP, FETCH_ADD -> Op.ATOMIC_REQUEST;
            case ATOMIC_ACKNOWLEDGE -> Op.ATOMIC_RESPONSE;
            case ACKNOWLEDGE -> {
                Syndrome syndrome = new Syndrome(packet.has(IbField.SYNDROME) ? packet.getInt(IbField.SYNDROME) : 0);
                yield syndrome.isAck() ? Op.ACK : syndrome.isRnrNak() ? Op.RNR_NAK : Op.NAK;
            }
            case RESERVED -> packet.opcode() == IbOpcode.CNP ? Op.CNP : Op.UNKNOWN;
        };
    }

    @Override
    public <T> Optional<T> get(Field<T> field) {
        return value(field).map(field::cast);
    }

    /** Whether its sender sends it again if it is lost, as the connection manager does its datagrams. */
    public boolean isReliable() {
        return packet.opcode().service().isReliable() || CmMessage.in(packet).isPresent();
    }

    /** Whether {@link #with} can set it. */
    public boolean has(Field<?> field) {
        return placeOf(field).isPresent();
    }

    /** The packet with some fields changed. A payload replaces the start of the old one. Empty if it lacks a field. */
    public Optional<IbPacket> with(Fields fields) {
        IbPacket.Builder changed = packet.edit();
        for (Field<?> field : fields.names()) {
            Object value = fields.get(field).orElseThrow();
            Optional<IbField> place = placeOf(field);
            Optional<CmMessage> rejection = rejection().filter(unused -> field.equals(Field.REASON));
            if (place.isPresent()) {
                changed.set(
                        place.get(),
                        (value instanceof Boolean flag ? (flag ? 1 : 0) : (Long) value)
                                + (field.equals(Field.PSN) ? firstPsn : 0));
            } else if (rejection.isPresent()) {
                changed.payload(rejection
                        .get()
                        .with(CmMessage.Part.REJ_REASON, (Long) value)
                        .bytes());
            } else if (value instanceof Bytes payload
                    && packet.isWhole()
                    && payload.length() <= packet.payloadLength()) {
                changed.payload(payload);
            } else {
                return Optional.empty();
            }
        }
        return Optional.of(changed.build());
    }

    private Optional<?> value(Field<?> field) {
        Optional<IbField> place = placeOf(field);
        if (place.isPresent()) {
            long bits = packet.get(place.get());
            if (place.get().bits.isFlag()) {
                return Optional.of(bits != 0);
            }
            return Optional.of(field.equals(Field.PSN) ? (bits - firstPsn) & IbPacket.PSN_MASK : bits);
        }
        if (field.equals(Field.REASON)) {
            return rejection().map(message -> message.get(CmMessage.Part.REJ_REASON));
        }
        if (field.equals(Field.LAST)) {
            return Optional.of(packet.opcode().isLast());
        }
        if (field.equals(Field.FIRST)) {
            return Optional.of(packet.opcode().isFirst());
        }
        Optional<Bytes> payload = packet.isWhole() ? Optional.of(packet.payload()) : Optional.empty();
        return field.equals(Field.PAYLOAD)
                ? payload
                : payload.filter(unused -> field.equals(Field.SIZE)).map(bytes -> (long) bytes.length());
    }

    /** As on iWARP, the size of a Read Request is what it asks for. */
    private Optional<IbField> placeOf(Field<?> field) {
        boolean asked = field.equals(Field.SIZE) && packet.opcode().kind() == IbOpcode.Kind.READ_REQUEST;
        return PLACES.getOrDefault(asked ? Field.DMA_LENGTH : field, List.of()).stream()
                .filter(packet::has)
                .findFirst();
    }

    private Optional<CmMessage> rejection() {
        return CmMessage.in(packet).filter(message -> message.kind() == CmMessage.Kind.REJ);
    }
}
