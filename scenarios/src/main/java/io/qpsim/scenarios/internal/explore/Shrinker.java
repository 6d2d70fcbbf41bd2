package io.qpsim.scenarios.internal.explore;

import io.qpsim.verbs.Simulation;
import io.qpsim.wire.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Takes out one fault or step at a time, for as long as a run fails alike. */
final class Shrinker<S extends Subject<S, F>, F> {
    private static final int MOST_TRIES = 2000;
    private static final int MOST_PINNED = 500;

    private final F failure;
    private final String likeness;
    private final Optional<Choices> passing;
    private final BooleanSupplier mayGoOn;
    private S subject;
    private Choices choices;
    private int tries;

    Shrinker(S whole, long seed, OptionalLong passingSeed, BooleanSupplier mayGoOn) {
        this.mayGoOn = mayGoOn;
        subject = whole;
        choices = whole.choicesOf(seed);
        passing = passingSeed.stream().mapToObj(whole::choicesOf).findFirst();
        List<Mishap> pinned = new ArrayList<>();
        failure = whole.run(choices, simulation -> pinHits(simulation, pinned))
                .orElseThrow(
                        () -> new IllegalStateException(
                                "seed " + seed
                                        + " failed once and then passed, so its run depends on more than the seed: look for static state, real time or threads"));
        likeness = whole.likeness(failure);
        if (!choices.chaos().isEmpty() && pinned.size() < MOST_PINNED) {
            adopt(choices.with(pinned));
        }
        boolean shrunk = true;
        while (shrunk) {
            shrunk = sweep(() -> choices.calmer(), this::adopt);
            shrunk |= sweep(
                    () -> subject.smaller(),
                    smaller ->
                            hasTriesLeft() && smaller.get().filter(this::adopt).isPresent());
        }
    }

    /** As the whole subject showed it. */
    F failure() {
        return failure;
    }

    S subject() {
        return subject;
    }

    Choices choices() {
        return choices;
    }

    /** A chance says little, so each packet that it hits becomes a fault of its own, which can be taken out alone. */
    private void pinHits(Simulation simulation, List<Mishap> pinned) {
        List<Fault.Armed> armed = Subject.inject(choices, simulation);
        long[] seen = new long[armed.size()];
        simulation.observe(event -> {
            for (int i = 0; i < seen.length && pinned.size() < MOST_PINNED; i++) {
                if (armed.get(i).hits() > seen[i]) {
                    seen[i]++;
                    pinned.add(choices.chaos().get(i).pinnedTo(armed.get(i).matches()));
                }
            }
        });
    }

    /** After a candidate is taken, the same place in the new list holds the next one. */
    private static <C> boolean sweep(Supplier<List<C>> candidates, Predicate<C> take) {
        boolean any = false;
        List<C> left = candidates.get();
        int i = 0;
        while (i < left.size()) {
            if (take.test(left.get(i))) {
                any = true;
                left = candidates.get();
            } else {
                i++;
            }
        }
        return any;
    }

    private boolean adopt(Choices calmer) {
        boolean alike = hasTriesLeft() && failsAlike(subject, calmer);
        choices = alike ? calmer : choices;
        return alike;
    }

    /**
     * A race must stay a race. Without the second run, taking out a receive would count as shrinking a receive that
     * comes late.
     */
    private boolean adopt(S smaller) {
        boolean alike =
                failsAlike(smaller, choices) && passing.flatMap(smaller::run).isEmpty();
        subject = alike ? smaller : subject;
        return alike;
    }

    private boolean hasTriesLeft() {
        return tries++ < MOST_TRIES && mayGoOn.getAsBoolean();
    }

    private boolean failsAlike(S candidate, Choices under) {
        return candidate.run(under).map(candidate::likeness).equals(Optional.of(likeness));
    }
}
