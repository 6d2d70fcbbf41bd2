package io.qpsim.verbs;

/** What a {@link SendRequest} does. */
public sealed interface Operation {
    /** iWARP has no Send with both a payload and immediate data. */
    record Send() implements Operation {}

    record SendWithImm(long imm) implements Operation {}

    record SendWithInvalidate(MemoryKey rkey) implements Operation {}

    record Write(RemoteAddress remote) implements Operation {}

    /** On iWARP, a Write and then an Immediate Data message. */
    record WriteWithImm(RemoteAddress remote, long imm) implements Operation {}

    /** On iWARP the sink is one SGE, whose region needs REMOTE_WRITE. */
    record Read(RemoteAddress remote) implements Operation {}

    /** Each bit of the mask tops a field that no carry leaves (RFC 7306 5.1.1); 0 is a plain add. */
    record FetchAdd(RemoteAddress remote, long add, long mask) implements Operation {}

    /** With both masks all ones it is a plain compare-and-swap (RFC 7306 5.1.2). */
    record CmpSwap(RemoteAddress remote, long compare, long compareMask, long swap, long swapMask)
            implements Operation {}

    /** The opcode of its completion. */
    default WcOpcode opcode() {
        if (this instanceof Write || this instanceof WriteWithImm) {
            return WcOpcode.RDMA_WRITE;
        }
        if (this instanceof Read) {
            return WcOpcode.RDMA_READ;
        }
        if (this instanceof FetchAdd) {
            return WcOpcode.FETCH_ADD;
        }
        return this instanceof CmpSwap ? WcOpcode.COMP_SWAP : WcOpcode.SEND;
    }
}
