package io.qpsim.verbs;

/** {@code ibv_device_attr}: the adapter's identity, and the limits of its profile. */
public interface DeviceAttributes {
    /** Such as {@code qpsim0}. */
    String name();

    /** The node's GUID. */
    long guid();

    /** The vendor's OUI. */
    int vendorId();

    /** The vendor's number for the adapter. */
    int vendorPartId();

    /** The deepest work queue or SRQ. */
    int maxQueueDepth();

    /** The deepest CQ. */
    int maxCqDepth();

    /** The most SGEs in a request. */
    int maxSges();

    /** The most bytes of inline data. */
    int maxInline();

    /** The most Reads and atomics that a QP serves at once. */
    int maxIrd();

    /** The most that it may have outstanding. */
    int maxOrd();

    /** Whether it has atomics. */
    boolean hasAtomics();

    /** Whether it has XRC. */
    boolean hasXrc();
}
