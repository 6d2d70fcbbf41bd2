package io.qpsim.verbs;

import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;

/** What {@link ProtectionDomain#register(RegionOptions)} registers. Immutable. */
public final class RegionOptions {
    private final long size;
    private final Set<Access> access;
    // Only the methods that make a copy set these.
    private Optional<String> name = Optional.empty();
    private OptionalLong address = OptionalLong.empty();
    private Optional<UserMemory> memory = Optional.empty();
    private boolean fast;

    private RegionOptions(long size, Set<Access> access) {
        this.size = size;
        this.access = access;
    }

    /** New memory that holds zeros, at an address of the host's choice. */
    public static RegionOptions of(long size, Set<Access> access) {
        return new RegionOptions(size, Set.copyOf(access));
    }

    /** The name stands for the region in the events of its stores and deregistration. An empty name makes none. */
    public RegionOptions named(String text) {
        return copy(options -> options.name = Optional.of(text));
    }

    /** {@code ibv_reg_mr_iova}: the address of its first byte, for SGEs and for peers. */
    public RegionOptions at(long iova) {
        return copy(options -> options.address = OptionalLong.of(iova));
    }

    /** The caller's own bytes, in place of new ones. */
    public RegionOptions over(UserMemory bytes) {
        return copy(options -> options.memory = Optional.of(bytes));
    }

    /** As a kernel protocol registers. On InfiniBand and RoCE no other region can be invalidated. */
    public RegionOptions fastRegistered() {
        return copy(options -> options.fast = true);
    }

    /** In bytes. */
    public long size() {
        return size;
    }

    /** What its key allows. */
    public Set<Access> access() {
        return access;
    }

    /** See {@link #named}. */
    public Optional<String> name() {
        return name;
    }

    /** See {@link #at}. */
    public OptionalLong address() {
        return address;
    }

    /** See {@link #over}. */
    public Optional<UserMemory> memory() {
        return memory;
    }

    /** See {@link #fastRegistered}. */
    public boolean isFastRegistered() {
        return fast;
    }

    private RegionOptions copy(Consumer<RegionOptions> change) {
        RegionOptions copy = new RegionOptions(size, access);
        copy.name = name;
        copy.address = address;
        copy.memory = memory;
        copy.fast = fast;
        change.accept(copy);
        return copy;
    }
}
