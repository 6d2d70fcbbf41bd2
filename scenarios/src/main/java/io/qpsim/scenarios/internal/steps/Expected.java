package io.qpsim.scenarios.internal.steps;

import static java.util.stream.Collectors.joining;

import io.qpsim.scenarios.internal.run.Contents;
import io.qpsim.scenarios.internal.run.StepFailure;
import io.qpsim.trace.Event;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Compares the keys of one expectation with what came. */
public record Expected<T>(List<Check<T>> checks) {
    /**
     * One key. It is not compared if it allows all, which an empty list stands for.
     *
     * @param difference gives what an item has, if that is not allowed
     */
    public record Check<T>(String key, List<?> allowed, Function<T, Optional<String>> difference) {
        public static <T> Check<T> anyOf(String key, List<?> allowed, Function<T, ?> actual) {
            return new Check<>(key, allowed, item -> {
                Object value = actual.apply(item);
                return allowed.contains(value) ? Optional.empty() : Optional.of(String.valueOf(value));
            });
        }
    }

    public Expected {
        checks = checks.stream().filter(check -> !check.allowed.isEmpty()).toList();
    }

    public boolean matches(T item) {
        for (Check<T> check : checks) {
            if (check.difference.apply(item).isPresent()) {
                return false;
            }
        }
        return true;
    }

    /** The first key in which an item differs. */
    public Optional<String> difference(T item) {
        for (Check<T> check : checks) {
            Optional<String> found = check.difference.apply(item);
            if (found.isPresent()) {
                return Optional.of(check.key + ": " + found.get());
            }
        }
        return Optional.empty();
    }

    void require(T item, Event.Detail whole) {
        difference(item).ifPresent(found -> {
            throw new StepFailure("expected " + this + ", but got " + found + " (" + whole.describe() + ")", whole);
        });
    }

    /** The difference from the first of the contents, unless there is none from some. */
    static Optional<String> differenceFromAll(List<Contents> anyOf, Function<Contents, Optional<String>> compare) {
        Optional<String> first = Optional.empty();
        for (Contents allowed : anyOf) {
            Optional<String> difference = compare.apply(allowed);
            if (difference.isEmpty()) {
                return difference;
            }
            first = first.or(() -> difference);
        }
        return first;
    }

    @Override
    public String toString() {
        return checks.stream()
                .map(check -> check.key + ": " + (check.allowed.size() == 1 ? check.allowed.get(0) : check.allowed))
                .collect(joining(", ", "{", "}"));
    }
}
