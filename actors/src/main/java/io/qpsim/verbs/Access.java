package io.qpsim.verbs;

/** {@code ibv_access_flags}. Local reading is always allowed. */
public enum Access {
    LOCAL_WRITE,
    REMOTE_WRITE,
    REMOTE_READ,
    REMOTE_ATOMIC,
    MW_BIND
}
