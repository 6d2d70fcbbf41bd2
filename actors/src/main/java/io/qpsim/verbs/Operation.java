package io.qpsim.verbs;

import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** What a {@link SendRequest} does. */
public sealed interface Operation {
    /** An operation on the peer's memory. */
    sealed interface OnMemory extends Operation {
        /** The address and key at the peer. */
        RemoteAddress remote();
    }

    /** iWARP has no Send with both a payload and immediate data. */
    record Send() implements Operation {}

    /** A Send with immediate data. */
    record SendWithImm(long imm) implements Operation {}

    /** A Send that revokes one of the peer's keys. */
    record SendWithInvalidate(MemoryKey rkey) implements Operation {}

    /** An RDMA Write. */
    record Write(RemoteAddress remote) implements OnMemory {}

    /** On iWARP, a Write and then an Immediate Data message. */
    record WriteWithImm(RemoteAddress remote, long imm) implements OnMemory {}

    /** On iWARP the sink is one SGE, whose region needs REMOTE_WRITE. */
    record Read(RemoteAddress remote) implements OnMemory {}

    /** Each bit of the mask tops a field that no carry leaves (RFC 7306 5.1.1); 0 is a plain add. */
    record FetchAdd(RemoteAddress remote, long add, long mask) implements OnMemory {}

    /** With both masks all ones it is a plain compare-and-swap (RFC 7306 5.1.2). */
    record CmpSwap(RemoteAddress remote, long compare, long compareMask, long swap, long swapMask)
            implements OnMemory {}

    /** Binds a window, as type 2 if {@code toThisQp}. It takes effect at the post, and completes in its turn. */
    record BindWindow(MemoryWindow window, Sge range, Set<Access> access, boolean toThisQp) implements Operation {}

    /** Revokes a key of this host's. It takes effect at the post, and completes in its turn. */
    record LocalInvalidate(MemoryKey key) implements Operation {}

    /** Whether it sends nothing. */
    default boolean isLocal() {
        return this instanceof BindWindow || this instanceof LocalInvalidate;
    }

    /** The peer's memory that it reads or writes. */
    default Optional<RemoteAddress> target() {
        return this instanceof OnMemory access ? Optional.of(access.remote()) : Optional.empty();
    }

    /** The immediate data that it carries. */
    default OptionalLong immediate() {
        return this instanceof SendWithImm send
                ? OptionalLong.of(send.imm)
                : this instanceof WriteWithImm write ? OptionalLong.of(write.imm) : OptionalLong.empty();
    }

    /** The opcode of its completion. */
    default WcOpcode opcode() {
        if (isLocal()) {
            return this instanceof BindWindow ? WcOpcode.BIND_MW : WcOpcode.LOCAL_INV;
        }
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
