package io.qpsim.scenarios.internal.explore;

import io.qpsim.codes.Transport;
import io.qpsim.config.internal.Units;
import io.qpsim.scenarios.internal.run.Runner;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.scenarios.internal.yaml.Yaml;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes into a scenario's tree what flags and its place on disk gave it, so that it runs the same from anywhere. */
final class Standalone {
    private Standalone() {}

    static Yaml of(Scenario scenario, Yaml root, String defaultProfile, Optional<Path> config) {
        Yaml hosts = Trees.mapValues(
                Trees.get(root, "hosts").orElseThrow(),
                host -> (Trees.get(host, "profile").isPresent() || Trees.has(host, "raw", Units::bool))
                        ? host
                        : Trees.with(host, "profile", defaultProfile));
        Yaml tree = Trees.everyMapping(
                Trees.with(
                        Trees.with(root, "hosts", hosts),
                        "transport",
                        scenario.transport().toString()),
                mapping -> withAbsolutePaths(mapping, scenario.file()));
        return config.filter(file -> Trees.get(tree, "config").isEmpty())
                .map(file -> Trees.with(tree, "config", file.toAbsolutePath().toString()))
                .orElse(tree);
    }

    /** Nothing mends loss on UC and UD, or for a raw host without TCP, so no program could survive chaos there. */
    static boolean survivesLoss(Scenario scenario, Yaml tree) {
        return scenario.transport() == Transport.IWARP
                || !(Trees.has(tree, "type", type -> type.matches(".*u[cd]"))
                        || scenario.hosts().stream()
                                .anyMatch(host -> host.profile().isEmpty()));
    }

    /** Loss changes when things happen and how many packets they take, and a correct program does not mind. */
    static Yaml withoutTimesAndCounts(Yaml tree) {
        Yaml untimed = Trees.everyMapping(
                tree,
                mapping -> Trees.get(mapping, "within").orElse(mapping) instanceof Yaml.Text
                        ? Trees.without(mapping, "within")
                        : mapping);
        Yaml relaxed =
                Trees.get(tree, "expect").filter(Standalone::mayObserveAnError).isPresent()
                        ? Trees.with(untimed, "unobserved_errors", "ignore")
                        : untimed;
        return Trees.without(
                Trees.get(relaxed, "expect")
                        .map(expect -> Trees.with(relaxed, "expect", Trees.without(expect, "wire", "cpl", "metrics")))
                        .orElse(relaxed),
                "time_limit");
    }

    /** If what is left out was all that observed an error, nothing would. */
    private static boolean mayObserveAnError(Yaml expect) {
        return Stream.of("cpl", "cause", "syndrome", "reason").anyMatch(key -> Trees.mentions(expect, key))
                || Runner.OPS_OF_FAILURE.stream().anyMatch(op -> Trees.has(expect, "op", op.toString()::equals));
    }

    private static Yaml withAbsolutePaths(Yaml mapping, Path file) {
        Yaml edited = mapping;
        for (String key : List.of("script", "config")) {
            if (Trees.get(mapping, key).orElse(mapping) instanceof Yaml.Text path) {
                edited = Trees.with(
                        edited,
                        key,
                        file.resolveSibling(path.text()).toAbsolutePath().toString());
            }
        }
        return edited;
    }
}
