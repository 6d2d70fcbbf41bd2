package io.qpsim.scenarios.internal.schema;

import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;

/** What a value may look like in a file. */
public sealed interface Shape
        permits Form,
                Shape.Anything,
                Shape.Text,
                Shape.Words,
                Shape.Matching,
                Shape.Either,
                Shape.ListOf,
                Shape.AnyOf,
                Shape.MapOf,
                Shape.Choice,
                Shape.Named,
                Shape.Lazy {
    /** Only the parser can judge it. */
    record Anything() implements Shape {}

    /** Any single value. */
    record Text() implements Shape {}

    /** One of these, in any case, and with or without a prefix. */
    record Words(Collection<String> words, List<String> prefixes) implements Shape {
        public Words(String... words) {
            this(List.of(words), List.of());
        }
    }

    /** A text or a number that all of {@code regex} matches. {@code what} says so in words. */
    record Matching(String what, String regex) implements Shape {}

    record Either(List<Shape> shapes) implements Shape {
        public Either(Shape... shapes) {
            this(List.of(shapes));
        }
    }

    /** One item may stand for a list of one. */
    record ListOf(Shape item) implements Shape {}

    /** What an expectation allows: a value, a list of them, or {@code any}. */
    record AnyOf(Shape item) implements Shape {}

    /** A mapping with the {@code known} keys, and others that match a regex, as the names of hosts do. */
    record MapOf(Form known, String otherKeys, Shape otherValue) implements Shape {}

    /** One of the {@code kinds} with its value, or alone if it needs none. {@code beside} may stand beside it. */
    record Choice(List<? extends Key<?>> kinds, Key<?> beside) implements Shape {}

    /** A shape that the schema defines once. The name must be its alone. */
    record Named(String name, Shape shape) implements Shape {}

    /** A shape that contains itself, or that only the schema needs. */
    record Lazy(Supplier<Shape> shape) implements Shape {}
}
