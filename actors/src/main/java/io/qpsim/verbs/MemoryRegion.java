package io.qpsim.verbs;

import io.qpsim.wire.Bytes;
import java.util.Set;

/** {@code ibv_mr}, with the memory itself. The application may read and write that even after deregistering. */
public interface MemoryRegion {
    /** In bytes. */
    long size();

    /** The address and key of its first byte. */
    RemoteAddress remote();

    /** The range is not checked, so that a test can post a bad one. */
    Sge sge(long offset, long length);

    /** A copy of what the memory holds now. */
    Bytes read(long offset, int length);

    /** Stores bytes, as the application's own code would. */
    void write(long offset, Bytes bytes);

    /**
     * Sets the first {@code length} bytes to {@code unit} over and over, and the rest to zero, at no cost in memory.
     */
    void fill(Bytes unit, long length);

    /**
     * Compares {@code length} bytes from {@code offset} with {@code unit} over and over. Its time grows with the memory
     * that has been written, not with the length.
     *
     * @return how far from {@code offset} they first differ, or -1 if they do not
     */
    long mismatch(long offset, Bytes unit, long length);

    /** The PD that it is in. */
    ProtectionDomain pd();

    /** {@code ibv_rereg_mr}: the same memory and key, in this PD with these rights. Fails with EBUSY under a window. */
    void reregister(ProtectionDomain pd, Set<Access> access);

    /** {@code ibv_rereg_mr}: other memory, under the same key. */
    void reregister(RegionOptions options);

    /**
     * Revokes the key, for local use too. Fails with EBUSY under a window; and on InfiniBand and RoCE with EINVAL,
     * unless it is {@link RegionOptions#fastRegistered fast-registered}.
     */
    void invalidate();

    /** Fails with EBUSY under a window. */
    void deregister();
}
