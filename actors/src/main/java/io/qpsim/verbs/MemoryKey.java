package io.qpsim.verbs;

import org.jspecify.annotations.Nullable;

/** An lkey or rkey. On iWARP both are the STag: a 24-bit index and a key byte. Keys with the same bits are equal. */
public class MemoryKey {
    private final int bits;

    /** Any key, whether or not a host has issued it. */
    public MemoryKey(int bits) {
        this.bits = bits;
    }

    /** As on the wire. */
    public final int bits() {
        return bits;
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof MemoryKey key && key.bits == bits;
    }

    @Override
    public final int hashCode() {
        return bits;
    }

    @Override
    public final String toString() {
        return "0x" + Integer.toHexString(bits);
    }
}
