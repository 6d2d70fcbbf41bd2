package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.adapter.Retirement;
import io.qpsim.codes.WcStatus;
import io.qpsim.verbs.Access;
import io.qpsim.verbs.MemoryRegion;
import io.qpsim.verbs.VerbsException;
import io.qpsim.verbs.WcOpcode;
import io.qpsim.verbs.Work;
import io.qpsim.verbs.WorkRequest;
import io.qpsim.wire.Bytes;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** The buffers that the {@link Work} of one QP or SRQ has brought. Each lasts as long as its request. */
final class OwnBuffers {
    private final IdentityHashMap<WorkRequest, MemoryRegion> lent = new IdentityHashMap<>(1);
    private long lastWrId;

    /** Returns the request's id. */
    long post(PdHandle pd, OwnWork work, Consumer<WorkRequest> queue) {
        // On iWARP a Read Response is a tagged write. The key of any other buffer never leaves the host.
        MemoryRegion buffer = pd.register("", work.size(), Set.of(Access.LOCAL_WRITE, Access.REMOTE_WRITE));
        buffer.write(0, work.payload());
        try {
            WorkRequest request = work.toRequest(lastWrId + 1, buffer.sge(0, work.size()));
            queue.accept(request);
            lent.put(request, buffer);
        } catch (VerbsException refused) {
            buffer.deregister();
            throw refused;
        }

        return ++lastWrId;
    }

    /** What the request has brought in, if its buffer was one of these. */
    Bytes release(Retirement work) {
        MemoryRegion buffer = lent.isEmpty() ? null : lent.remove(work.wqe().request());
        if (buffer == null) {
            return Bytes.EMPTY;
        }
        buffer.deregister();
        boolean filled = work.status() == WcStatus.SUCCESS
                && !List.of(WcOpcode.SEND, WcOpcode.RDMA_WRITE, WcOpcode.RECV_RDMA_WITH_IMM)
                        .contains(work.opcode());
        int skip = work.datagram().isPresent() ? Retirement.Datagram.GRH_ROOM : 0;
        return filled ? buffer.read(skip, Math.toIntExact(work.byteLen() - skip)) : Bytes.EMPTY;
    }

    /** An SRQ's receives are not flushed when it goes. */
    void releaseAll() {
        lent.values().forEach(MemoryRegion::deregister);
        lent.clear();
    }
}
