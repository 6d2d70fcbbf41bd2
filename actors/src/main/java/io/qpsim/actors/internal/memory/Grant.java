package io.qpsim.actors.internal.memory;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.qpsim.verbs.Access;
import io.qpsim.verbs.MemoryKey;
import io.qpsim.verbs.RemoteAddress;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one STag allows: a region, or a window onto one. Its host's {@link HostMemory} guards it. */
public final class Grant {
    static final long ANY_QP = 0;

    Domain domain;

    /** Of a region. A window has its region's. */
    @Nullable
    AddressSpace space;

    /** Whether it is a region that only deregistering can revoke. */
    boolean permanent;

    int stag;
    long address;
    long length;
    Set<Access> access;
    boolean valid;
    long qp = ANY_QP;
    /** Only to say so in messages. */
    boolean revokedByPeer;
    /** Of a window that is bound. */
    @Nullable
    Grant region;
    /** Bound to a region. */
    int windows;

    Grant(Domain domain, int stag, @Nullable AddressSpace space, long address, long length, Set<Access> access) {
        this.domain = domain;
        this.stag = stag;
        this.address = address;
        this.length = length;
        this.access = access;
        this.space = space;
    }

    public RemoteAddress remote() {
        return new RemoteAddress(address, new MemoryKey(stag));
    }

    public long length() {
        return length;
    }

    AddressSpace space() {
        return requireNonNull(requireNonNullElse(region, this).space);
    }

    /** The address of a part of it that the application names. */
    long addressOf(long offset, long size) {
        return address + Objects.checkFromIndexSize(offset, size, length);
    }

    String kind() {
        return region == null ? "region" : "window";
    }

    String howOutside(long start, long size) {
        String bounds = " the " + kind() + " of " + length + " bytes";
        if (Long.compareUnsigned(start, address) < 0) {
            return "address 0x%x lies before%s at 0x%x".formatted(start, bounds, address);
        }
        return size + " bytes at offset " + Long.toUnsignedString(start - address) + " run past the end of" + bounds;
    }

    boolean contains(long start, long size) {
        return Long.compareUnsigned(start - address, length) <= 0 && size <= length - (start - address);
    }
}
