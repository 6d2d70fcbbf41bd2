package io.qpsim.scenarios.internal.explore;

import io.qpsim.scenarios.internal.file.ScenarioReader;
import io.qpsim.scenarios.internal.run.Failure;
import io.qpsim.scenarios.internal.run.Result;
import io.qpsim.scenarios.internal.run.Runner;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.scenarios.internal.yaml.InputError;
import io.qpsim.scenarios.internal.yaml.Yaml;
import io.qpsim.scenarios.internal.yaml.YamlReader;
import io.qpsim.scenarios.internal.yaml.YamlWriter;
import io.qpsim.trace.Event;
import io.qpsim.wire.WireEvent;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ForkJoinPool;
import java.util.function.BooleanSupplier;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/** Explores one scenario on one transport. Seeds run in parallel but are judged in order, so the result does not depend on the number of threads. */
public final class Explorer {
    private static final int BATCH = 128;
    private static final int MOST_KINDS_OF_FAILURE = 20;
    private static final int MOST_SHRINKING_RUNS = 2000;

    /** One kind of failure: the first seed that showed it, and the smallest scenario that still does. */
    public record Find(long seed, long runs, Failure failure, String reproducer) {}

    public record Report(Scenario scenario, long runs, long distinctTraces, List<Find> finds) {}

    private record Trial(long seed, long ordering, Optional<Failure> failure) {}

    private final ScenarioReader reader;
    private final Scenario scenario;
    private final Variants variants;

    public Explorer(ScenarioReader reader, Scenario scenario, Optional<Path> config, boolean chaos) {
        this.reader = new ScenarioReader(reader.settings());
        this.scenario = scenario;
        variants = new Variants(
                scenario,
                YamlReader.read(scenario.file()),
                reader.defaultProfile().name(),
                config,
                chaos);
    }

    /**
     * Runs the seeds from 1, and shrinks each kind of failure.
     *
     * @param goOn is asked between batches, with the number of runs so far
     * @param mayShrink false leaves what is found as it is
     */
    public Report explore(long mostRuns, int jobs, LongPredicate goOn, BooleanSupplier mayShrink) {
        Set<Long> orderings = new HashSet<>();
        Map<String, Find> finds = new LinkedHashMap<>();
        OptionalLong passing = OptionalLong.empty();
        long runs = 0;
        ForkJoinPool pool = new ForkJoinPool(jobs);
        try {
            while (runs < mostRuns && goOn.test(runs)) {
                LongStream seeds = LongStream.rangeClosed(runs + 1, Math.min(mostRuns, runs + BATCH));
                for (Trial trial : pool.submit(() -> seeds.parallel()
                                .mapToObj(seed -> run(variants.of(seed)))
                                .toList())
                        .join()) {
                    runs++;
                    orderings.add(trial.ordering);
                    passing = (passing.isEmpty() && trial.failure.isEmpty()) ? OptionalLong.of(trial.seed) : passing;
                    trial.failure
                            .filter(failure ->
                                    finds.size() < MOST_KINDS_OF_FAILURE || finds.containsKey(likeness(failure)))
                            .ifPresent(failure -> finds.merge(
                                    likeness(failure),
                                    new Find(trial.seed, 1, failure, ""),
                                    (first, next) -> new Find(first.seed, first.runs + 1, first.failure, "")));
                }
            }
        } finally {
            pool.shutdown();
        }
        OptionalLong witness = passing;
        return new Report(
                scenario,
                runs,
                orderings.size(),
                finds.values().stream()
                        .map(find -> new Find(
                                find.seed, find.runs, find.failure, YamlWriter.write(shrink(find, witness, mayShrink))))
                        .toList());
    }

    /** Failures of one kind are alike if the same fault came first, or with no fault, if their messages differ only in numbers. */
    private static String likeness(Failure failure) {
        String text = failure.firstFault()
                .map(fault -> fault.origin() + " " + fault.detail().describe())
                .orElse(failure.host() + " " + failure.message().replaceFirst("(?s);.*", ""));
        return failure.kind() + " "
                + text.replaceAll("0x\\p{XDigit}+|(?<![-/\\d])\\d[\\d.]*(?![/\\d])([mun]?s\\b)?", "#");
    }

    /** Takes out one step or fault at a time, for as long as it fails alike. */
    private Yaml shrink(Find find, OptionalLong passingSeed, BooleanSupplier mayShrink) {
        Yaml smallest = variants.of(find.seed);
        int budget = MOST_SHRINKING_RUNS;
        boolean shrunk = true;
        while (shrunk) {
            shrunk = false;
            List<Supplier<Yaml>> candidates = Trees.oneFewer(smallest, false);
            for (int i = 0; i < candidates.size() && budget-- > 0 && mayShrink.getAsBoolean(); i++) {
                Yaml candidate = candidates.get(i).get();
                if (stillShows(candidate, find, passingSeed)) {
                    smallest = candidate;
                    shrunk = true;
                    candidates = Trees.oneFewer(smallest, false);
                    i--;
                }
            }
        }
        return smallest;
    }

    /** A race must stay a race. Without the second run, taking out a receive would count as shrinking a receive that comes late. */
    private boolean stillShows(Yaml candidate, Find find, OptionalLong passingSeed) {
        try {
            return run(candidate)
                            .failure
                            .filter(failure -> likeness(failure).equals(likeness(find.failure)))
                            .isPresent()
                    && passingSeed.stream()
                            .allMatch(seed -> run(withChoicesOf(variants.of(seed), candidate))
                                    .failure
                                    .isEmpty());
        } catch (InputError needsWhatWasTakenOut) {
            return false;
        }
    }

    private static Yaml withChoicesOf(Yaml other, Yaml candidate) {
        Yaml tree = Trees.without(candidate, "jitter");
        for (String key : List.of("seed", "strategy", "jitter")) {
            Optional<Yaml> value = Trees.get(other, key);
            tree = value.isPresent() ? Trees.with(tree, key, value.get()) : tree;
        }
        return tree;
    }

    private Trial run(Yaml tree) {
        Scenario variant = reader.read(scenario.file(), tree).get(0);
        long[] ordering = {0};
        Result result = Runner.run(
                variant,
                variant.seed(),
                false,
                simulation ->
                        simulation.observe(event -> ordering[0] = ordering[0] * 0x9E3779B97F4A7C15L + kindOf(event)));
        return new Trial(variant.seed(), ordering[0], result.failure());
    }

    /** What happened where, without times and identifiers. */
    private static int kindOf(Event event) {
        String what = event.detail() instanceof WireEvent.Sent sent
                ? sent.packet().op().name()
                : event.detail().getClass().getName();
        return Objects.hash(event.origin().host(), event.origin().qp(), what);
    }
}
