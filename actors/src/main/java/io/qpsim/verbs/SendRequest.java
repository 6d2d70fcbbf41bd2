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
        FENCE,
        SIGNALED,
        SOLICITED,
        INLINE
    }

    public SendRequest {
        sges = List.copyOf(sges);
        flags = Set.copyOf(flags);
    }

    public SendRequest(long wrId, Operation operation, List<Sge> sges, Set<Flag> flags) {
        this(wrId, operation, sges, flags, Optional.empty());
    }

    /** A signaled request. */
    public SendRequest(long wrId, Operation operation, Sge... sges) {
        this(wrId, operation, List.of(sges), Set.of(Flag.SIGNALED));
    }

    public SendRequest to(Destination target) {
        return new SendRequest(wrId, operation, sges, flags, Optional.of(target));
    }

    public boolean has(Flag flag) {
        return flags.contains(flag);
    }

    @Override
    public String toString() {
        return operation + " of " + length() + " bytes, wr_id " + Long.toUnsignedString(wrId);
    }
}
