package io.qpsim.verbs;

import io.qpsim.wire.AddressVector;

/** Where a request goes, on the types of QP that must be told each time. */
public sealed interface Destination {
    /** For UD. A Q_Key with its top bit set means the sending QP's own. */
    record Datagram(QpAddress qp, int qkey) implements Destination {}

    /** For UD, by an {@link AddressHandle}. */
    record OnPath(AddressVector path, int qpn, int qkey) implements Destination {}

    /** For XRC: the {@link SharedReceiveQueue#number} of an SRQ at the peer. */
    record XrcSrq(int number) implements Destination {}
}
