package io.qpsim.streams.internal.codec.ib;

/** The transport headers, in the order in which a packet has them. */
public enum Header {
    BTH(12),
    DETH(8),
    XRCETH(4),
    RETH(16),
    ATOMIC_ETH(28),
    AETH(4),
    ATOMIC_ACK_ETH(8),
    IMMDT(4),
    IETH(4);

    private final int size;

    Header(int size) {
        this.size = size;
    }

    public int size() {
        return size;
    }

    /** As the standard spells it. */
    @Override
    public String toString() {
        return switch (this) {
            case ATOMIC_ETH -> "AtomicETH";
            case ATOMIC_ACK_ETH -> "AtomicAckETH";
            case IMMDT -> "ImmDt";
            case BTH, DETH, XRCETH, RETH, AETH, IETH -> name();
        };
    }
}
