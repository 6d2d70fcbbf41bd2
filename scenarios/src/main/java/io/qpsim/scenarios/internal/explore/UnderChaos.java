package io.qpsim.scenarios.internal.explore;

import io.qpsim.scenarios.internal.run.Result;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.scenarios.internal.yaml.Yaml;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Loss changes when things happen and how many packets they take, and a correct program does not mind. */
final class UnderChaos {
    private UnderChaos() {}

    /** Patterns stay, with any count, because they may be what observes an error. */
    static Yaml withoutTimesAndCounts(Yaml tree) {
        Yaml untimed = Trees.without(
                Trees.everyMapping(
                        tree, mapping -> deadlineOf(mapping).isPresent() ? Trees.without(mapping, "within") : mapping),
                "time_limit");
        return Trees.get(untimed, "expect")
                .map(expect -> Trees.with(
                        untimed, "expect", anyCount(anyCount(Trees.without(expect, "metrics"), "wire"), "cpl")))
                .orElse(untimed);
    }

    static List<Result.Skip> leftOut(Yaml tree, Scenario scenario) {
        List<Integer> lines = new ArrayList<>();
        Trees.everyMapping(tree, mapping -> {
            deadlineOf(mapping).ifPresent(deadline -> lines.add(deadline.place().line()));
            return mapping;
        });
        scenario.expect().wire().forEach(pattern -> lines.add(pattern.line()));
        scenario.expect().cpl().forEach(pattern -> lines.add(pattern.line()));
        scenario.expect().metrics().forEach(meter -> lines.add(meter.line()));
        return lines.stream()
                .map(line -> new Result.Skip(line, "chaos changes times and counts"))
                .toList();
    }

    /** A host may have the name {@code within}. */
    private static Optional<Yaml> deadlineOf(Yaml mapping) {
        return Trees.get(mapping, "within").filter(value -> value instanceof Yaml.Text && !value.isNothing());
    }

    private static Yaml anyCount(Yaml expect, String key) {
        return Trees.get(expect, key)
                .map(patterns -> Trees.with(
                        expect,
                        key,
                        new Yaml.Sequence(
                                patterns.place(),
                                patterns.asList().stream()
                                        .map(pattern -> Trees.with(pattern, "count", "any"))
                                        .toList())))
                .orElse(expect);
    }
}
