package io.qpsim.verbs;

import java.util.Set;

/** {@code ibv_mw}. Binding takes effect at once and gives a new key; a bad bind fails with EINVAL. */
public interface MemoryWindow {
    /** Binds as type 1, for every QP of the domain. A length of 0 revokes the old key. */
    RemoteAddress bind(Sge range, Set<Access> access);

    /** Binds as type 2, for one QP. The window must not be bound. */
    RemoteAddress bind(Sge range, Set<Access> access, QueuePair qp);

    /** Revokes its key, so that it can be bound again. */
    void invalidate();

    /** {@code ibv_dealloc_mw}. */
    void dealloc();

    /** Sets the low byte of the key that the next bind gives. By default it is one more than the last. */
    void chooseKey(int lowByte);

    /** Its address and key since the last bind was called or posted. */
    RemoteAddress remote();
}
