package io.qpsim.scenarios.internal.format;

import io.qpsim.scenarios.internal.yaml.Yaml;
import java.util.Set;
import java.util.stream.Stream;

/** What a step's keys alone tell. A step for another transport cannot be read any further. */
final class Outline {
    private static final Set<String> HOLDERS = Set.of("repeat", "parallel", "steps", "threads");

    private Outline() {}

    static boolean holdsSteps(Yaml step) {
        return step.entries().stream().anyMatch(entry -> HOLDERS.contains(entry.name()));
    }

    /** The lines of the {@code expect_} and {@code exec} steps in it, and of the calls that say how they must end. */
    static Stream<Integer> expectationsIn(Yaml node) {
        if (node instanceof Yaml.Text word) {
            return Words.fold(word.text()).matches("expect_.*|exec")
                    ? Stream.of(word.place().line())
                    : Stream.empty();
        }
        if (node instanceof Yaml.Sequence list) {
            return list.items().stream().flatMap(Outline::expectationsIn);
        }
        return node.entries().stream().flatMap(entry -> {
            if (HOLDERS.contains(entry.name())) {
                return expectationsIn(entry.value());
            }
            return entry.value().entries().stream().anyMatch(Outline::saysHowItEnds)
                    ? Stream.of(entry.key().place().line())
                    : expectationsIn(entry.key());
        });
    }

    private static boolean saysHowItEnds(Yaml.Entry key) {
        return key.name().equals("expect")
                || ((key.name().equals("errno") || key.name().equals("found")) && !Keys.isAny(key.value()));
    }
}
