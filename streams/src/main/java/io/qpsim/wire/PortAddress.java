package io.qpsim.wire;

/** A host's address and a port on it. */
public record PortAddress(Ipv4Address address, int port) {
    /** Refuses a port that does not fit 16 bits. */
    public PortAddress {
        if (port >>> 16 != 0) {
            throw new IllegalArgumentException("a port is 0 to 65535, not " + port);
        }
    }

    @Override
    public String toString() {
        return address + ":" + port;
    }
}
