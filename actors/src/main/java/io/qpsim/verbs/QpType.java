package io.qpsim.verbs;

/** {@code ibv_qp_type}. iWARP has only RC. */
public enum QpType {
    /** Reliable connection. */
    RC,
    /** Unreliable connection. */
    UC,
    /** Unreliable datagram. */
    UD,
    /** The initiator of an XRC connection. */
    XRC_SEND,
    /** The target of an XRC connection. */
    XRC_RECV
}
