package io.qpsim.verbs;

/** What a peer needs in order to reach some memory. */
public record RemoteAddress(long address, MemoryKey rkey) {
    /** This many bytes further on, under the same key. The range is not checked. */
    public RemoteAddress at(long offset) {
        return new RemoteAddress(address + offset, rkey);
    }

    @Override
    public String toString() {
        return "0x" + Long.toHexString(address) + " rkey " + rkey;
    }
}
