package io.qpsim.scenarios.internal.yaml;

import io.qpsim.config.internal.Vocabulary;
import java.util.List;
import java.util.Locale;

/** A node. Scalars stay as they were typed, because only their key says what they mean: {@code 0010} may be hex. */
public sealed interface Yaml {
    Place place();

    /** {@code plain} is false if it was quoted. */
    record Text(Place place, String text, boolean plain) implements Yaml {}

    record Sequence(Place place, List<Yaml> items) implements Yaml {}

    record Mapping(Place place, @Override List<Entry> entries) implements Yaml {}

    record Entry(Text key, Yaml value) {
        /** Keys may be in any case. */
        public String name() {
            return key.text.strip().toLowerCase(Locale.ROOT);
        }
    }

    /** None unless it is a mapping. */
    default List<Entry> entries() {
        return List.of();
    }

    default InputError error(String problem) {
        return place().error(problem);
    }

    /** Whether no value was given. */
    default boolean isNothing() {
        return this instanceof Text text && text.plain && (text.text.isEmpty() || text.text.equals("~"));
    }

    /** The items of a list. One item may stand for a list of one. */
    default List<Yaml> asList() {
        return this instanceof Sequence sequence ? sequence.items : isNothing() ? List.of() : List.of(this);
    }

    /** A mapping as it is, and any other value as the one key that it stands for. */
    default Yaml orUnder(String key) {
        return (this instanceof Mapping || isNothing())
                ? this
                : new Mapping(place(), List.of(new Entry(new Text(place(), key, true), this)));
    }

    default List<Entry> asEntries(String what) {
        if (this instanceof Mapping || isNothing()) {
            return entries();
        }
        throw error(what + " takes keys and values, like {key: value}, not "
                + (this instanceof Text text ? Vocabulary.quote(text.text) : "a list"));
    }
}
