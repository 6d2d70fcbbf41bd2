package io.qpsim.wire;

/** Names a connection in the same way at both of its ends and on the wire. */
public record ConnectionId(PortAddress low, PortAddress high) {
    /** The two ends may be given in either order. */
    public ConnectionId {
        if (rank(low) > rank(high)) {
            PortAddress other = low;
            low = high;
            high = other;
        }
    }

    private static long rank(PortAddress end) {
        return Integer.toUnsignedLong(end.address().bits()) << 16 | end.port();
    }

    @Override
    public String toString() {
        return low + " <-> " + high;
    }
}
