package io.qpsim.scenarios.internal.explain;

import java.util.Locale;

/** The sorts of thing that have an entry, in the order in which the meanings of a number are listed. */
enum Kind {
    COMPLETION_STATUSES("completion status", "IBV_WC_"),
    ASYNC_EVENTS("async event", "IBV_EVENT_"),
    CM_EVENTS("CM event", "RDMA_CM_EVENT_"),
    REJECT_REASONS("reject reason", "IB_CM_REJ_"),
    TERMINATE_CAUSES("Terminate cause", ""),
    NES_EVENTS("nes event", "NES_AEQE_AEID_"),
    CPL_STATUSES("CPL status", "CPL_ERR_"),
    CPL_MESSAGES("CPL message", "CPL_"),
    CM_MESSAGES("CM message", "IB_CM_"),
    SYNDROMES("ACK or NAK syndrome", "IB_NAK_"),
    IWARP_RULES("iWARP rule", ""),
    INFINIBAND_RULES("InfiniBand rule", ""),
    VERBS_RULES("verbs rule", ""),
    RACES("driver race", ""),
    INVARIANTS("invariant", ""),
    ERRNOS("errno", "");

    final String title;

    /** What the names start with in C. */
    final String prefix;

    Kind(String title, String prefix) {
        this.title = title;
        this.prefix = prefix;
    }

    String resource() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-') + ".yaml";
    }
}
