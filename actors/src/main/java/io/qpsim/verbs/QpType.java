package io.qpsim.verbs;

/** {@code ibv_qp_type}. iWARP has only RC. */
public enum QpType {
    RC,
    UC,
    UD,
    XRC_SEND,
    XRC_RECV
}
