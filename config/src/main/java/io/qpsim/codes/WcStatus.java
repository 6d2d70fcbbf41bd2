package io.qpsim.codes;

/** {@code ibv_wc_status}, in the order of its numbers. */
public enum WcStatus {
    /** The request was carried out. */
    SUCCESS,
    /** A message is too long, or does not fit its receive. */
    LOC_LEN_ERR,
    /** The local QP cannot carry out the request. */
    LOC_QP_OP_ERR,
    /** An error of a local end-to-end context (RD). */
    LOC_EEC_OP_ERR,
    /** A local buffer is not in a region that allows the access. */
    LOC_PROT_ERR,
    /** The QP failed or closed before the request was done. */
    WR_FLUSH_ERR,
    /** A window could not be bound. */
    MW_BIND_ERR,
    /** The response does not fit the request. */
    BAD_RESP_ERR,
    /** The peer's request broke the protection of local memory. */
    LOC_ACCESS_ERR,
    /** The peer found the request invalid. */
    REM_INV_REQ_ERR,
    /** The peer refused the key, the range or the access. */
    REM_ACCESS_ERR,
    /** The peer could not carry out the request. */
    REM_OP_ERR,
    /** The transport's retries ran out. */
    RETRY_EXC_ERR,
    /** The peer had no receive, and the RNR retries ran out. */
    RNR_RETRY_EXC_ERR,
    /** A violation of a reliable datagram domain (RD). */
    LOC_RDD_VIOL_ERR,
    /** The peer found an RD request invalid. */
    REM_INV_RD_REQ_ERR,
    /** The peer aborted the operation. */
    REM_ABORT_ERR,
    /** An invalid end-to-end context number (RD). */
    INV_EECN_ERR,
    /** An end-to-end context is in the wrong state (RD). */
    INV_EEC_STATE_ERR,
    /** A fatal error of the adapter. */
    FATAL_ERR,
    /** No response came in time. */
    RESP_TIMEOUT_ERR,
    /** Any other error. */
    GENERAL_ERR
}
