package io.qpsim.scenarios.internal.schema;

import java.util.function.Function;

/** One key of a mapping. The parser reads a value through its key, so the schema knows all that the parser does. */
public record Key<T>(String name, String description, Value<T> value, Use use) {
    public enum Use {
        OPTIONAL,
        REQUIRED,
        /** Optional, and unknown to iWARP. */
        INFINIBAND
    }

    /** A key that holds more keys, or lists of them. */
    public static Key<String> of(String name, String description, Shape shape) {
        return new Value<String>(shape, Function.identity()).key(name, description);
    }

    public Shape shape() {
        return value.shape();
    }

    public Key<T> required() {
        return new Key<>(name, description, value, Use.REQUIRED);
    }

    public Key<T> onInfiniband() {
        return new Key<>(name, description, value, Use.INFINIBAND);
    }

    public Key<T> describedAs(String text) {
        return new Key<>(name, text, value, use);
    }

    public Key<T> list() {
        return shaped(new Shape.ListOf(shape()));
    }

    /** The key as an expectation has it. */
    public Key<T> anyOf() {
        return shaped(new Shape.AnyOf(shape()));
    }

    public <U> Key<U> readBy(Function<String, U> parser) {
        return new Key<>(name, description, value.readBy(parser), use);
    }

    public <U> Key<U> map(Function<T, U> then) {
        return readBy(value.parser().andThen(then));
    }

    private Key<T> shaped(Shape shape) {
        return new Key<>(name, description, new Value<>(shape, value.parser()), use);
    }

    @Override
    public String toString() {
        return name;
    }
}
