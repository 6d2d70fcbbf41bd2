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
    private static final long MOST_EVENTS = 20_000_000;
    private static final int MOST_PINNED = 500;

    private final F failure;
    private final String likeness;
    private final Optional<Choices> passing;
    private final BooleanSupplier mayGoOn;
    private S subject;
    private Choices choices;
    private int tries;
    private long events;
    /**
     * Without its receive, a Send is retried until the time limit. So a try may be only a few times as long as the
     * whole.
     */
    private long mostEventsOfATry = Long.MAX_VALUE;

    Shrinker(S whole, long seed, OptionalLong passingSeed, BooleanSupplier mayGoOn) {
        this.mayGoOn = mayGoOn;
        subject = whole;
        choices = whole.choicesOf(seed);
        passing = passingSeed.stream().mapToObj(whole::choicesOf).findFirst();
        List<ChaosFault> pinned = new ArrayList<>();
        failure = whole.run(choices, (simulation, armed) -> {
                    simulation.observe(event -> events++);
                    pinHits(simulation, armed, pinned);
                })
                .failure()
                .orElseThrow(() -> new DoesNotReplay(seed));
        likeness = whole.likeness(failure);
        passing.ifPresent(other -> run(whole, other));
        mostEventsOfATry = 10_000 + 4 * events;
        if (!choices.chaos().isEmpty() && pinned.size() < MOST_PINNED) {
            adopt(choices.with(pinned));
        }
        boolean shrunk = true;
        while (shrunk) {
            shrunk = sweep(() -> choices.calmer(), this::adopt);
            Predicate<S> keepsThePoint = keepsThePoint();
            shrunk |= sweep(
                    () -> subject.smaller(),
                    smaller -> hasTriesLeft()
                            && smaller.get()
                                    .filter(less -> adopt(less, keepsThePoint))
                                    .isPresent());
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
    private void pinHits(Simulation simulation, List<Fault.Armed> armed, List<ChaosFault> pinned) {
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

    /**
     * A race must stay a race, or taking out a receive would count as shrinking one that comes late. And what never
     * happens must keep the steps that were meant to bring it about.
     */
    private Predicate<S> keepsThePoint() {
        if (passing.isPresent()) {
            return smaller -> run(smaller, passing.get()).hasPassed();
        }
        Object context = subject.context(choices);
        return smaller -> smaller.context(choices).equals(context);
    }

    private boolean adopt(Choices calmer) {
        boolean alike = hasTriesLeft() && failsAlike(subject, calmer);
        choices = alike ? calmer : choices;
        return alike;
    }

    private boolean adopt(S smaller, Predicate<S> keepsThePoint) {
        boolean alike = failsAlike(smaller, choices) && keepsThePoint.test(smaller);
        subject = alike ? smaller : subject;
        return alike;
    }

    private boolean hasTriesLeft() {
        return tries++ < MOST_TRIES && events < MOST_EVENTS && mayGoOn.getAsBoolean();
    }

    private boolean failsAlike(S candidate, Choices under) {
        return run(candidate, under).failure().map(candidate::likeness).equals(Optional.of(likeness));
    }

    private Outcome<F> run(S candidate, Choices under) {
        boolean[] cutShort = {false};
        Outcome<F> outcome = candidate.run(
                under,
                (simulation, armed) -> simulation.observe(event -> {
                    events++;
                    if (event.id().number() == mostEventsOfATry) {
                        cutShort[0] = true;
                        simulation.stop();
                    }
                }));
        return cutShort[0] ? Outcome.excused("it is far longer than the whole") : outcome;
    }
}
