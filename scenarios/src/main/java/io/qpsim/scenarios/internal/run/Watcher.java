package io.qpsim.scenarios.internal.run;

import java.util.List;
import java.util.Optional;

/** Matches one list of {@code expect} against items as they pass, and keeps none of them. */
final class Watcher<T> {
    private final String key;
    private final String noun;
    private final List<Scenario.Watch<T>> ordered;
    private final List<Scenario.Watch<T>> counted;
    private final long[] counts;
    private int matched;
    private Optional<String> nearMiss = Optional.empty();

    Watcher(String key, String noun, List<Scenario.Watch<T>> watches) {
        this.key = key;
        this.noun = noun;
        ordered = watches.stream().filter(watch -> watch.count().isEmpty()).toList();
        counted = watches.stream().filter(watch -> watch.count().isPresent()).toList();
        counts = new long[counted.size()];
    }

    /** Whether a pattern that names its kind took the item. */
    boolean see(T item) {
        boolean taken = false;
        for (int i = 0; i < counts.length; i++) {
            if (counted.get(i).matches().test(item)) {
                counts[i]++;
                taken |= counted.get(i).namesAKind();
            }
        }
        if (matched < ordered.size() && ordered.get(matched).matches().test(item)) {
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
