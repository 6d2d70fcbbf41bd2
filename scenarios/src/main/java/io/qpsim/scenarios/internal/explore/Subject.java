package io.qpsim.scenarios.internal.explore;

import io.qpsim.verbs.Simulation;
import io.qpsim.wire.Fault;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * What is explored, on one transport: a scenario or a Java program. Any thread may run it.
 *
 * @param <S> its own type
 * @param <F> how it fails
 */
interface Subject<S extends Subject<S, F>, F> {
    Choices choicesOf(long seed);

    /** Runs once. The chaos is not its concern: {@code attach} injects that before anything happens. */
    Optional<F> run(Choices choices, Consumer<Simulation> attach);

    /** Failures with the same text here are one group. */
    String likeness(F failure);

    /** The subjects that have one part fewer. Each is empty if what is left makes no sense. */
    List<Supplier<Optional<S>>> smaller();

    default Optional<F> run(Choices choices) {
        return run(choices, simulation -> inject(choices, simulation));
    }

    default Trial trial(long seed) {
        Choices choices = choicesOf(seed);
        Ordering ordering = new Ordering();
        Optional<F> failure = run(choices, simulation -> {
            simulation.observe(ordering);
            inject(choices, simulation);
        });
        return new Trial(seed, ordering.digest(), failure.map(this::likeness));
    }

    static List<Fault.Armed> inject(Choices choices, Simulation simulation) {
        return choices.chaos().stream()
                .map(Mishap::toFault)
                .map(simulation::inject)
                .toList();
    }

    /** Leaves out the numbers that differ from run to run, but keeps rule ids and Terminate causes. */
    static String withoutNumbers(String text) {
        return text.replaceAll("0x\\p{XDigit}+|(?<![-/\\d])\\d[\\d.]*(?![/\\d])([mun]?s\\b)?", "#");
    }
}
