package io.qpsim.verbs;

import io.qpsim.wire.AddressVector;

/** {@code ibv_ah}. */
public interface AddressHandle {
    /** Where it leads. */
    AddressVector path();

    /** The destination of a request for this UD QP, or with the number 0xFFFFFF, for a group. */
    default Destination at(int qpn, int qkey) {
        return new Destination.OnPath(path(), qpn, qkey);
    }

    /** {@code ibv_destroy_ah}. */
    void destroy();
}
