package io.qpsim.verbs;

import io.qpsim.codes.Errno;
import io.qpsim.wire.AddressVector;
import io.qpsim.wire.Ipv4Address;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/**
 * The fields of {@code ibv_qp_attr} that one {@link QueuePair#modify} changes. iWARP passes over those that it has no
 * use for. Immutable.
 */
public final class QpAttributes {
    /** Changes nothing. */
    public static final QpAttributes NONE = new QpAttributes(Map.of());

    private record Rights(Set<Access> flags) {}

    private final Map<QpAttribute, Object> values;

    private QpAttributes(Map<QpAttribute, Object> values) {
        this.values = values;
    }

    /** The state to move to. */
    public QpAttributes withState(QpState target) {
        return put(QpAttribute.STATE, target);
    }

    /** The state in which the caller takes the QP to be. */
    public QpAttributes withCurrentState(QpState current) {
        return put(QpAttribute.CUR_STATE, current);
    }

    /** What the peer may do through this QP. */
    public QpAttributes withAccess(Set<Access> rights) {
        return put(QpAttribute.ACCESS_FLAGS, new Rights(Set.copyOf(rights)));
    }

    /** The address vector. */
    public QpAttributes withPeer(Ipv4Address host) {
        return put(QpAttribute.AV, host);
    }

    /** The address vector in full. */
    public QpAttributes withPath(AddressVector path) {
        return put(QpAttribute.AV, path);
    }

    /** Just those of its attributes that are named. */
    public QpAttributes only(Collection<QpAttribute> wanted) {
        Map<QpAttribute, Object> some = new EnumMap<>(QpAttribute.class);
        some.putAll(values);
        some.keySet().retainAll(wanted);
        return new QpAttributes(some);
    }

    /**
     * Any of the attributes that are numbers.
     *
     * @throws VerbsException with EINVAL if the attribute cannot hold the value
     */
    public QpAttributes with(QpAttribute attribute, long value) {
        if (value < 0
                || value > attribute.max
                || (attribute == QpAttribute.PATH_MTU && (value < 256 || Long.bitCount(value) != 1))) {
            throw new VerbsException(Errno.EINVAL, attribute + " cannot be " + value);
        }
        return put(attribute, value);
    }

    /** These, and the other's where both have a value. */
    public QpAttributes and(QpAttributes other) {
        Map<QpAttribute, Object> both = new EnumMap<>(QpAttribute.class);
        both.putAll(values);
        both.putAll(other.values);
        return new QpAttributes(both);
    }

    /** The attributes that have a value. */
    public Set<QpAttribute> mask() {
        return Collections.unmodifiableSet(values.keySet());
    }

    /** See {@link #withState}. */
    public Optional<QpState> state() {
        return get(QpAttribute.STATE, QpState.class);
    }

    /** See {@link #withCurrentState}. */
    public Optional<QpState> currentState() {
        return get(QpAttribute.CUR_STATE, QpState.class);
    }

    /** See {@link #withAccess}. */
    public Optional<Set<Access>> access() {
        return get(QpAttribute.ACCESS_FLAGS, Rights.class).map(Rights::flags);
    }

    /** See {@link #withPeer}. */
    public Optional<Ipv4Address> peer() {
        return path().map(AddressVector::host).or(() -> get(QpAttribute.AV, Ipv4Address.class));
    }

    /** See {@link #withPath}. */
    public Optional<AddressVector> path() {
        return values.get(QpAttribute.AV) instanceof AddressVector path ? Optional.of(path) : Optional.empty();
    }

    /** A Q_Key with its top bit set is negative. */
    public OptionalInt get(QpAttribute attribute) {
        return values.get(attribute) instanceof Long number ? OptionalInt.of(number.intValue()) : OptionalInt.empty();
    }

    private <T> Optional<T> get(QpAttribute attribute, Class<T> type) {
        return Optional.ofNullable(values.get(attribute)).map(type::cast);
    }

    private QpAttributes put(QpAttribute attribute, Object value) {
        return and(new QpAttributes(Map.of(attribute, value)));
    }
}
