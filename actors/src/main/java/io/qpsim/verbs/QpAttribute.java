package io.qpsim.verbs;

/** {@code ibv_qp_attr_mask}. */
public enum QpAttribute {
    STATE(-1),
    CUR_STATE(-1),
    EN_SQD_ASYNC_NOTIFY(1),
    ACCESS_FLAGS(-1),
    PKEY_INDEX(0xFFFF),
    PORT(0xFF),
    QKEY(0xFFFF_FFFFL),
    AV(-1),
    /** In bytes. */
    PATH_MTU(4096),
    TIMEOUT(31),
    RETRY_CNT(7),
    RNR_RETRY(7),
    RQ_PSN(0xFF_FFFF),
    /** ORD. */
    MAX_QP_RD_ATOMIC(Integer.MAX_VALUE),
    MIN_RNR_TIMER(31),
    SQ_PSN(0xFF_FFFF),
    /** IRD. */
    MAX_DEST_RD_ATOMIC(Integer.MAX_VALUE),
    DEST_QPN(0xFF_FFFF);

    /** -1 if its value is not a number. */
    final long max;

    QpAttribute(long max) {
        this.max = max;
    }
}
