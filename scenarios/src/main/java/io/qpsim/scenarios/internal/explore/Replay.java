package io.qpsim.scenarios.internal.explore;

import io.qpsim.scenarios.internal.format.ScenarioReader;
import io.qpsim.scenarios.internal.run.Failure;
import io.qpsim.scenarios.internal.run.Programs;
import io.qpsim.scenarios.internal.run.Result;
import io.qpsim.scenarios.internal.run.Runner;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.scenarios.internal.run.SeedSearch;
import io.qpsim.scenarios.internal.yaml.Yaml;
import io.qpsim.scenarios.internal.yaml.YamlReader;
import io.qpsim.verbs.Simulation;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The run that is to be reported for a scenario. That is its own, unless it is a reproducer whose seed has lost its
 * meaning: another version may draw another order from it, and would then pass a bug that is still there.
 *
 * @param search empty unless it is a reproducer
 */
public record Replay(Scenario scenario, long seed, Optional<SeedSearch> search) {
    /** Under a seed that the user has chosen, or in a runtime whose order no seed fixes. */
    public static Replay withoutSearch(Scenario scenario, long seed) {
        return new Replay(
                scenario,
                seed,
                scenario.reproduces()
                        .map(saved -> new SeedSearch(
                                saved.version(),
                                scenario.seed(),
                                isOfThisVersion(saved)
                                        ? SeedSearch.Verdict.SAME_VERSION
                                        : SeedSearch.Verdict.NOT_SEARCHED,
                                0,
                                0)));
    }

    /**
     * Nothing observes the runs of a search.
     *
     * @param reader the one that has read the scenario
     * @param beforeEachRun of a search; it may throw to end it
     */
    public static Replay of(ScenarioReader reader, Scenario scenario, Runnable beforeEachRun) {
        return scenario.reproduces()
                .filter(saved -> !isOfThisVersion(saved))
                .map(saved -> new Searcher(scenario, saved, beforeEachRun).search(reader))
                .orElseGet(() -> withoutSearch(scenario, scenario.seed()));
    }

    public Result run(Result.Flags flags, Programs.Terminal terminal, Consumer<Simulation> attach) {
        return LogLabels.around(scenario, seed, () -> Runner.run(scenario, seed, flags.concurrent(), terminal, attach))
                .with(flags, search);
    }

    private static boolean isOfThisVersion(Scenario.Reproduces saved) {
        return BuildDigest.versionOfOurCode().equals(Optional.of(saved.version()));
    }

    private static final class Searcher {
        private final Scenario scenario;
        private final Scenario.Reproduces saved;
        private final Runnable beforeEachRun;
        private long runs;
        private long otherFailures;

        Searcher(Scenario scenario, Scenario.Reproduces saved, Runnable beforeEachRun) {
            this.scenario = scenario;
            this.saved = saved;
            this.beforeEachRun = beforeEachRun;
        }

        Replay search(ScenarioReader reader) {
            if (failureOf(scenario.seed()).isPresent()) {
                return replay(scenario, scenario.seed(), SeedSearch.Verdict.STILL_FAILS);
            }
            for (long seed = 1; seed <= SeedSearch.SEEDS; seed++) {
                if (isTheSavedOne(failureOf(seed))) {
                    return replay(scenario, seed, SeedSearch.Verdict.FOUND);
                }
            }
            ScenarioSubject subject = withChaosUnpinned(reader);
            for (long seed = 1; seed <= SeedSearch.SEEDS; seed++) {
                beforeEachRun.run();
                Choices choices = subject.choicesOf(seed);
                if (isTheSavedOne(subject.run(choices).failure())) {
                    return replay(subject.writtenOut(choices), seed, SeedSearch.Verdict.FOUND_BY_EXPLORING);
                }
            }
            return replay(scenario, scenario.seed(), SeedSearch.Verdict.NOT_FOUND);
        }

        /** The nth packet may be another one in this version, whatever the seed, so chaos must be drawn anew. */
        private ScenarioSubject withChaosUnpinned(ScenarioReader reader) {
            Yaml tree = YamlReader.read(scenario.file());
            List<Yaml> faults = Trees.get(tree, "faults").map(Yaml::asList).orElse(List.of());
            List<Yaml> own = faults.stream()
                    .filter(fault -> !(scenario.takesChaos() && ChaosFault.isPinned(fault)))
                    .toList();
            return new ScenarioSubject(
                    new ScenarioReader(
                            reader.settings(),
                            reader.defaultProfile(),
                            List.of(scenario.transport()),
                            false,
                            reader.strict()),
                    scenario.file(),
                    Trees.with(tree, "faults", new Yaml.Sequence(tree.place(), own)),
                    own.size() < faults.size());
        }

        private Optional<Failure> failureOf(long seed) {
            beforeEachRun.run();
            return Runner.run(scenario, seed, false, simulation -> {}).failure();
        }

        private boolean isTheSavedOne(Optional<Failure> failure) {
            boolean isIt = failure.map(Failure::identity).equals(Optional.of(saved.failure()));
            runs++;
            otherFailures += failure.isPresent() && !isIt ? 1 : 0;
            return isIt;
        }

        private Replay replay(Scenario written, long seed, SeedSearch.Verdict verdict) {
            return new Replay(
                    written,
                    seed,
                    Optional.of(new SeedSearch(saved.version(), scenario.seed(), verdict, runs, otherFailures)));
        }
    }
}
