package io.qpsim.verbs;

/** {@code ibv_wc_opcode}. */
public enum WcOpcode {
    /** A Send of any kind. */
    SEND,
    /** A Write, with or without immediate data. */
    RDMA_WRITE,
    /** A Read. */
    RDMA_READ,
    /** A compare-and-swap. */
    COMP_SWAP,
    /** A fetch-and-add. */
    FETCH_ADD,
    /** The bind of a window. */
    BIND_MW,
    /** The invalidation of a local key. */
    LOCAL_INV,
    /** A receive that a Send filled. */
    RECV,
    /** A receive that a Write with immediate data used up. */
    RECV_RDMA_WITH_IMM
}
