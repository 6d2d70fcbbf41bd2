package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.queue.Wqe;
import io.qpsim.verbs.Sge;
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
        for (Sge sge : wqe.inline() == null ? wqe.request().sges() : List.<Sge>of()) {
            if (sge.length() > 0 && sge.lkey() instanceof IssuedKey key && key.users != null) {
                key.users.byAddress.put(sge.address(), new Use(qp, wqe, sge));
                key.users.longest = Math.max(key.users.longest, sge.length());
            }
        }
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
