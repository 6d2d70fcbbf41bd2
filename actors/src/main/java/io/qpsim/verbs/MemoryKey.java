package io.qpsim.verbs;

/** An lkey or rkey. On iWARP both are the STag: a 24-bit index and a key byte. */
public record MemoryKey(int bits) {
    @Override
    public String toString() {
        return "0x" + Integer.toHexString(bits);
    }
}
