package io.qpsim.scenarios.internal.explore;

import io.qpsim.verbs.HostEvent;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.LongPredicate;

/**
 * Hands out seeds and groups their failures. They are judged in order, so the result does not depend on who ran them.
 */
final class Search {
    private static final int LARGEST_BATCH = 64;
    private static final int MOST_GROUPS = 20;

    /** Counting stops here, so that memory does. */
    private static final int MOST_ORDERINGS = 1_000_000;

    private static final long PATIENCE_MILLIS = 200;

    /** Failures or findings that are alike, and the first seed that showed one. */
    record Group(long seed, long runs) {
        Group and(Group later) {
            return new Group(seed, runs + later.runs);
        }
    }

    private record Pending(SeedRunner.Batch batch, CompletableFuture<List<Trial>> trials) {}

    private final Set<Long> orderings = new HashSet<>();
    private final Map<String, Group> groups = new LinkedHashMap<>();
    private OptionalLong passingSeed = OptionalLong.empty();
    private final Map<String, Long> excused = new TreeMap<>();
    private Optional<Trial> mostSkipped = Optional.empty();
    private final Map<HostEvent.Finding.Kind, Group> findings = new EnumMap<>(HostEvent.Finding.Kind.class);
    private long runs;

    /** {@code goOn} is asked often, with the number of runs so far. */
    Search(SeedRunner runner, long firstSeed, long mostRuns, LongPredicate goOn, BooleanSupplier patient) {
        Queue<Pending> pending = new ArrayDeque<>();
        long handedOut = 0;
        while (runs < mostRuns) {
            while (handedOut < mostRuns && pending.size() < Math.max(1, runner.capacity())) {
                // Batches start small, so that a few slow runs still use every thread.
                int count = (int) Math.min(mostRuns - handedOut, Math.min(LARGEST_BATCH, 1 + handedOut / 16));
                SeedRunner.Batch batch = new SeedRunner.Batch(firstSeed + handedOut, count);
                pending.add(new Pending(batch, runner.run(batch)));
                handedOut += count;
            }
            Pending oldest = pending.remove();
            List<Trial> trials = await(oldest.trials, patient, () -> {
                if (!goOn.test(runs)) {
                    runner.hurry();
                }
            });
            trials.forEach(this::judge);
            if (trials.size() < oldest.batch.count()) {
                // Time is up, but what later seeds have found by now must not be lost.
                pending.forEach(later -> await(later.trials, patient, () -> {}).forEach(this::judge));
                return;
            }
        }
    }

    long runs() {
        return runs;
    }

    long distinctTraces() {
        return orderings.size();
    }

    List<Group> groups() {
        return List.copyOf(groups.values());
    }

    /** How many runs each reason has excused. */
    Map<String, Long> excused() {
        return Collections.unmodifiableMap(excused);
    }

    /** The first of the runs that passed with the most expectations skipped, if any were. */
    Optional<Trial> mostSkipped() {
        return mostSkipped;
    }

    /** Of the runs that passed. */
    Map<HostEvent.Finding.Kind, Group> findings() {
        return Collections.unmodifiableMap(findings);
    }

    OptionalLong passingSeed() {
        return passingSeed;
    }

    private static List<Trial> await(
            CompletableFuture<List<Trial>> trials, BooleanSupplier patient, Runnable meanwhile) {
        try {
            boolean lastTry;
            do {
                lastTry = !patient.getAsBoolean();
                meanwhile.run();
            } while (!trials.thenApply(done -> true)
                            .completeOnTimeout(false, PATIENCE_MILLIS, TimeUnit.MILLISECONDS)
                            .join()
                    && !lastTry);
            return trials.getNow(List.of());
        } catch (CompletionException wrapped) {
            throw wrapped.getCause() instanceof RuntimeException own ? own : wrapped;
        }
    }

    private void judge(Trial trial) {
        runs++;
        if (orderings.size() < MOST_ORDERINGS) {
            orderings.add(trial.ordering());
        }
        trial.excuse().ifPresent(why -> excused.merge(why, 1L, Long::sum));
        if (trial.skippedCount() > mostSkipped.map(Trial::skippedCount).orElse(0)) {
            mostSkipped = Optional.of(trial);
        }
        if (passingSeed.isEmpty() && trial.failure().isEmpty() && trial.excuse().isEmpty()) {
            passingSeed = OptionalLong.of(trial.seed());
        }
        trial.failure()
                .filter(likeness -> groups.size() < MOST_GROUPS || groups.containsKey(likeness))
                .ifPresent(likeness -> groups.merge(likeness, new Group(trial.seed(), 1), Group::and));
        trial.findings().forEach(kind -> findings.merge(kind, new Group(trial.seed(), 1), Group::and));
    }
}
