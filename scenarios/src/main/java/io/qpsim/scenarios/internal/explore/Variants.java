package io.qpsim.scenarios.internal.explore;

import io.qpsim.codes.Transport;
import io.qpsim.config.internal.Units;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.scenarios.internal.yaml.Yaml;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Writes one seed's choices into a scenario's tree. The tree that is run is therefore its own reproducer. */
final class Variants {
    private final Scenario scenario;
    private final Yaml base;
    private final boolean chaos;

    Variants(Scenario scenario, Yaml root, String defaultProfile, Optional<Path> config, boolean chaos) {
        this.scenario = scenario;
        // Nothing mends loss on UC and UD, or for a raw host without TCP, so no program could survive it there.
        this.chaos = chaos
                && (scenario.transport() == Transport.IWARP
                        || !(Trees.has(root, "type", type -> type.matches(".*u[cd]"))
                                || scenario.hosts().stream()
                                        .anyMatch(host -> host.profile().isEmpty())));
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
                this::withAbsolutePaths);
        Yaml configured = config.map(
                        file -> Trees.with(tree, "config", file.toAbsolutePath().toString()))
                .orElse(tree);
        base = this.chaos ? withoutTimesAndCounts(configured) : configured;
    }

    /** Seeds take turns: with and without jitter, and one in four with uniform choice. */
    Yaml of(long seed) {
        Yaml tree = Trees.with(
                Trees.with(base, "seed", Long.toString(seed)), "strategy", seed % 4 == 1 ? "uniform" : "pct");
        if (seed / 4 % 2 == 1) {
            tree = Trees.with(tree, "jitter", scenario.link().latency().toNanos() / 2 + "ns");
        }
        return chaos ? withChaos(tree, seed) : tree;
    }

    private Yaml withChaos(Yaml tree, long seed) {
        List<Yaml> faults =
                new ArrayList<>(Trees.get(tree, "faults").map(Yaml::asList).orElse(List.of()));
        for (String kind : scenario.transport() == Transport.IWARP
                ? List.of("drop", "duplicate", "delay")
                : List.of("drop", "duplicate", "delay", "corrupt")) {
            long choice = ((seed + kind.hashCode()) * 0x9E3779B97F4A7C15L * (2L * kind.hashCode() + 1)) >>> 33;
            Yaml keys = Trees.with(
                    Trees.empty(tree), "chance", List.of("0.5%", "1%", "3%").get((int) (choice / 2 % 3)));
            if (choice % 2 == 0) {
                faults.add(Trees.with(
                        Trees.empty(tree),
                        kind,
                        kind.equals("delay") ? Trees.with(keys, "by", (1 + choice / 6 % 100) + "us") : keys));
            }
        }
        return Trees.with(tree, "faults", new Yaml.Sequence(tree.place(), faults));
    }

    /** Loss changes when things happen and how many packets they take, and a correct program does not mind. */
    private static Yaml withoutTimesAndCounts(Yaml tree) {
        Yaml relaxed = Trees.everyMapping(tree, mapping -> Trees.without(mapping, "within"));
        return Trees.without(
                Trees.get(relaxed, "expect")
                        .map(expect -> Trees.with(relaxed, "expect", Trees.without(expect, "wire", "cpl", "metrics")))
                        .orElse(relaxed),
                "time_limit");
    }

    private Yaml withAbsolutePaths(Yaml mapping) {
        Yaml edited = mapping;
        for (String key : List.of("script", "config")) {
            if (Trees.get(mapping, key).orElse(mapping) instanceof Yaml.Text path) {
                edited = Trees.with(
                        edited,
                        key,
                        scenario.file()
                                .resolveSibling(path.text())
                                .toAbsolutePath()
                                .toString());
            }
        }
        return edited;
    }
}
