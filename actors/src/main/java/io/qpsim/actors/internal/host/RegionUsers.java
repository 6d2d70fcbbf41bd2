package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.adapter.WorkOpcode;
import io.qpsim.actors.internal.adapter.Wqe;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.Operation;
import io.qpsim.verbs.RecvRequest;
import io.qpsim.verbs.RegionOptions;
import io.qpsim.verbs.SendRequest;
import io.qpsim.verbs.Sge;
import io.qpsim.verbs.WorkRequest;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The requests that the adapter still has on one region, so that a store or a deregistration can name one. */
final class RegionUsers {
    /** {@code queue} is the QP or the SRQ that it was posted on. */
    record Use(Handle queue, Wqe<?> wqe, Sge sge) {}

    /** Of several that start at one address, the latest. */
    private final TreeMap<Long, Use> byAddress = new TreeMap<>();

    private long longest;
    private boolean hasShownOverlap;
    private @Nullable WatchedMemory watched;
    private long start;

    /** The region is a view of this memory from now on. */
    void onRegistered(RegionOptions options, long address) {
        watched = options.memory().orElse(null) instanceof WatchedMemory memory ? memory : null;
        start = address;
    }

    static void onPosted(Handle queue, Wqe<?> wqe) {
        if (wqe.inline() != null) {
            return;
        }
        if (wqe.request() instanceof SendRequest send) {
            clashOf(queue, send)
                    .ifPresent(use -> queue.host.record(
                            use.wqe.posted(),
                            use.queue.origin(),
                            new HostEvent.BufferInUse("post of the " + send, use.wqe.request())));
        }
        for (Sge sge : wqe.request().sges()) {
            if (sge.length() > 0 && sge.lkey() instanceof IssuedKey key && key.users != null) {
                key.users.add(new Use(queue, wqe, sge));
            }
        }
    }

    private void add(Use use) {
        WorkRequest request = use.wqe.request();
        boolean isFilled = fills(request);
        if (isFilled && !hasShownOverlap) {
            overlapping(use.sge.address(), use.sge.length())
                    .filter(other -> fills(other.wqe.request())
                            && !(request instanceof SendRequest send && isFencedOff(other, use.queue, send)))
                    .ifPresent(other -> {
                        hasShownOverlap = true;
                        use.queue.host.record(
                                use.wqe.posted(),
                                use.queue.origin(),
                                new HostEvent.Noticed(
                                        HostEvent.Finding.Kind.OVERLAPPING_BUFFERS,
                                        "the buffer of the " + request + " overlaps that of the " + other.wqe.request()
                                                + ", which is still outstanding"));
                    });
        }
        byAddress.put(use.sge.address(), use);
        longest = Math.max(longest, use.sge.length());
        if (watched != null) {
            watched.watch(use.sge.address() - start, use.sge.length(), isFilled);
        }
    }

    /** An earlier request whose region this one invalidates, or whose answer may land in what this one sends. */
    private static Optional<Use> clashOf(Handle qp, SendRequest send) {
        if (send.operation() instanceof Operation.LocalInvalidate invalidate) {
            return invalidate.key() instanceof IssuedKey key && key.users != null
                    ? key.users.byAddress.values().stream()
                            .filter(use -> !isFencedOff(use, qp, send))
                            .findFirst()
                    : Optional.empty();
        }
        for (Sge sge : fetches(send) ? List.<Sge>of() : send.sges()) {
            if (sge.lkey() instanceof IssuedKey key && key.users != null) {
                Optional<Use> clash = key.users
                        .overlapping(sge.address(), sge.length())
                        .filter(use -> fetches(use.wqe.request()) && !isFencedOff(use, qp, send));
                if (clash.isPresent()) {
                    return clash;
                }
            }
        }
        return Optional.empty();
    }

    private static boolean isFencedOff(Use use, Handle qp, SendRequest later) {
        return later.has(SendRequest.Flag.FENCE) && use.queue.equals(qp) && fetches(use.wqe.request());
    }

    private static boolean fetches(WorkRequest request) {
        return request instanceof SendRequest send && WorkOpcode.of(send).buffer == WorkOpcode.Buffer.FILLED;
    }

    private static boolean fills(WorkRequest request) {
        return request instanceof RecvRequest || fetches(request);
    }

    static void onRetired(Handle queue, Wqe<?> wqe) {
        for (Sge sge : wqe.inline() == null ? wqe.request().sges() : List.<Sge>of()) {
            if (sge.length() > 0 && sge.lkey() instanceof IssuedKey key && key.users != null) {
                WatchedMemory watched = key.users.watched;
                if (watched != null && watched.release(sge.address() - key.users.start, sge.length())) {
                    queue.host.record(
                            wqe.posted(),
                            queue.origin(),
                            new HostEvent.BufferInUse(
                                    "the program has changed or freed the buffer at 0x"
                                            + Long.toHexString(sge.address()),
                                    wqe.request()));
                }
                key.users.byAddress.computeIfPresent(
                        sge.address(), (address, use) -> use.wqe.posted().equals(wqe.posted()) ? null : use);
            }
        }
    }

    Optional<Use> overlapping(long address, long length) {
        for (Use use :
                byAddress.headMap(address + length, false).descendingMap().values()) {
            if (length == 0 || address - use.sge.address() >= longest) {
                break;
            }
            if (address - use.sge.address() < use.sge.length() && !use.queue.isDestroyed()) {
                return Optional.of(use);
            }
        }
        return Optional.empty();
    }
}
