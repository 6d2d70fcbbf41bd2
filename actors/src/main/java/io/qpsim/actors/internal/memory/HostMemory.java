package io.qpsim.actors.internal.memory;

import static io.qpsim.actors.internal.memory.Checks.require;
import static java.util.Objects.requireNonNull;

import io.qpsim.codes.Errno;
import io.qpsim.config.internal.Condition;
import io.qpsim.streams.internal.model.Dice;
import io.qpsim.streams.internal.model.ProtocolFault;
import io.qpsim.verbs.Access;
import io.qpsim.verbs.MemoryKey;
import io.qpsim.verbs.RegionOptions;
import io.qpsim.verbs.Sge;
import io.qpsim.verbs.VerbsException;
import io.qpsim.wire.Bytes;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The STags of one host. Its application and all its QPs come here, so it is a monitor: a check and its access are one
 * step.
 */
public final class HostMemory {
    private static final long MAX_REGION = 1L << 40;
    private static final int MAX_STAGS = 1 << 23;
    private static final long FIRST_ADDRESS = 0x7F00_0000_0000L;
    private static final long PAGE = 4096;
    /** Small indexes are never handed out, so that a test can count on one such as 0x12 being unallocated. */
    private static final int FIRST_INDEX = 1 << 16;

    private static final int FREED_KEYS_REMEMBERED = 1024;
    private static final String PERMANENT =
            "only windows and fast-registered regions can be invalidated, and no region from ibv_reg_mr";

    private final Dice dice;
    private final Map<Integer, Grant> byIndex = new HashMap<>();
    private final Bus bus;
    /** Only to tell a stale key from a wrong one in messages. */
    private final ArrayDeque<Integer> lastFreed = new ArrayDeque<>(0);

    private long nextAddress = FIRST_ADDRESS;

    /** The last to be looked up. The packets of a message all name the same. */
    private @Nullable Grant latest;

    /** {@code onTrespass} is told of any access that got past the checks and should not have. */
    public HostMemory(Dice dice, Consumer<String> onTrespass) {
        this.dice = dice;
        bus = new Bus(onTrespass);
    }

    /** A region that is {@code permanent} cannot be invalidated. */
    public synchronized Grant register(Domain domain, RegionOptions options, boolean permanent) {
        checkRegion(options);
        Grant region = add(new Grant(domain, newStag(), null, 0, 0, Set.of()));
        map(region, options, permanent);
        return region;
    }

    public synchronized void reregister(Grant region, RegionOptions options, boolean permanent) {
        checkRegion(options);
        require(region.windows == 0, Errno.EBUSY, "a window is bound to the region");
        map(region, options, permanent);
    }

    public synchronized void reregister(Grant region, Domain domain, Set<Access> access) {
        checkAccess(access);
        require(region.windows == 0, Errno.EBUSY, "a window is bound to the region");
        region.domain = domain;
        region.access = Set.copyOf(access);
    }

    private static void checkRegion(RegionOptions options) {
        long size = options.size();
        require(size >= 0 && size <= MAX_REGION, Errno.EINVAL, "a region has 0 bytes to 1 TiB");
        long address = options.address().orElse(0);
        require(Long.compareUnsigned(address + size, address) >= 0, Errno.EINVAL, "the region's addresses wrap round");
        checkAccess(options.access());
    }

    private static void checkAccess(Set<Access> access) {
        require(
                access.contains(Access.LOCAL_WRITE) || !writesRemotely(access),
                Errno.EINVAL,
                "remote_write and remote_atomic need local_write");
    }

    private void map(Grant region, RegionOptions options, boolean permanent) {
        long address = options.address().orElse(nextAddress);
        nextAddress += (options.size() / PAGE + 2) * PAGE;
        region.space = options.memory().isPresent()
                ? new UserSpace(options.memory().get(), address)
                : new Pages(address, options.size());
        region.address = address;
        region.length = options.size();
        region.access = options.access();
        region.permanent = permanent;
        region.valid = true;
    }

    public synchronized Grant allocWindow(Domain domain) {
        return add(new Grant(domain, newStag(), null, 0, 0, Set.of()));
    }

    public synchronized void free(Grant grant) {
        revokeUnused(grant);
        byIndex.remove(grant.stag >>> 8);
        latest = null;
        if (lastFreed.size() == FREED_KEYS_REMEMBERED) {
            lastFreed.remove();
        }
        lastFreed.add(grant.stag);
    }

    public synchronized void invalidate(Grant grant) {
        require(!grant.permanent, Errno.EINVAL, PERMANENT);
        revokeUnused(grant);
    }

