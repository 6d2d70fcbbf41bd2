package io.qpsim.verbs;

/** {@code ibv_xrcd}: one reference to a domain, which lasts until its last is closed. */
public interface XrcDomain {
    /** Takes another reference to a target QP of this domain. Each needs a {@link QueuePair#destroy} of its own. */
    QueuePair openQp(int qpn);

    /** The last reference fails with EBUSY while an SRQ or a QP is in the domain. */
    void close();
}
