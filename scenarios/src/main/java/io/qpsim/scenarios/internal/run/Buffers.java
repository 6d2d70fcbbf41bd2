package io.qpsim.scenarios.internal.run;

import static java.util.Objects.requireNonNull;

import io.qpsim.verbs.Access;
import io.qpsim.verbs.MemoryKey;
import io.qpsim.verbs.MemoryRegion;
import io.qpsim.verbs.ProtectionDomain;
import io.qpsim.verbs.QueuePair;
import io.qpsim.verbs.RecvRequest;
import io.qpsim.verbs.SendRequest;
import io.qpsim.verbs.Sge;
import io.qpsim.verbs.WorkCompletion;
import io.qpsim.verbs.WorkRequest;
import io.qpsim.wire.Bytes;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A host's memory: its named regions, and the buffers that steps get when they name none. */
public final class Buffers {
    /** The largest size in a scenario. */
    public static final long MAX_SIZE = 1L << 40;

    private static final Set<Access> WRITABLE = Set.of(Access.LOCAL_WRITE);
    /** On iWARP a Read Response is a tagged write. */
    private static final Set<Access> READ_SINK = Set.of(Access.LOCAL_WRITE, Access.REMOTE_WRITE);

    private record Lent(MemoryRegion region, ProtectionDomain pd, Set<Access> access) {}

    private final Map<MemoryKey, MemoryRegion> byKey = new HashMap<>();
    private final Map<Long, Lent> lent = new HashMap<>();
    private final Map<QueuePair, ArrayDeque<SendRequest>> inOrder = new HashMap<>();
    private final Map<ProtectionDomain, MemoryRegion> patterns = new HashMap<>();

    /** The last receive buffer to come back, kept for the next receive of its size. */
    private @Nullable Lent spare;

    public MemoryRegion add(MemoryRegion region) {
        byKey.put(region.remote().rkey(), region);
        return region;
    }

    public Sge sink(ProtectionDomain pd, long size, boolean ofRead) {
        return temporary(pd, size, ofRead ? READ_SINK : WRITABLE).sge(0, size);
    }

    /** Every request that sends the pattern shares one region, which is never written and so takes no memory. */
    public Sge source(ProtectionDomain pd, Contents contents) {
        MemoryRegion region = contents.isPattern()
                ? patterns.computeIfAbsent(pd, this::newPattern)
                : temporary(pd, contents.length(), Set.of());
        if (!contents.isPattern()) {
            region.fill(contents.unit(), contents.length());
        }
        return region.sge(0, contents.length());
    }

    /** The bytes under a list of SGEs that the adapter has accepted. */
    public Contents.Source reader(List<Sge> sges) {
        return (offset, length) -> {
            Bytes all = Bytes.EMPTY;
            long skip = offset;
            for (Sge sge : sges) {
                int run = (int) Math.max(0, Math.min(length - all.length(), sge.length() - skip));
                if (run > 0) {
                    MemoryRegion region = requireNonNull(byKey.get(sge.lkey()));
                    all = all.concat(region.read(sge.address() - region.remote().address() + skip, run));
                }
                skip = Math.max(0, skip - sge.length());
            }
            return all;
        };
    }

    /**
     * An unsignaled request is over when a later one of its QP has completed, so from the first on, the QP's order is
     * kept.
     */
    public void posted(QueuePair qp, SendRequest request) {
        if (!request.has(SendRequest.Flag.SIGNALED) || inOrder.containsKey(qp)) {
            inOrder.computeIfAbsent(qp, unused -> new ArrayDeque<>()).add(request);
        }
    }

    /** Whether the latest request of this QP, or with none named of any, is unsignaled. */
    public boolean endsUnsignaled(Optional<QueuePair> qp) {
        return inOrder.entrySet().stream()
                .filter(posted -> qp.map(posted.getKey()::equals).orElse(true))
                .anyMatch(posted -> !posted.getValue().getLast().has(SendRequest.Flag.SIGNALED));
    }

    /** Takes back the buffers of the requests that are over, so that memory stays flat however many follow. */
    public void release(WorkCompletion completion) {
        ArrayDeque<SendRequest> posted = inOrder.get(completion.qp());
        if (posted != null && completion.request() instanceof SendRequest request && posted.contains(request)) {
            for (SendRequest earlier = posted.remove(); !earlier.equals(request); earlier = posted.remove()) {
                release(earlier);
            }
            if (posted.isEmpty()) {
                inOrder.remove(completion.qp());
            }
        }
        release(completion.request());
    }

    private void release(WorkRequest request) {
        for (Sge sge : request.sges()) {
            Lent over = lent.remove(sge.address());
            if (over != null && request instanceof RecvRequest) {
                Lent older = spare;
                spare = over;
                over = older;
            }
            if (over != null) {
                byKey.remove(over.region.remote().rkey());
                over.region.deregister();
            }
        }
    }

    private MemoryRegion temporary(ProtectionDomain pd, long size, Set<Access> access) {
        Lent buffer = spare;
        if (buffer != null && buffer.pd.equals(pd) && buffer.region.size() == size && buffer.access.equals(access)) {
            spare = null;
        } else {
            buffer = new Lent(add(pd.register("", size, access)), pd, access);
        }
        lent.put(buffer.region.remote().address(), buffer);
        return buffer.region;
    }

    private MemoryRegion newPattern(ProtectionDomain pd) {
        MemoryRegion region = add(pd.register("", MAX_SIZE, Set.of()));
        region.fill(Contents.pattern(MAX_SIZE).unit(), MAX_SIZE);
        return region;
    }
}
