package io.qpsim.verbs;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/** {@code ibv_send_wr}. */
public record SendRequest(
        long wrId, Operation operation, List<Sge> sges, Set<Flag> flags, Optional<Destination> destination)
        implements WorkRequest {
    /** {@code ibv_send_flags}. */
    public enum Flag {
        /** Waits for the Reads and atomics before it; a local invalidation waits for every request before it. */
        FENCE,
        /** Completes on the CQ even if it succeeds. */
        SIGNALED,
        /** Wakes a peer whose CQ is armed for solicited entries. */
        SOLICITED,
        /** The payload is copied at the post. */
        INLINE
    }

    /** Copies the list and the set. */
    public SendRequest {
        sges = List.copyOf(sges);
        flags = Set.copyOf(flags);
    }

    /** A request on a QP that needs no destination. */
    public SendRequest(long wrId, Operation operation, List<Sge> sges, Set<Flag> flags) {
        this(wrId, operation, sges, flags, Optional.empty());
    }

    /** A signaled request. */
    public SendRequest(long wrId, Operation operation, Sge... sges) {
        this(wrId, operation, List.of(sges), Set.of(Flag.SIGNALED));
    }

    /** A copy for this UD QP or XRC SRQ. */
    public SendRequest to(Destination target) {
        return new SendRequest(wrId, operation, sges, flags, Optional.of(target));
    }

    /** Whether the flag is set. */
    public boolean has(Flag flag) {
        return flags.contains(flag);
    }

    @Override
    public String toString() {
        return operation + (operation.isLocal() ? "" : " of " + length() + " bytes") + ", wr_id "
                + Long.toUnsignedString(wrId);
    }
}
