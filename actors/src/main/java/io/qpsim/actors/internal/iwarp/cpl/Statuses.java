package io.qpsim.actors.internal.iwarp.cpl;

import io.qpsim.codes.CplStatus;
import io.qpsim.codes.Errno;
import java.util.Map;
import java.util.Set;

/** What the driver makes of a CPL status. */
public final class Statuses {
    private static final Map<CplStatus, Errno> ERRNOS = Map.of(
            CplStatus.NONE, Errno.SUCCESS,
            CplStatus.TCAM_FULL, Errno.ENOMEM,
            CplStatus.CONN_RESET, Errno.ECONNRESET,
            CplStatus.CONN_EXIST, Errno.EADDRINUSE,
            CplStatus.ARP_MISS, Errno.EHOSTUNREACH,
            CplStatus.CONN_TIMEDOUT, Errno.ETIMEDOUT);
    private static final Set<CplStatus> WITHOUT_TID =
            Set.of(CplStatus.TCAM_FULL, CplStatus.CONN_EXIST, CplStatus.ARP_MISS);

    private Statuses() {}

    /** The driver's {@code status2errno}. */
    public static Errno errnoOf(CplStatus status) {
        return ERRNOS.getOrDefault(status, Errno.EIO);
    }

    /** Whether an active open that failed so holds a hwtid: the driver's {@code act_open_has_tid}. */
    public static boolean hasTid(CplStatus status) {
        return !WITHOUT_TID.contains(status);
    }

    /** Whether an ABORT_REQ_RSS with this status is only a hint to check the next hop. */
    public static boolean isNegativeAdvice(CplStatus status) {
        return status.equals(CplStatus.RTX_NEG_ADVICE) || status.equals(CplStatus.PERSIST_NEG_ADVICE);
    }
}
