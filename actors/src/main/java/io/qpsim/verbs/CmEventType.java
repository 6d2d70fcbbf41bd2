package io.qpsim.verbs;

/** {@code rdma_cm_event_type}, in the order of its numbers. */
public enum CmEventType {
    /** The peer's address was resolved. */
    ADDR_RESOLVED,
    /** The peer's address could not be resolved. */
    ADDR_ERROR,
    /** A route to the peer was found. */
    ROUTE_RESOLVED,
    /** No route to the peer was found. */
    ROUTE_ERROR,
    /** A peer asks a listener to connect. */
    CONNECT_REQUEST,
    /** The peer accepted, and the id has no QP. */
    CONNECT_RESPONSE,
    /** Setting up the connection failed. */
    CONNECT_ERROR,
    /** The peer did not answer. */
    UNREACHABLE,
    /** The peer refused, or nothing listens. */
    REJECTED,
    /** The connection is ready. */
    ESTABLISHED,
    /** The connection has ended. */
    DISCONNECTED,
    /** The adapter is going away. */
    DEVICE_REMOVAL,
    /** A multicast group was joined. */
    MULTICAST_JOIN,
    /** A multicast group could not be joined, or was lost. */
    MULTICAST_ERROR,
    /** The network device's address changed. */
    ADDR_CHANGE,
    /** The QP may be used again. */
    TIMEWAIT_EXIT
}