    private void revokeUnused(Grant grant) {
        require(byIndex.get(grant.stag >>> 8) == grant, Errno.EINVAL, "it has been freed");
        require(grant.windows == 0, Errno.EBUSY, "a window is bound to the region");
        revoke(grant);
    }

    /** A {@code qp} of 0 binds as type 1. */
    public synchronized void bind(Grant window, MemoryKey key, Sge range, Set<Access> access, long qp) {
        Grant region = byIndex.get(range.lkey().bits() >>> 8);
        if (region == null || region.region != null || localGrant(window.domain, range, false) == null) {
            throw new VerbsException(Errno.EINVAL, "the range is not inside a valid region of the window's domain");
        }
        require(region.access.contains(Access.MW_BIND), Errno.EINVAL, "the region lacks mw_bind");
        require(
                region.access.contains(Access.LOCAL_WRITE) || !writesRemotely(access),
                Errno.EINVAL,
                "the region lacks local_write");
        require(
                !window.valid || (qp == Grant.ANY_QP && window.qp == Grant.ANY_QP),
                Errno.EINVAL,
                "the window is bound; invalidate it first");
        require(range.length() > 0 || qp == Grant.ANY_QP, Errno.EINVAL, "a window of type 2 cannot be empty");
        invalidate(window);
        window.stag = key.bits();
        window.address = range.address();
        window.length = range.length();
        window.access = Set.copyOf(access);
        window.qp = qp;
        if (range.length() > 0) {
            window.valid = true;
            window.region = region;
            region.windows++;
        }
    }

    public synchronized void countStream(Domain domain, int change) {
        domain.streams += change;
    }

    /** The application's own reading, which needs no key. */
    public synchronized Bytes load(Grant region, long offset, int length) {
        byte[] bytes = new byte[length];
        region.space().read(region.addressOf(offset, length), length, bytes, 0);
        return Bytes.wrap(bytes);
    }

    public synchronized void store(Grant region, long offset, Bytes bytes) {
        region.space().write(region.addressOf(offset, bytes.length()), bytes);
    }

    public synchronized void fill(Grant region, Bytes unit, long length) {
        region.space().fill(region.addressOf(0, length), region.length, unit, length);
    }

    public synchronized long mismatch(Grant region, long offset, Bytes unit, long length) {
        if (unit.isEmpty() && length > 0) {
            throw new IllegalArgumentException("the unit is empty; give at least one byte");
        }
        return region.space().mismatch(region.addressOf(offset, length), unit, length);
    }

    /** Copies inline data, whose lkeys are not checked. */
    public synchronized Bytes copyInline(List<Sge> sges) {
        Bytes all = Bytes.EMPTY;
        for (Sge sge : sges) {
            Predicate<Grant> holds = grant -> grant.space != null && grant.contains(sge.address(), sge.length());
            if (sge.length() > 0) {
                Grant region = Optional.ofNullable(byIndex.get(sge.lkey().bits() >>> 8))
                        .filter(holds)
                        .or(() -> byIndex.values().stream().filter(holds).findAny())
                        .orElseThrow(() -> new VerbsException(Errno.EFAULT, "the inline data is not in any region"));
                all = all.concat(load(region, sge.address() - region.address, (int) sge.length()));
            }
        }
        return all;
    }

    /** Whether the adapter could use the whole list. */
    public synchronized boolean isUsable(Domain domain, List<Sge> sges, boolean write) {
        for (Sge sge : sges) {
            if (sge.length() > 0 && localGrant(domain, sge, write) == null) {
                return false;
            }
        }
        return true;
    }

    /** Says what is wrong with the first entry of a list that the adapter could not use. */
    public synchronized String whyUnusable(Domain domain, List<Sge> sges, boolean write) {
        return sges.stream()
                .filter(sge -> sge.length() > 0 && localGrant(domain, sge, write) == null)
                .findFirst()
                .map(sge -> "with lkey " + sge.lkey() + ", "
                        + refusalOf(domain, sge, write)
                                .map(ProtocolFault::describeKey)
                                .orElse("it is a window's"))
                .orElse("");
    }

    /** Whether the first piece that cannot be read has a good key, and only lies outside its region. */
    public synchronized boolean overruns(Domain domain, List<Sge> sges) {
        return sges.stream()
                .filter(sge -> sge.length() > 0 && localGrant(domain, sge, false) == null)
                .findFirst()
                .flatMap(sge -> refusalOf(domain, sge, false))
                .filter(fault ->
                        fault.condition() == Condition.OUT_OF_BOUNDS || fault.condition() == Condition.OFFSET_WRAP)
                .isPresent();
    }

