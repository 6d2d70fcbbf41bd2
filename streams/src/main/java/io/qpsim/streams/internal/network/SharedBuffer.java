package io.qpsim.streams.internal.network;

/** The memory that the ports of one switch share. */
final class SharedBuffer {
    private final long totalBytes;
    private long setAside;
    private int ports;
    long used;

    SharedBuffer(long totalBytes) {
        this.totalBytes = totalBytes;
    }

    /** A port joins, and keeps this much to itself. */
    void addPort(long ownBytes) {
        ports++;
        setAside += ownBytes;
    }

    /** Where the ports' own parts would take over half, the rest of them is taken to be extra memory. */
    long size() {
        return Math.max(totalBytes - setAside, totalBytes / 2);
    }

    long free() {
        return size() - used;
    }

    long perPort() {
        return totalBytes / ports;
    }
}
