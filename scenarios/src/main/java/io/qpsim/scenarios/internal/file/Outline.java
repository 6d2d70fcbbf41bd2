package io.qpsim.scenarios.internal.file;

import io.qpsim.scenarios.internal.yaml.Yaml;
import java.util.Set;
import java.util.stream.Stream;

/** What a step's keys alone tell. A step for another transport cannot be read any further. */
final class Outline {
    private static final Set<String> HOLDERS = Set.of("repeat", "parallel", "steps", "threads");

    private Outline() {}

    static boolean holdsSteps(Yaml step) {
        return entries(step).anyMatch(entry -> HOLDERS.contains(keyOf(entry)));
    }

    /** The lines of the {@code expect_} steps in it, and of the calls that say how they must end. */
    static Stream<Integer> expectationsIn(Yaml node) {
        if (node instanceof Yaml.Text word) {
            return Words.fold(word.text()).startsWith("expect_")
                    ? Stream.of(word.place().line())
                    : Stream.empty();
        }
        if (node instanceof Yaml.Sequence list) {
            return list.items().stream().flatMap(Outline::expectationsIn);
        }
        return entries(node).flatMap(entry -> {
            if (HOLDERS.contains(keyOf(entry))) {
                return expectationsIn(entry.value());
            }
            return entries(entry.value()).anyMatch(Outline::saysHowItEnds)
                    ? Stream.of(entry.key().place().line())
                    : expectationsIn(entry.key());
        });
    }

    private static boolean saysHowItEnds(Yaml.Entry key) {
        return keyOf(key).equals("expect") || (keyOf(key).equals("errno") && !Keys.isAny(key.value()));
    }

    private static Stream<Yaml.Entry> entries(Yaml node) {
        return node instanceof Yaml.Mapping mapping ? mapping.entries().stream() : Stream.empty();
    }

    private static String keyOf(Yaml.Entry entry) {
        return Words.fold(entry.key().text());
    }
}
