package io.qpsim.verbs;

/** One piece of a local buffer. Nothing but the sign of its length is checked until the adapter uses it. */
public record Sge(long address, long length, MemoryKey lkey) {
    /** Refuses a negative length. */
    public Sge {
        if (length < 0) {
            throw new IllegalArgumentException("an SGE's length is 0 or more, not " + length);
        }
    }
}
