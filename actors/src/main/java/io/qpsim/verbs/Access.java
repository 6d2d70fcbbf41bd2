package io.qpsim.verbs;

/** {@code ibv_access_flags}. Local reading is always allowed. */
public enum Access {
    /** Receives, Reads and atomics may fill it. */
    LOCAL_WRITE,
    /** A peer may write it. */
    REMOTE_WRITE,
    /** A peer may read it. */
    REMOTE_READ,
    /** A peer may use atomics on it. */
    REMOTE_ATOMIC,
    /** Windows may be bound to it. */
    MW_BIND
}
