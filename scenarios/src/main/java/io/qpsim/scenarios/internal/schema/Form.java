package io.qpsim.scenarios.internal.schema;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The keys that a mapping may have. */
public final class Form implements Shape {
    private final Map<String, Key<?>> keys;
    private final Optional<Key<?>> shorthand;

    private Form(Map<String, Key<?>> keys, Optional<Key<?>> shorthand) {
        this.keys = keys;
        this.shorthand = shorthand;
    }

    public static Form of(Key<?>... keys) {
        return of(List.of(keys));
    }

    public static Form of(Collection<? extends Key<?>> keys) {
        return new Form(Map.of(), Optional.empty()).and(keys);
    }

    public Form and(Key<?>... more) {
        return and(List.of(more));
    }

    /** A key takes the place of an earlier one of its name. */
    public Form and(Collection<? extends Key<?>> more) {
        Map<String, Key<?>> all = new LinkedHashMap<>(keys);
        for (Key<?> key : more) {
            all.put(key.name(), key);
        }
        return new Form(all, shorthand);
    }

    /** Lets a single value stand for this key, as in {@code sleep: 1ms}. */
    public Form withShorthand(Key<?> key) {
        return new Form(keys, Optional.of(find(key.name()).orElseThrow()));
    }

    public Collection<Key<?>> keys() {
        return keys.values();
    }

    public Optional<Key<?>> find(String name) {
        return Optional.ofNullable(keys.get(name));
    }

    public Optional<Key<?>> shorthand() {
        return shorthand;
    }
}