    private Optional<ProtocolFault> refusalOf(Domain domain, Sge sge, boolean write) {
        return check(
                new Accessor(domain, Grant.ANY_QP, Set.of(Access.LOCAL_WRITE)),
                write ? Access.LOCAL_WRITE : null,
                sge.lkey().bits(),
                sge.address(),
                sge.length());
    }

    /** Fills the rest of a buffer from a list, starting at an offset into the list. False if the list is not usable. */
    public synchronized boolean gather(Domain domain, List<Sge> sges, long offset, ByteBuffer into) {
        return walk(
                domain,
                sges,
                offset,
                into.remaining(),
                false,
                (grant, address, done, run) -> bus.read(grant, null, address, run, into));
    }

    public synchronized boolean scatter(Domain domain, List<Sge> sges, long offset, Bytes bytes) {
        return walk(
                domain,
                sges,
                offset,
                bytes.length(),
                true,
                (grant, address, done, run) -> bus.write(grant, Access.LOCAL_WRITE, address, bytes.slice(done, run)));
    }

    /**
     * What forbids an access, in the order of RFC 5041 7.1; wrap comes before bounds so that both can be seen. A local
     * read needs no right.
     */
    public synchronized Optional<ProtocolFault> check(
            Accessor who, @Nullable Access right, int stag, long address, long length) {
        return refusalOf(who, right, stag, address, length);
    }

    private Optional<ProtocolFault> refusalOf(
            Accessor who, @Nullable Access right, int stag, long address, long length) {
        Optional<ProtocolFault> unknown = checkStag(who, stag);
        if (unknown.isPresent()) {
            return unknown;
        }
        Grant grant = grantOf(stag);
        if (right != null && (!grant.access.contains(right) || !who.rights().contains(right))) {
            String lacking =
                    grant.access.contains(right) ? "the QP's access flags lack " : "the " + grant.kind() + " lacks ";
            return refuse(Condition.NO_RIGHT, lacking + right.name().toLowerCase(Locale.ROOT));
        }
        if (Long.compareUnsigned(address + length, address) < 0) {
            return refuse(Condition.OFFSET_WRAP);
        }
        return grant.contains(address, length)
                ? Optional.empty()
                : refuse(Condition.OUT_OF_BOUNDS, grant.howOutside(address, length));
    }

    public synchronized Optional<ProtocolFault> place(Accessor who, int stag, long address, Bytes bytes) {
        Optional<ProtocolFault> refusal = refusalOf(who, Access.REMOTE_WRITE, stag, address, bytes.length());
        if (refusal.isEmpty()) {
            bus.write(grantOf(stag), Access.REMOTE_WRITE, address, bytes);
        }
        return refusal;
    }

    /** Fills the rest of a buffer for a Read Response. */
    public synchronized Optional<ProtocolFault> fetch(Accessor who, int stag, long address, ByteBuffer into) {
        Optional<ProtocolFault> refusal = refusalOf(who, Access.REMOTE_READ, stag, address, into.remaining());
        if (refusal.isEmpty()) {
            bus.read(grantOf(stag), Access.REMOTE_READ, address, into.remaining(), into);
        }
        return refusal;
    }

    /** Runs an atomic on little-endian memory. */
    public synchronized Optional<ProtocolFault> update(Accessor who, int stag, long address, LongUnaryOperator atomic) {
        Optional<ProtocolFault> refusal = refusalOf(who, Access.REMOTE_ATOMIC, stag, address, Long.BYTES);
        if (refusal.isEmpty()) {
            ByteBuffer word = ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
            bus.read(grantOf(stag), Access.REMOTE_ATOMIC, address, Long.BYTES, word);
            bus.write(grantOf(stag), Access.REMOTE_ATOMIC, address, wordOf(atomic.applyAsLong(word.getLong(0))));
        }
        return refusal;
    }

    /** A number as these hosts keep it in memory. */
    public static Bytes wordOf(long value) {
        return Bytes.wrap(ByteBuffer.allocate(Long.BYTES)
                .putLong(Long.reverseBytes(value))
                .array());
    }

    /** A posted local invalidation. */
    public synchronized void invalidateThrough(Accessor qp, int stag) {
        checkStag(qp, stag).ifPresent(refusal -> {
            throw new VerbsException(Errno.EINVAL, "with key " + new MemoryKey(stag) + ", " + refusal.describeKey());
        });
        require(
                grantOf(stag).region == null || grantOf(stag).qp != Grant.ANY_QP,
                Errno.EINVAL,
                "a window of type 1 is revoked by a bind");
        invalidate(grantOf(stag));
    }

