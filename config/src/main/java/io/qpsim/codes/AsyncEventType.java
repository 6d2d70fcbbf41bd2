package io.qpsim.codes;

/** {@code ibv_event_type}, in the order of its numbers. */
public enum AsyncEventType {
    /** A CQ overran. */
    CQ_ERR,
    /** A QP failed in a way that no completion reports. */
    QP_FATAL,
    /** A QP failed on an invalid request from its peer. */
    QP_REQ_ERR,
    /** A QP failed on an access that its peer may not make. */
    QP_ACCESS_ERR,
    /** A QP in RTR got its first packet. */
    COMM_EST,
    /** A QP in SQD has no send in progress any more. */
    SQ_DRAINED,
    /** A connection moved to its alternate path. */
    PATH_MIG,
    /** A connection could not move to its alternate path. */
    PATH_MIG_ERR,
    /** The adapter failed. */
    DEVICE_FATAL,
    /** A port came up. */
    PORT_ACTIVE,
    /** A port went down. */
    PORT_ERR,
    /** A port's LID changed. */
    LID_CHANGE,
    /** A port's P_Key table changed. */
    PKEY_CHANGE,
    /** A port's subnet manager changed. */
    SM_CHANGE,
    /** An SRQ failed. */
    SRQ_ERR,
    /** An SRQ has fewer receives than its armed limit. */
    SRQ_LIMIT_REACHED,
    /** A failed QP will take no more receives from its SRQ. */
    QP_LAST_WQE_REACHED;

    /** Whether it tells of a failure. The last receive of a QP is reached only in ERR. */
    public boolean isError() {
        return name().endsWith("_ERR") || name().endsWith("_FATAL") || this == QP_LAST_WQE_REACHED;
    }
}
