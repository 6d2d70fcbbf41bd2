package io.qpsim.streams.internal.codec.ib;

import io.qpsim.streams.internal.model.BitField;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Op;
import java.nio.ByteBuffer;
import java.util.Optional;

/** A datagram of the connection manager: 256 bytes from QP 1 to QP 1. */
public record CmMessage(Kind kind, Bytes bytes) {
    public static final int QP = 1;
    public static final int Q_KEY = 0x80010000;

    private static final int SIZE = 256;
    private static final int MAD_HEADER = 24;
    /** Base version 1, the CM's class, class version 2, method Send. */
    private static final int CLASS_AND_METHOD = 0x01070203;

    private static final int FIRST_ATTRIBUTE = 0x10;

    /** In the order of their attribute ids. */
    public enum Kind {
        REQ(140, Op.CM_REQ),
        MRA(10, Op.CM_MRA),
        REJ(84, Op.CM_REJ),
        REP(36, Op.CM_REP),
        RTU(8, Op.CM_RTU),
        DREQ(12, Op.CM_DREQ),
        DREP(8, Op.CM_DREP),
        SIDR_REQ(16, Op.CM_SIDR_REQ),
        SIDR_REP(96, Op.CM_SIDR_REP);

        private final int privateOffset;
        final Op op;

        Kind(int privateOffset, Op op) {
            this.privateOffset = MAD_HEADER + privateOffset;
            this.op = op;
        }

        /** Those of the datagram service have one id, the requester's, where the others have their sender's. */
        public boolean isSidr() {
            return this == SIDR_REQ || this == SIDR_REP;
        }

        public int roomForPrivateData() {
            return SIZE - privateOffset;
        }
    }

    /** Offsets count from the end of the MAD header. */
    public enum Part {
        TRANSACTION_ID(-16, 8),
        LOCAL_ID(0, 4),
        REMOTE_ID(4, 4),
        REQ_SERVICE_ID(8, 8),
        REQ_GUID(16, 8),
        REQ_QPN(32, 3),
        REQ_RESPONDER_RESOURCES(35, 1),
        REQ_INITIATOR_DEPTH(39, 1),
        REQ_REMOTE_CM_TIMEOUT(43, 1, 0xF8),
        REQ_TRANSPORT(43, 1, 0x06),
        REQ_FLOW_CONTROL(43, 1, 0x01),
        REQ_STARTING_PSN(44, 3),
        REQ_LOCAL_CM_TIMEOUT(47, 1, 0xF8),
        REQ_RETRY_COUNT(47, 1, 0x07),
        REQ_P_KEY(48, 2),
        REQ_MTU(50, 1, 0xF0),
        REQ_RNR_RETRY(50, 1, 0x07),
        REQ_MAX_CM_RETRIES(51, 1, 0xF0),
        REQ_SRQ(51, 1, 0x08),
        REQ_EXTENDED_TRANSPORT(51, 1, 0x07),
        REQ_LOCAL_LID(52, 2),
        REQ_REMOTE_LID(54, 2),
        REQ_LOCAL_GID_PREFIX(56, 8),
        REQ_LOCAL_GUID(64, 8),
        REQ_REMOTE_GID_PREFIX(72, 8),
        REQ_REMOTE_GUID(80, 8),
        REQ_TRAFFIC_CLASS(92, 1),
        REQ_HOP_LIMIT(93, 1),
        REQ_SUBNET_LOCAL(94, 1, 0x08),
        REQ_ACK_TIMEOUT(95, 1, 0xF8),
        MRA_MESSAGE(8, 1, 0xC0),
        MRA_SERVICE_TIMEOUT(9, 1, 0xF8),
        REJ_MESSAGE(8, 1, 0xC0),
        REJ_INFO_LENGTH(9, 1, 0xFE),
        REJ_REASON(10, 2),
        REJ_INFO(12, 8),
        REP_QPN(12, 3),
        REP_EECN(16, 3),
        REP_STARTING_PSN(20, 3),
        REP_RESPONDER_RESOURCES(24, 1),
        REP_INITIATOR_DEPTH(25, 1),
        REP_FLOW_CONTROL(26, 1, 0x01),
        REP_RNR_RETRY(27, 1, 0xE0),
        REP_SRQ(27, 1, 0x10),
        REP_GUID(28, 8),
        DREQ_QPN(8, 3),
        SIDR_REQ_P_KEY(4, 2),
        SIDR_REQ_SERVICE_ID(8, 8),
        SIDR_REP_STATUS(4, 1),
        SIDR_REP_QPN(8, 3),
        SIDR_REP_SERVICE_ID(12, 8),
        SIDR_REP_Q_KEY(20, 4);

        @SuppressWarnings("ImmutableEnumChecker") // It is a record of numbers.
        private final BitField bits;

        Part(int offset, int size) {
            bits = new BitField(offset, size);
        }

        Part(int offset, int size, long mask) {
            bits = new BitField(offset, size, mask);
        }

        /** From the end of the MAD header. */
        public BitField bits() {
            return bits;
        }
    }

    /** All its parts are 0. */
    @SuppressWarnings("EnumOrdinal")
    public static CmMessage of(Kind kind, Bytes privateData) {
        ByteBuffer bytes = ByteBuffer.allocate(SIZE).putInt(CLASS_AND_METHOD).putShort(16, (short)
                (FIRST_ATTRIBUTE + kind.ordinal()));
        return new CmMessage(
                kind,
                Bytes.wrap(bytes.put(kind.privateOffset, privateData.toArray()).array()));
    }

    /** Empty if the packet is anything else. */
    @SuppressWarnings("EnumOrdinal")
    public static Optional<CmMessage> in(IbPacket packet) {
        if (!packet.has(IbField.Q_KEY)
                || !packet.isWhole()
                || packet.get(IbField.DEST_QP) != QP
                || packet.payloadLength() != SIZE) {
            return Optional.empty();
        }
        Bytes mad = packet.payload();
        int kind = mad.u16(16) - FIRST_ATTRIBUTE;
        return mad.i32(0) == CLASS_AND_METHOD && kind >= 0 && kind < Kind.values().length
                ? Optional.of(new CmMessage(Kind.values()[kind], mad))
                : Optional.empty();
    }

    public long get(Part part) {
        return part.bits.read(bytes, MAD_HEADER);
    }

    public int getInt(Part part) {
        return (int) get(part);
    }

    public CmMessage with(Part part, long value) {
        byte[] changed = bytes.toArray();
        part.bits.write(changed, MAD_HEADER, value);
        return new CmMessage(kind, Bytes.wrap(changed));
    }

    /** Of a REQ or a SIDR_REQ. */
    public long serviceId() {
        return get(kind == Kind.REQ ? Part.REQ_SERVICE_ID : Part.SIDR_REQ_SERVICE_ID);
    }

    /** To the end of the message, so padded with zeros. */
    public Bytes privateData() {
        return bytes.from(kind.privateOffset);
    }

    public IbPacket toPacket(int psn) {
        return IbPacket.builder(IbOpcode.of(Service.UD, IbOpcode.Kind.SEND), SIZE)
                .set(IbField.DEST_QP, QP)
                .set(IbField.PSN, psn)
                .set(IbField.Q_KEY, Q_KEY)
                .set(IbField.SRC_QP, QP)
                .payload(bytes)
                .build();
    }
}