    /** A Send with Invalidate (RFC 5040 5.3, 8.1.1). */
    public synchronized Optional<ProtocolFault> invalidateForPeer(
            Accessor who, int stag, boolean localRegionsToo, boolean sharedToo) {
        Optional<ProtocolFault> unknown = checkStag(who, stag);
        if (unknown.isPresent()) {
            return unknown;
        }
        Grant grant = grantOf(stag);
        if (grant.permanent) {
            return refuse(Condition.NO_REMOTE_ACCESS, PERMANENT);
        }
        if (!localRegionsToo && Collections.disjoint(grant.access, Accessor.EVERY_REMOTE_RIGHT)) {
            return refuse(Condition.NO_REMOTE_ACCESS);
        }
        if (grant.windows > 0) {
            return refuse(Condition.WINDOWS_BOUND);
        }
        if (grant.qp == Grant.ANY_QP && (grant.region != null || (grant.domain.streams > 1 && !sharedToo))) {
            return refuse(Condition.SHARED_STAG);
        }
        revoke(grant);
        grant.revokedByPeer = true;
        return Optional.empty();
    }

    private Optional<ProtocolFault> checkStag(Accessor who, int stag) {
        Grant grant = find(stag);
        if (grant == null) {
            return refuse(
                    stag == 0 ? Condition.STAG_ZERO : Condition.UNALLOCATED_STAG,
                    lastFreed.contains(stag) ? "the key is stale: its memory has been deregistered" : "");
        }
        if (grant.stag != stag) {
            return refuse(Condition.WRONG_KEY, "the " + grant.kind() + "'s key is " + new MemoryKey(grant.stag));
        }
        if (!grant.valid) {
            return refuse(
                    Condition.INVALID_STAG,
                    grant.revokedByPeer ? "the key is stale: a Send with Invalidate has revoked it" : "");
        }
        if (grant.domain != who.domain()) {
            return refuse(Condition.WRONG_PD);
        }
        return grant.qp == Grant.ANY_QP || grant.qp == who.qp() ? Optional.empty() : refuse(Condition.WRONG_QP);
    }

    private static Optional<ProtocolFault> refuse(Condition condition, String particulars) {
        return Optional.of(ProtocolFault.of(condition).namely(particulars));
    }

    private static Optional<ProtocolFault> refuse(Condition condition) {
        return refuse(condition, "");
    }

    private interface Piece {
        void move(Grant grant, long address, int done, int run);
    }

    private boolean walk(Domain domain, List<Sge> sges, long offset, int length, boolean write, Piece piece) {
        long skip = offset;
        int done = 0;
        for (int i = 0; done < length; i++) {
            Sge sge = sges.get(i);
            if (skip < sge.length()) {
                Grant grant = localGrant(domain, sge, write);
                if (grant == null) {
                    return false;
                }
                int run = (int) Math.min(length - done, sge.length() - skip);
                piece.move(grant, sge.address() + skip, done, run);
                done += run;
            }
            skip = Math.max(0, skip - sge.length());
        }
        return true;
    }

    private @Nullable Grant localGrant(Domain domain, Sge sge, boolean write) {
        Grant grant = find(sge.lkey().bits());
        boolean usable = grant != null
                && grant.stag == sge.lkey().bits()
                && grant.valid
                && grant.region == null
                && grant.domain == domain
                && grant.contains(sge.address(), sge.length())
                && (!write || grant.access.contains(Access.LOCAL_WRITE));
        return usable ? grant : null;
    }

    private Grant grantOf(int stag) {
        return requireNonNull(find(stag));
    }

    /** By the STag's index, whatever its key. */
    private @Nullable Grant find(int stag) {
        if (latest == null || latest.stag >>> 8 != stag >>> 8) {
            latest = byIndex.get(stag >>> 8);
        }
        return latest;
    }

    private Grant add(Grant grant) {
        byIndex.put(grant.stag >>> 8, grant);
        return grant;
    }

    /** Hard to predict, as RFC 5040 8.1.1 asks. */
    private int newStag() {
        require(byIndex.size() < MAX_STAGS, Errno.ENOMEM, "the adapter has no STag left");
        while (true) {
            int stag = (int) dice.next();
            if (stag >>> 8 >= FIRST_INDEX && !byIndex.containsKey(stag >>> 8)) {
                return stag;
            }
        }
    }

    private static void revoke(Grant grant) {
        grant.valid = false;
        grant.revokedByPeer = false;
        if (grant.region != null) {
            grant.region.windows--;
            grant.region = null;
        }
    }

    private static boolean writesRemotely(Set<Access> access) {
        return access.contains(Access.REMOTE_WRITE) || access.contains(Access.REMOTE_ATOMIC);
    }
}
