package io.qpsim.scenarios.internal.explore;

import io.qpsim.verbs.Simulation;
import io.qpsim.wire.Fault;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/**
 * What is explored, on one transport: a scenario or a Java program. Any thread may run it.
 *
 * @param <S> its own type
 * @param <F> how it fails
 */
interface Subject<S extends Subject<S, F>, F> {
    Choices choicesOf(long seed);

    /** Runs once. Before anything happens, {@code attach} gets the simulation and the faults of its chaos. */
    Outcome<F> run(Choices choices, BiConsumer<Simulation, List<Fault.Armed>> attach);

    /** What a run's failure depends on. Where no seed passes, a smaller subject must give an equal one. */
    Object context(Choices choices);

    /** Failures with the same text here are one group. */
    String likeness(F failure);

    /** The subjects that have one part fewer. Each is empty if what is left makes no sense. */
    List<Supplier<Optional<S>>> smaller();

    default Outcome<F> run(Choices choices) {
        return run(choices, (simulation, chaos) -> {});
    }

    default Trial trial(long seed) {
        OrderDigest ordering = new OrderDigest();
        Outcome<F> outcome = run(choicesOf(seed), (simulation, chaos) -> simulation.observe(ordering));
        return new Trial(
                seed,
                ordering.digest(),
                outcome.failure().map(this::likeness),
                outcome.excuse(),
                outcome.skippedCount(),
                outcome.skipped(),
                outcome.findings().stream().map(Outcome::kindOf).distinct().toList());
    }

    /** Leaves out the numbers that differ from run to run, but keeps rule ids and Terminate causes. */
    static String withoutNumbers(String text) {
        return text.replaceAll("0x\\p{XDigit}+|(?<![-/\\d])\\d[\\d.]*(?![/\\d])([mun]?s\\b)?", "#");
    }
}
