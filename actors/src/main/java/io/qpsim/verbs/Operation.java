package io.qpsim.verbs;

import io.qpsim.actors.internal.adapter.WorkOpcode;
import java.util.List;
import java.util.Locale;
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
    record Send() implements Operation {
        @Override
        public String toString() {
            return "Send";
        }
    }

    /** A Send with immediate data. */
    record SendWithImm(long imm) implements Operation {
        @Override
        public String toString() {
            return "SendWithImm (imm " + hex(imm) + ")";
        }
    }

    /** A Send that revokes one of the peer's keys. */
    record SendWithInvalidate(MemoryKey rkey) implements Operation {
        @Override
        public String toString() {
            return "SendWithInvalidate (rkey " + rkey + ")";
        }
    }

    /** An RDMA Write. */
    record Write(RemoteAddress remote) implements OnMemory {
        @Override
        public String toString() {
            return "Write (" + remote + ")";
        }
    }

    /** On iWARP, a Write and then an Immediate Data message. */
    record WriteWithImm(RemoteAddress remote, long imm) implements OnMemory {
        @Override
        public String toString() {
            return "WriteWithImm (" + remote + ", imm " + hex(imm) + ")";
        }
    }

    /** On iWARP the sink is one SGE, whose region needs REMOTE_WRITE. */
    record Read(RemoteAddress remote) implements OnMemory {
        @Override
        public String toString() {
            return "Read (" + remote + ")";
        }
    }

    /** Each bit of the mask tops a field that no carry leaves (RFC 7306 5.1.1); 0 is a plain add. */
    record FetchAdd(RemoteAddress remote, long add, long mask) implements OnMemory {
        @Override
        public String toString() {
            return "FetchAdd (" + remote + ", add " + hex(add) + (mask == 0 ? "" : ", mask " + hex(mask)) + ")";
        }
    }

    /** With both masks all ones it is a plain compare-and-swap (RFC 7306 5.1.2). */
    record CmpSwap(RemoteAddress remote, long compare, long compareMask, long swap, long swapMask) implements OnMemory {
        @Override
        public String toString() {
            return "CmpSwap (" + remote + ", compare " + masked(compare, compareMask) + ", swap "
                    + masked(swap, swapMask) + ")";
        }
    }

    /**
     * Binds a window, as type 2 if {@code toThisQp}. It takes effect in its turn, but the window has the new key from
     * the post.
     */
    record BindWindow(MemoryWindow window, Sge range, Set<Access> access, boolean toThisQp) implements Operation {
        @Override
        public String toString() {
            // A set's own order may change from one process to the next, and the window's key changes with each bind.
            List<String> rights = access.stream()
                    .sorted()
                    .map(right -> right.name().toLowerCase(Locale.ROOT))
                    .toList();
            return "BindWindow (type " + (toThisQp ? 2 : 1) + ", " + range.length() + " bytes at "
                    + hex(range.address()) + " lkey " + range.lkey() + ", access " + rights + ")";
        }
    }

    /** Revokes a key of this host's, in its turn. If it is fenced, that is when all before it have completed. */
    record LocalInvalidate(MemoryKey key) implements Operation {
        @Override
        public String toString() {
            return "LocalInvalidate (key " + key + ")";
        }
    }

    /** Whether it sends nothing. */
    default boolean isLocal() {
        return WorkOpcode.of(this).buffer == WorkOpcode.Buffer.NONE;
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
        return WorkOpcode.of(this).completion;
    }

    private static String masked(long value, long mask) {
        return hex(value) + (mask == -1 ? "" : " mask " + hex(mask));
    }

    private static String hex(long value) {
        return "0x" + Long.toHexString(value);
    }
}
