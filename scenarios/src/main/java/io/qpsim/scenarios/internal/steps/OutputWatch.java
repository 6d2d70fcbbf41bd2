package io.qpsim.scenarios.internal.steps;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Looks for some texts in output of any length, which comes in pieces. */
final class OutputWatch implements Consumer<String> {
    private final List<String> missing;
    private final int longest;
    private String latest = "";

    OutputWatch(List<String> texts) {
        missing = new ArrayList<>(texts);
        longest = texts.stream().mapToInt(String::length).max().orElse(0);
    }

    @Override
    public void accept(String piece) {
        String seen = latest + piece;
        missing.removeIf(seen::contains);
        latest = seen.substring(Math.max(0, seen.length() - longest));
    }

    Optional<String> firstMissing() {
        return missing.stream().findFirst();
    }
}
