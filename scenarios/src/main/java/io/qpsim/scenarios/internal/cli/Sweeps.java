package io.qpsim.scenarios.internal.cli;

import io.qpsim.config.internal.Vocabulary;
import io.qpsim.scenarios.internal.yaml.Change;
import io.qpsim.scenarios.internal.yaml.InputError;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Reads the flags {@code --sweep KEY=A,B,C}. */
final class Sweeps {
    private static final int MOST_RUNS = 10_000;
    private static final Pattern RANGE = Pattern.compile("(\\d{1,18})\\s*\\.\\.\\s*(\\d{1,18})");

    private Sweeps() {}

    /** Every combination, with the last flag changing fastest. With no flags there is one, which changes nothing. */
    static List<List<Change>> combinations(List<String> flags) {
        List<List<Change>> all = List.of(List.of());
        for (String flag : flags) {
            List<Change> values = valuesOf(flag);
            if (all.get(0).stream()
                    .anyMatch(earlier -> earlier.key().equals(values.get(0).key()))) {
                throw new InputError(
                        "--sweep " + values.get(0).key() + ": the key is swept twice; give all its values at once");
            }
            requireFew((long) all.size() * values.size());
            all = all.stream()
                    .flatMap(earlier -> values.stream()
                            .map(value -> Stream.concat(earlier.stream(), Stream.of(value))
                                    .toList()))
                    .toList();
        }
        return all;
    }

    private static List<Change> valuesOf(String flag) {
        String[] sides = flag.split("=", 2);
        if (sides.length < 2 || sides[0].isBlank()) {
            throw new InputError("--sweep: " + Vocabulary.quote(flag)
                    + " is not a key with values; write it like network.ecn.min=50KiB,100KiB or seed=1..20");
        }
        String key = sides[0].strip();
        return Stream.of(sides[1].split(",", -1))
                .map(String::strip)
                .flatMap(value -> spelledOut(key, value))
                .map(value -> new Change(key, value))
                .toList();
    }

    private static Stream<String> spelledOut(String key, String value) {
        Matcher range = RANGE.matcher(value);
        if (!range.matches() && !value.isEmpty()) {
            return Stream.of(value);
        }
        if (value.isEmpty() || Long.parseLong(range.group(1)) > Long.parseLong(range.group(2))) {
            throw new InputError("--sweep " + key + ": a value is missing, or a range runs backwards");
        }
        long first = Long.parseLong(range.group(1));
        long last = Long.parseLong(range.group(2));
        requireFew(last - first + 1);
        return LongStream.rangeClosed(first, last).mapToObj(Long::toString);
    }

    private static void requireFew(long runs) {
        if (runs > MOST_RUNS) {
            throw new InputError(
                    "--sweep: that is over the limit of " + MOST_RUNS + " runs; for many seeds, use explore");
        }
    }
}
