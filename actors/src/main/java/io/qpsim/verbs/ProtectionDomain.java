package io.qpsim.verbs;

import io.qpsim.wire.AddressVector;
import java.util.Set;

/** {@code ibv_pd}. */
public interface ProtectionDomain {
    /** Makes a region of zeros. Its pages cost memory only once they are written. */
    MemoryRegion register(long size, Set<Access> access);

    /** The name stands for the region in the events of its stores and deregistration. An empty name makes none. */
    MemoryRegion register(String name, long size, Set<Access> access);

    /** Registers at a chosen address, over the caller's memory, or as the kernel does. */
    MemoryRegion register(RegionOptions options);

    /** {@code ibv_create_ah}. On RoCE it fails with ETIMEDOUT if no host answers for the address. */
    AddressHandle createAddressHandle(AddressVector path);

    /** {@code ibv_create_ah_from_wc}: the way back to the sender of a UD receive. */
    AddressHandle createAddressHandle(WorkCompletion received);

    /** {@code ibv_alloc_mw}. Each bind says its type. */
    MemoryWindow allocWindow();

    /** {@code ibv_create_srq}, with room for this many receives. */
    SharedReceiveQueue createSrq(int depth);

    /**
     * An SRQ for XRC. This PD governs the keys of every request that names it, and its receives complete on this CQ.
     */
    SharedReceiveQueue createXrcSrq(int depth, XrcDomain domain, CompletionQueue cq);

    /** The name stands for the QP in logs and events. */
    QueuePair createQp(String name, QpOptions options);

    /** Fails with EBUSY while anything made from it is left. */
    void dealloc();
}
