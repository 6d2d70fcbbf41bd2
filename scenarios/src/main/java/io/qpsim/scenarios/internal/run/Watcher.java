package io.qpsim.scenarios.internal.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Matches one list of {@code expect} against items as they pass, and keeps none of them. */
final class Watcher<T> {
    private final String key;
    private final String noun;
    private final List<Scenario.Watch<T>> ordered = new ArrayList<>();
    private final List<Scenario.Watch<T>> counted = new ArrayList<>();
    private final long[] counts;
    private int matched;
    private Optional<String> nearMiss = Optional.empty();

    Watcher(String key, String noun, List<Scenario.Watch<T>> watches) {
        this.key = key;
        this.noun = noun;
        for (Scenario.Watch<T> watch : watches) {
            (watch.count().isEmpty() ? ordered : counted).add(watch);
        }
        counts = new long[counted.size()];
    }

    /** Whether a pattern that names its kind took the item. */
    boolean see(T item) {
        return see(item, watch -> true);
    }

    /** An item has changed on its way. Only the patterns that did not match it before see it again. */
    void seeChange(T before, T after) {
        see(after, watch -> !watch.matches().test(before));
    }

    private boolean see(T item, Predicate<Scenario.Watch<T>> looks) {
        boolean taken = false;
        for (int i = 0; i < counts.length; i++) {
            if (counted.get(i).matches().test(item) && looks.test(counted.get(i))) {
                counts[i]++;
                taken |= counted.get(i).namesAKind();
            }
        }
        if (matched < ordered.size() && ordered.get(matched).matches().test(item) && looks.test(ordered.get(matched))) {
            matched++;
            nearMiss = Optional.empty();
            return taken || ordered.get(matched - 1).namesAKind();
        }
        if (matched < ordered.size() && nearMiss.isEmpty()) {
            nearMiss = ordered.get(matched).nearMiss().apply(item);
        }
        return taken;
    }

    Optional<Failure> failure() {
        if (matched < ordered.size()) {
            String after = matched == 0
                    ? ""
                    : " after the one of line " + ordered.get(matched - 1).line();
            return Optional.of(Failure.expectation(
                    ordered.get(matched).line(),
                    key,
                    "expected a " + noun + " " + ordered.get(matched).text() + after + ", but "
                            + nearMiss.map(miss -> "the nearest had " + miss).orElse("none came")));
        }
        for (int i = 0; i < counts.length; i++) {
            Scenario.Watch<T> watch = counted.get(i);
            if (!watch.count().orElseThrow().allows().test(counts[i])) {
                return Optional.of(Failure.expectation(
                        watch.line(),
                        key,
                        "expected " + watch.count().orElseThrow().text() + " of the " + noun + " " + watch.text()
                                + ", but " + counts[i] + " came"));
            }
        }
        return Optional.empty();
    }
}
