package io.qpsim.wire;

import java.util.List;
import java.util.Optional;

/** A packet as patterns see it. Do not implement this. */
public interface Packet {
    /** The sending host, or {@code link} for a packet that a fault made up. */
    String from();

    /** The host that it is for. */
    String to();

    /** The connection that it belongs to. */
    ConnectionId connection();

    /** What kind of packet it is. */
    Op op();

    /** Empty if this kind of packet has no such field. */
    <T> Optional<T> get(Field<T> field);

    /** Whether its ends mend its loss. Those of UC and UD do not, nor does a raw host that has no TCP. */
    default boolean isReliable() {
        return true;
    }

    /** Whether it tells its receiver that the connection is refused or has failed. An RNR or sequence NAK does not. */
    default boolean isError() {
        long sequenceError = 0x60;
        return op() == Op.NAK
                ? !get(Field.SYNDROME).equals(Optional.of(sequenceError))
                : op() == Op.TERMINATE
                        || op() == Op.RST
                        || op() == Op.CM_REJ
                        || (op() == Op.MPA_REPLY && get(Field.REJECT).orElse(false));
    }

    /** The op and the fields that tell most about it. */
    default String describe() {
        StringBuilder text = new StringBuilder(op() + " to " + to());
        for (Field<?> field : Field.all()) {
            get(field)
                    .filter(value -> isTelling(field, value))
                    .ifPresent(
                            value -> text.append(' ').append(field).append('=').append(field.format(value)));
        }
        return text.toString();
    }

    private boolean isTelling(Field<?> field, Object value) {
        if (field.equals(Field.DDP_VERSION) || field.equals(Field.RDMAP_VERSION)) {
            return !value.equals(1L);
        }
        if (field.equals(Field.TVER)
                || field.equals(Field.SOLICITED)
                || field.equals(Field.ACK_REQ)
                || field.equals(Field.ECN)
                || field.equals(Field.PKEY)) {
            return !List.<Object>of(0L, false, 0xFFFFL).contains(value);
        }
        return !List.of(Field.PAYLOAD, Field.TAGGED, Field.FIRST, Field.PAD).contains(field)
                && !(op() == Op.SEND && field.equals(Field.STAG) && value.equals(0L));
    }
}
