package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.adapter.WorkOpcode;
import io.qpsim.actors.internal.adapter.Wqe;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.Operation;
import io.qpsim.verbs.SendRequest;
import io.qpsim.verbs.Sge;
import io.qpsim.verbs.WorkRequest;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;

/** The requests that the adapter still has on one region, so that a store or a deregistration can name one. */
final class RegionUsers {
    record Use(QpHandle qp, Wqe<?> wqe, Sge sge) {}

    /** Of several that start at one address, the latest. */
    private final TreeMap<Long, Use> byAddress = new TreeMap<>();

    private long longest;

    static void onPosted(QpHandle qp, Wqe<?> wqe) {
        if (wqe.request() instanceof SendRequest send && wqe.inline() == null) {
            clashOf(qp, send)
                    .ifPresent(use -> qp.host.record(
                            use.wqe.posted(),
                            use.qp.origin(),
                            new HostEvent.BufferInUse("post of the " + send, use.wqe.request())));
        }
        for (Sge sge : wqe.inline() == null ? wqe.request().sges() : List.<Sge>of()) {
            if (sge.length() > 0 && sge.lkey() instanceof IssuedKey key && key.users != null) {
                key.users.byAddress.put(sge.address(), new Use(qp, wqe, sge));
                key.users.longest = Math.max(key.users.longest, sge.length());
            }
        }
    }

    /** An earlier request whose region this one invalidates, or whose answer may land in what this one sends. */
    private static Optional<Use> clashOf(QpHandle qp, SendRequest send) {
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

    private static boolean isFencedOff(Use use, QpHandle qp, SendRequest later) {
        return later.has(SendRequest.Flag.FENCE) && use.qp.equals(qp) && fetches(use.wqe.request());
    }

    private static boolean fetches(WorkRequest request) {
        return request instanceof SendRequest send && WorkOpcode.of(send).buffer == WorkOpcode.Buffer.FILLED;
    }

    static void onRetired(Wqe<?> wqe) {
        for (Sge sge : wqe.request().sges()) {
            if (sge.lkey() instanceof IssuedKey key && key.users != null) {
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
            if (address - use.sge.address() < use.sge.length()) {
                return Optional.of(use);
            }
        }
        return Optional.empty();
    }
}
