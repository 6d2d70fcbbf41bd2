package io.qpsim.verbs;

import java.util.List;

/** {@code ibv_recv_wr}. */
public record RecvRequest(long wrId, List<Sge> sges) implements WorkRequest {
    /** Copies the list. */
    public RecvRequest {
        sges = List.copyOf(sges);
    }

    @Override
    public String toString() {
        return "recv of " + length() + " bytes, wr_id " + Long.toUnsignedString(wrId);
    }
}
