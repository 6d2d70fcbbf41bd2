package io.qpsim.scenarios.internal.schema;

import io.qpsim.config.internal.Vocabulary;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A kind of value: how it looks, and how it is read. */
public record Value<T>(Shape shape, Function<String, T> parser) {
    /** A closed set of words. {@code kind} is what messages call one, and {@code id} what the schema does. */
    public static <T> Value<T> words(String id, String kind, Map<String, ? extends T> words, String... prefixes) {
        return new Value<>(
                new Shape.Named(id, new Shape.Words(words.keySet(), List.of(prefixes))),
                new Vocabulary<T>(kind, words, prefixes)::parse);
    }

    public static <T> Value<T> words(
            String id, String kind, Collection<? extends T> values, Function<T, String> name, String... prefixes) {
        Map<String, T> words = new LinkedHashMap<>();
        values.forEach(value -> words.put(name.apply(value), value));
        return words(id, kind, words, prefixes);
    }

    public static <T> Value<T> words(String id, String kind, T[] values, String... prefixes) {
        return words(id, kind, List.of(values), String::valueOf, prefixes);
    }

    public T parse(String text) {
        return parser.apply(text);
    }

    /** The same look, under a parser that asks more. */
    public <U> Value<U> readBy(Function<String, U> stricter) {
        return new Value<>(shape, stricter);
    }

    public <U> Value<U> map(Function<T, U> then) {
        return readBy(parser.andThen(then));
    }

    /** Also takes one word. */
    public Value<T> or(String word, T meaning) {
        return new Value<>(
                new Shape.Either(new Shape.Words(word), shape),
                text -> text.strip().equalsIgnoreCase(word) ? meaning : parse(text));
    }

    public Key<T> required(String name, String description) {
        return key(name, description).required();
    }

    public Key<T> key(String name, String description) {
        return new Key<>(name, description, this, Key.Use.OPTIONAL);
    }
}
