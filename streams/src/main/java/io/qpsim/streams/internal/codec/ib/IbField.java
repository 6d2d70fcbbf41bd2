package io.qpsim.streams.internal.codec.ib;

import io.qpsim.streams.internal.model.BitField;

/** The fields of the transport headers. */
public enum IbField {
    OPCODE(Header.BTH, 0, 1, 0xFF),
    SE(Header.BTH, 1, 1, 0x80),
    MIG_REQ(Header.BTH, 1, 1, 0x40),
    PAD_CNT(Header.BTH, 1, 1, 0x30),
    TVER(Header.BTH, 1, 1, 0x0F),
    P_KEY(Header.BTH, 2, 2),
    FECN(Header.BTH, 4, 1, 0x80),
    BECN(Header.BTH, 4, 1, 0x40),
    DEST_QP(Header.BTH, 5, 3),
    ACK_REQ(Header.BTH, 8, 1, 0x80),
    PSN(Header.BTH, 9, 3),
    Q_KEY(Header.DETH, 0, 4),
    SRC_QP(Header.DETH, 5, 3),
    XRC_RESERVED(Header.XRCETH, 0, 1),
    XRC_SRQ(Header.XRCETH, 1, 3),
    VA(Header.RETH, 0, 8),
    R_KEY(Header.RETH, 8, 4),
    DMA_LENGTH(Header.RETH, 12, 4),
    ATOMIC_VA(Header.ATOMIC_ETH, 0, 8),
    ATOMIC_R_KEY(Header.ATOMIC_ETH, 8, 4),
    SWAP_OR_ADD(Header.ATOMIC_ETH, 12, 8),
    COMPARE(Header.ATOMIC_ETH, 20, 8),
    SYNDROME(Header.AETH, 0, 1),
    MSN(Header.AETH, 1, 3),
    ORIGINAL(Header.ATOMIC_ACK_ETH, 0, 8),
    IMM(Header.IMMDT, 0, 4),
    INVALIDATE_R_KEY(Header.IETH, 0, 4);

    private final Header header;

    @SuppressWarnings("ImmutableEnumChecker") // It is a record of numbers.
    final BitField bits;

    IbField(Header header, int offset, int size) {
        this.header = header;
        bits = new BitField(offset, size);
    }

    IbField(Header header, int offset, int size, long mask) {
        this.header = header;
        bits = new BitField(offset, size, mask);
    }

    /** From the start of its header. */
    public BitField bits() {
        return bits;
    }

    public Header header() {
        return header;
    }
}
