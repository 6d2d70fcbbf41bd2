package io.qpsim.actors.internal.process;

import io.qpsim.actors.internal.host.HostActor;
import io.qpsim.actors.internal.memory.Checks;
import io.qpsim.codes.Errno;
import io.qpsim.verbs.Access;
import io.qpsim.verbs.QpState;
import io.qpsim.verbs.QpType;
import io.qpsim.verbs.VerbsException;
import io.qpsim.wire.AddressVector;
import io.qpsim.wire.Gid;
import io.qpsim.wire.GlobalRoute;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The numbers of libibverbs' headers, and its structures as the C code sends them. */
final class Abi {
    /** As many as {@code verbs.h} sends. */
    static final int MOST_SGES = 64;

    /** The bits of {@code ibv_access_flags} are in the order of {@link Access}. */
    private static final int ACCESS_BITS = 0x1F;

    static final int ZERO_BASED = 0x20;
    private static final int HUGETLB = 0x80;
    private static final int ON_DEMAND = 0x40;
    private static final int OPTIONAL_ACCESS = 0x3FF00000;
    private static final int SMALLEST_MTU_BITS = 7;

    private Abi() {}

    static Set<Access> access(long flags) {
        Checks.require((flags & ON_DEMAND) == 0, Errno.EOPNOTSUPP, "there is no on-demand paging");
        Checks.require(
                (flags & ~(ACCESS_BITS | ZERO_BASED | HUGETLB | OPTIONAL_ACCESS)) == 0,
                Errno.EINVAL,
                "an access flag is unknown");
        return Stream.of(Access.values())
                .filter(right -> (flags >> numberOf(right) & 1) != 0)
                .collect(Collectors.toUnmodifiableSet());
    }

    static long flagsOf(Set<Access> rights) {
        return rights.stream().mapToLong(right -> 1L << numberOf(right)).sum();
    }

    /** Of an enum that is in the order of its numbers. */
    @SuppressWarnings("EnumOrdinal")
    static int numberOf(Enum<?> constant) {
        return constant.ordinal();
    }

    static <E extends Enum<E>> E constantOf(E[] constants, int number) {
        return constants[number];
    }

    static QpState state(int number) {
        Checks.requireWithin(number, 0, numberOf(QpState.ERR), "a QP state");
        return constantOf(QpState.values(), number);
    }

    static QpType qpType(int number) {
        return switch (number) {
            case 2 -> QpType.RC;
            case 3 -> QpType.UC;
            case 4 -> QpType.UD;
            case 9 -> QpType.XRC_SEND;
            case 10 -> QpType.XRC_RECV;
            case 8, 0xFF -> throw new VerbsException(Errno.EOPNOTSUPP, "there are no raw or vendors' QPs");
            default -> throw new VerbsException(Errno.EINVAL, number + " is no type of QP");
        };
    }

    /** {@code ibv_mtu}. */
    static int mtuCode(int bytes) {
        return Integer.numberOfTrailingZeros(bytes) - SMALLEST_MTU_BITS;
    }

    static long mtuBytes(long code) {
        Checks.requireWithin(code, 1, 5, "the code of a path MTU");
        return 1L << (code + SMALLEST_MTU_BITS);
    }

    static void requirePort(long port) {
        Checks.require(port == 1, Errno.EINVAL, "the adapter has only port 1, and no port " + port);
    }

    /** {@code put_path}. */
    static AddressVector path(HostActor host, Request request) {
        requirePort(request.word());
        int lid = request.number();
        boolean isGlobal = request.flag();
        GlobalRoute route = new GlobalRoute(
                request.gid(), request.number(), request.number(), request.number(), request.number() & 0xF_FFFF);
        return host.provider.addresses().resolve(lid, Optional.of(route).filter(given -> isGlobal));
    }

    /** {@code get_path}. */
    static Reply putPath(Reply reply, Optional<AddressVector> path) {
        Optional<GlobalRoute> global = path.flatMap(AddressVector::global);
        GlobalRoute route = global.orElse(new GlobalRoute(new Gid(0, 0), 0, 0, 0, 0));
        return reply.and(path.isPresent())
                .and(path.map(AddressVector::lid).orElse(0))
                .and(global.isPresent())
                .and(route.destination())
                .and(route.gidIndex(), route.hopLimit(), route.trafficClass(), route.flowLabel());
    }
}
