package io.qpsim.scenarios.internal.file;

import io.qpsim.scenarios.internal.run.StepFailure;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.trace.Event;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;

/** Compares the keys of one expectation with what came. */
final class Expected<T> {
    private record Check<T>(Key<?> key, Function<T, Optional<String>> difference) {}

    private final Keys keys;
    private final StringJoiner wanted = new StringJoiner(", ", "{", "}");
    private final List<Check<T>> checks = new ArrayList<>();

    Expected(Keys keys) {
        this.keys = keys;
    }

    /** Compares a key, if it is given and not {@code any}. */
    Expected<T> field(Key<?> key, Function<T, ?> actual) {
        return anyOf(key, keys.anyOf(key), actual);
    }

    Expected<T> anyOf(Key<?> key, List<?> allowed, Function<T, ?> actual) {
        return check(key, allowed, item -> {
            Object value = actual.apply(item);
            return allowed.contains(value) ? Optional.empty() : Optional.of(String.valueOf(value));
        });
    }

    /** {@code difference} gives what an item has, if that is not allowed. */
    Expected<T> check(Key<?> key, List<?> allowed, Function<T, Optional<String>> difference) {
        if (!allowed.isEmpty()) {
            wanted.add(key + ": " + (allowed.size() == 1 ? allowed.get(0) : allowed));
            checks.add(new Check<>(key, difference));
        }
        return this;
    }

    boolean matches(T item) {
        for (Check<T> check : checks) {
            if (check.difference.apply(item).isPresent()) {
                return false;
            }
        }
        return true;
    }

    /** The first key in which an item differs. */
    Optional<String> difference(T item) {
        return matches(item)
                ? Optional.empty()
                : checks.stream()
                        .flatMap(check -> check.difference.apply(item).map(found -> check.key + ": " + found).stream())
                        .findFirst();
    }

    void require(T item, Event.Detail whole) {
        difference(item).ifPresent(found -> {
            throw new StepFailure("expected " + this + ", but got " + found + " (" + whole.describe() + ")", whole);
        });
    }

    @Override
    public String toString() {
        return wanted.toString();
    }
}
