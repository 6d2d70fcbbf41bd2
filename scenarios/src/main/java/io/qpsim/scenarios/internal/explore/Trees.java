package io.qpsim.scenarios.internal.explore;

import io.qpsim.scenarios.internal.yaml.Yaml;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Small edits of a scenario's tree. Each gives a new tree. */
final class Trees {
    private Trees() {}

    static Optional<Yaml> get(Yaml mapping, String key) {
        return mapping.entries().stream()
                .filter(entry -> entry.name().equals(key))
                .map(Yaml.Entry::value)
                .findFirst();
    }

    /** A new key goes before the collections, where a reader looks for it. */
    static Yaml with(Yaml mapping, String key, Yaml value) {
        List<Yaml.Entry> entries = new ArrayList<>(mapping.entries());
        Yaml.Entry entry = new Yaml.Entry(text(mapping, key), value);
        int at = entries.stream().map(Yaml.Entry::name).toList().indexOf(key);
        if (at >= 0) {
            entries.set(at, entry);
        } else {
            long texts = entries.stream()
                    .takeWhile(other -> other.value() instanceof Yaml.Text)
                    .count();
            entries.add((int) texts, entry);
        }
        return new Yaml.Mapping(mapping.place(), entries);
    }

    static Yaml with(Yaml mapping, String key, String value) {
        return with(mapping, key, text(mapping, value));
    }

    static Yaml without(Yaml mapping, String... keys) {
        return new Yaml.Mapping(
                mapping.place(),
                mapping.entries().stream()
                        .filter(entry -> !List.of(keys).contains(entry.name()))
                        .toList());
    }

    static Yaml.Text text(Yaml near, String text) {
        return new Yaml.Text(near.place(), text, true);
    }

    static Yaml empty(Yaml near) {
        return new Yaml.Mapping(near.place(), List.of());
    }

    static Yaml mapValues(Yaml mapping, UnaryOperator<Yaml> edit) {
        return new Yaml.Mapping(
                mapping.place(),
                mapping.entries().stream()
                        .map(entry -> new Yaml.Entry(entry.key(), edit.apply(entry.value())))
                        .toList());
    }

    /** What is under the key {@code exec}, if the mapping is such a step, and is not of a host with that name. */
    static Optional<Yaml> execOf(Yaml mapping) {
        return get(mapping, "exec")
                .map(value -> value.orUnder("command"))
                .filter(step -> get(step, "command").isPresent());
    }

    /** Edits every mapping in a tree, inner ones first. The keys of an exec step's environment are not ours. */
    static Yaml everyMapping(Yaml node, UnaryOperator<Yaml> edit) {
        if (node instanceof Yaml.Sequence list) {
            return new Yaml.Sequence(
                    list.place(),
                    list.items().stream().map(item -> everyMapping(item, edit)).toList());
        }
        if (execOf(node).isPresent()) {
            return edit.apply(node);
        }
        return node instanceof Yaml.Mapping ? edit.apply(mapValues(node, value -> everyMapping(value, edit))) : node;
    }

    /** Whether this key, at any depth, has such a value or a list with one. The value is given in lower case. */
    static boolean has(Yaml node, String key, Predicate<String> value) {
        return everywhere(node, key)
                .flatMap(found -> found.asList().stream())
                .anyMatch(found -> found instanceof Yaml.Text text
                        && value.test(text.text().strip().toLowerCase(Locale.ROOT)));
    }

    private static Stream<Yaml> everywhere(Yaml node, String key) {
        Stream<Yaml> children = node instanceof Yaml.Sequence list
                ? list.items().stream()
                : node.entries().stream().map(Yaml.Entry::value);
        return Stream.concat(get(node, key).stream(), children.flatMap(child -> everywhere(child, key)));
    }

    /** The trees that have one step or one fault fewer, each made only when it is asked for. */
    static List<Supplier<Yaml>> oneFewer(Yaml node, boolean isRemovable) {
        List<Supplier<Yaml>> smaller = new ArrayList<>();
        if (node instanceof Yaml.Sequence list) {
            for (int i = list.items().size() - 1; i >= 0; i--) {
                int at = i;
                // A program fails in one way whatever is wrong, even if that is the lack of its peer.
                if (isRemovable && execOf(list.items().get(at)).isEmpty()) {
                    smaller.add(() -> replace(list, at, List.of()));
                }
                oneFewer(list.items().get(at), isRemovable)
                        .forEach(item -> smaller.add(() -> replace(list, at, List.of(item.get()))));
            }
        }
        for (Yaml.Entry entry : node.entries()) {
            boolean holdsSteps = List.of("steps", "after_reboot", "faults", "parallel", "threads")
                    .contains(entry.name());
            oneFewer(entry.value(), holdsSteps)
                    .forEach(value -> smaller.add(() -> new Yaml.Mapping(
                            node.place(),
                            node.entries().stream()
                                    .map(other -> other.key().equals(entry.key())
                                            ? new Yaml.Entry(entry.key(), value.get())
                                            : other)
                                    .toList())));
        }
        return smaller;
    }

    private static Yaml replace(Yaml.Sequence list, int at, List<Yaml> items) {
        List<Yaml> all = new ArrayList<>(list.items());
        all.remove(at);
        all.addAll(at, items);
        return new Yaml.Sequence(list.place(), all);
    }
}
