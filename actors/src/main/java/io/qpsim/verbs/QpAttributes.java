package io.qpsim.verbs;

import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** The fields of {@code ibv_qp_attr} that one {@link QueuePair#modify} changes. Immutable. */
public final class QpAttributes {
    public static final QpAttributes NONE =
            new QpAttributes(Optional.empty(), Optional.empty(), OptionalInt.empty(), OptionalInt.empty());

    private final Optional<QpState> state;
    private final Optional<Set<Access>> access;
    private final OptionalInt ird;
    private final OptionalInt ord;

    private QpAttributes(Optional<QpState> state, Optional<Set<Access>> access, OptionalInt ird, OptionalInt ord) {
        this.state = state;
        this.access = access;
        this.ird = ird;
        this.ord = ord;
    }

    public QpAttributes withState(QpState target) {
        return new QpAttributes(Optional.of(target), access, ird, ord);
    }

    /** What the peer may do through this QP. */
    public QpAttributes withAccess(Set<Access> rights) {
        return new QpAttributes(state, Optional.of(Set.copyOf(rights)), ird, ord);
    }

    /** {@code max_dest_rd_atomic}. */
    public QpAttributes withIrd(int depth) {
        return new QpAttributes(state, access, OptionalInt.of(depth), ord);
    }

    /** {@code max_rd_atomic}. */
    public QpAttributes withOrd(int depth) {
        return new QpAttributes(state, access, ird, OptionalInt.of(depth));
    }

    public Optional<QpState> state() {
        return state;
    }

    public Optional<Set<Access>> access() {
        return access;
    }

    public OptionalInt ird() {
        return ird;
    }

    public OptionalInt ord() {
        return ord;
    }
}
