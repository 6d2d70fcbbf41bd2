package io.qpsim.wire;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Values for some fields of a packet that is being built or rewritten. Immutable. */
public final class Fields {
    /** No field has a value. */
    public static final Fields NONE = new Fields(Map.of());

    private final Map<Field<?>, Object> values;

    private Fields(Map<Field<?>, Object> values) {
        this.values = values;
    }

    /** A copy in which the field has this value. */
    public <T> Fields with(Field<T> field, T value) {
        Map<Field<?>, Object> more = new LinkedHashMap<>(values);
        more.put(field, value);
        return new Fields(more);
    }

    /** Empty if the field has no value. */
    public <T> Optional<T> get(Field<T> field) {
        return Optional.ofNullable(values.get(field)).map(field::cast);
    }

    /** These, and the other's where both have a value. */
    public Fields and(Fields other) {
        Map<Field<?>, Object> both = new LinkedHashMap<>(values);
        both.putAll(other.values);
        return new Fields(both);
    }

    /** A copy with just the wanted fields. */
    public Fields only(Predicate<Field<?>> wanted) {
        Map<Field<?>, Object> some = new LinkedHashMap<>(values);
        some.keySet().removeIf(wanted.negate());
        return new Fields(some);
    }

    /** The fields that have a value, in the order of {@link Field#all}. */
    public List<Field<?>> names() {
        return Field.all().stream().filter(values::containsKey).toList();
    }

    @Override
    public String toString() {
        return values.entrySet().stream()
                .map(entry -> entry.getKey() + ": " + entry.getKey().format(entry.getValue()))
                .collect(joining(", ", "{", "}"));
    }
}
