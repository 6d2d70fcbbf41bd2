package io.qpsim.verbs;

/** {@code ibv_qp_attr_mask}. */
public enum QpAttribute {
    /** The state to move to. */
    STATE(-1),
    /** The state in which the caller takes the QP to be. */
    CUR_STATE(-1),
    /** 1 asks for SQ_DRAINED after a move to SQD. */
    EN_SQD_ASYNC_NOTIFY(1),
    /** What the peer may do. */
    ACCESS_FLAGS(-1),
    /** The index into the port's P_Key table. */
    PKEY_INDEX(0xFFFF),
    /** The adapter's port, from 1. */
    PORT(0xFF),
    /** The Q_Key of a UD QP. */
    QKEY(0xFFFF_FFFFL),
    /** The address vector: the peer's host. */
    AV(-1),
    /** In bytes. */
    PATH_MTU(4096),
    /** The ACK timeout is 4.096 us times two to this power; 0 means none. */
    TIMEOUT(31),
    /** How often a request is sent again after a timeout or a sequence error. */
    RETRY_CNT(7),
    /** How often a request is sent again after an RNR NAK; 7 never gives up. */
    RNR_RETRY(7),
    /** The first PSN to expect. */
    RQ_PSN(0xFF_FFFF),
    /** ORD. */
    MAX_QP_RD_ATOMIC(Integer.MAX_VALUE),
    /** The code of the wait that this QP's RNR NAKs ask for. */
    MIN_RNR_TIMER(31),
    /** The first PSN to send. */
    SQ_PSN(0xFF_FFFF),
    /** IRD. */
    MAX_DEST_RD_ATOMIC(Integer.MAX_VALUE),
    /** The peer's QP number. */
    DEST_QPN(0xFF_FFFF);

    /** -1 if its value is not a number. */
    final long max;

    QpAttribute(long max) {
        this.max = max;
    }
}
