package io.qpsim.streams.internal.codec.ib;

import io.qpsim.streams.internal.model.FrameBuffer;
import io.qpsim.wire.Bytes;
import java.nio.ByteBuffer;

/**
 * A view of a packet from its BTH through its pad. Any bytes make one; {@link #isWhole} guards every accessor but
 * {@link #opcode} and {@link #has}.
 */
public record IbPacket(Bytes bytes, IbOpcode opcode) {
    /** The default partition, as a full member. */
    public static final int DEFAULT_P_KEY = 0xFFFF;

    public static final int PSN_MASK = 0xFF_FFFF;

    public IbPacket(Bytes bytes) {
        this(bytes, IbOpcode.of(bytes.isEmpty() ? 0xFF : bytes.u8(0)));
    }

    /** Whether it has room for its opcode's headers and its pad. */
    public boolean isWhole() {
        return bytes.length() >= opcode().headerLength() && payloadLength() >= 0;
    }

    public boolean has(IbField field) {
        int at = opcode().offsetOf(field.header());
        return at >= 0 && at + field.header().size() <= bytes.length();
    }

    public long get(IbField field) {
        return field.bits.read(bytes, opcode().offsetOf(field.header()));
    }

    public int getInt(IbField field) {
        return (int) get(field);
    }

    public boolean isSet(IbField flag) {
        return get(flag) != 0;
    }

    public int payloadLength() {
        return bytes.length() - opcode().headerLength() - getInt(IbField.PAD_CNT);
    }

    public Bytes payload() {
        return bytes.slice(opcode().headerLength(), payloadLength());
    }

    /** A builder with these bytes. Its fields stay where this opcode has them, even if the opcode is set. */
    public Builder edit() {
        return new Builder(opcode(), FrameBuffer.around(bytes, null, 0, 0));
    }

    /** A packet in the default partition, with MigReq set as adapters do, and its pad. */
    public static Builder builder(IbOpcode opcode, int payloadLength) {
        int pad = -payloadLength & 3;
        return new Builder(opcode, FrameBuffer.of(opcode.headerLength() + payloadLength + pad))
                .set(IbField.OPCODE, opcode.number())
                .set(IbField.MIG_REQ, 1)
                .set(IbField.PAD_CNT, pad)
                .set(IbField.P_KEY, DEFAULT_P_KEY);
    }

    /** A congestion notification for the QP that sent marked packets. */
    public static IbPacket cnp(int qpn) {
        int reservedBytes = 16;
        return builder(IbOpcode.CNP, reservedBytes)
                .set(IbField.MIG_REQ, 0)
                .set(IbField.BECN, 1)
                .set(IbField.DEST_QP, qpn)
                .build();
    }

    /** How far a PSN is ahead of another, from -2^23 + 1 to 2^23. */
    public static int distance(long from, long to) {
        return (int) -((from - to) << 40 >> 40);
    }

    /** Builds one packet, once. */
    public static final class Builder {
        private final IbOpcode opcode;
        private final FrameBuffer buffer;

        private Builder(IbOpcode opcode, FrameBuffer buffer) {
            this.opcode = opcode;
            this.buffer = buffer;
        }

        public FrameBuffer buffer() {
            return buffer;
        }

        /** Does nothing if the opcode lacks the field's header. */
        public Builder set(IbField field, long value) {
            int at = opcode.offsetOf(field.header());
            if (at >= 0) {
                buffer.set(field.bits, at, value);
            }
            return this;
        }

        public Builder set(IbField flag, boolean value) {
            return set(flag, value ? 1 : 0);
        }

        public Builder payload(Bytes payload) {
            payload(payload.length()).put(payload.toArray());
            return this;
        }

        /** The place of the payload, for the caller to fill. */
        public ByteBuffer payload(int length) {
            ByteBuffer all = buffer.writer();
            return all.position(all.position() + opcode.headerLength()).limit(all.position() + length);
        }

        public IbPacket build() {
            return new IbPacket(buffer.bytes());
        }
    }
}
