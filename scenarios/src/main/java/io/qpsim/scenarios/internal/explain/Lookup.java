package io.qpsim.scenarios.internal.explain;

import static java.util.stream.Collectors.joining;

import io.qpsim.codes.TerminateCause;
import io.qpsim.config.internal.Condition;
import io.qpsim.config.internal.Vocabulary;
import io.qpsim.scenarios.internal.yaml.InputError;
import io.qpsim.wire.Bytes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds what a user's words stand for among some entries. */
record Lookup(List<Entry> entries) {
    private static final Pattern CAUSE = Pattern.compile("\\p{XDigit} ?/ ?\\p{XDigit} ?/ ?(0x)?\\p{XDigit}{1,2}");
    private static final Pattern DECIMAL = Pattern.compile("0|[1-9]\\d{0,4}");
    private static final int MOST_SUGGESTED = 12;

    /** {@code entries} is never empty. */
    record Match(List<Entry> entries, Optional<TerminateBytes> bytes) {}

    /** @throws InputError with suggestions, if the words stand for nothing */
    Match find(String typed) {
        String words = typed.strip().toLowerCase(Locale.ROOT).replaceAll("\\s+", " ");
        return printed(words::equals)
                .or(() -> match(words))
                .or(() -> qualified(words))
                .or(() -> printed(words::contains))
                .orElseThrow(() -> new InputError("qpsim: there is no entry for " + Vocabulary.quote(typed)
                        + suggestions(words) + "\n'qpsim explain' alone lists every name."));
    }

    /** As logs have it: {@code reason 8}, {@code NAK 0x62}, {@code completion status 12}. A kind alone is all of it. */
    private Optional<Match> qualified(String words) {
        String[] parts = words.split("[ =:]+", 2);
        Lookup narrower = new Lookup(entries.stream()
                .filter(entry -> List.of(
                                entry.kind().title.toLowerCase(Locale.ROOT).split(" ", -1))
                        .contains(parts[0]))
                .toList());
        if (narrower.entries.isEmpty()) {
            return Optional.empty();
        }
        if (parts.length == 1) {
            return Optional.of(new Match(narrower.entries, Optional.empty()));
        }
        // Three words at most name a kind, which also bounds the recursion.
        return narrower.match(parts[1])
                .or(() -> parts[1].split(" ", 4).length < 4 ? narrower.qualified(parts[1]) : Optional.empty());
    }

    /** By the phrase that libibverbs prints for a status or an event. */
    private Optional<Match> printed(Predicate<String> typed) {
        return entries.stream()
                .filter(entry -> entry.printed()
                        .filter(text -> text.contains(" ") && typed.test(text.toLowerCase(Locale.ROOT)))
                        .isPresent())
                .max(Comparator.comparingInt(
                        entry -> entry.printed().orElseThrow().length()))
                .map(entry -> new Match(List.of(entry), Optional.empty()));
    }

    private Optional<Match> match(String words) {
        List<Entry> found = CAUSE.matcher(words).matches() ? byCause(TerminateCause.parse(words)) : byName(words);
        if (found.isEmpty() && DECIMAL.matcher(words).matches()) {
            found = byNumber(Integer.parseInt(words));
        }
        // The kernel, and the status of a CM event, negate an errno.
        if (found.isEmpty()
                && words.startsWith("-")
                && DECIMAL.matcher(words.substring(1)).matches()) {
            found = byNumber(-Integer.parseInt(words)).stream()
                    .filter(entry -> entry.kind() == Kind.ERRNOS)
                    .toList();
        }
        if (found.isEmpty()) {
            found = byCondition(words);
        }
        if (!found.isEmpty()) {
            return Optional.of(new Match(found, Optional.empty()));
        }
        return byHex(digits(words)).filter(match -> !match.entries.isEmpty());
    }

    private Optional<Match> byHex(String digits) {
        if (digits.isEmpty() || !digits.chars().allMatch(c -> "0123456789abcdef".indexOf(c) >= 0)) {
            return Optional.empty();
        }
        List<Entry> found = new ArrayList<>();
        if (digits.length() <= 4) {
            int number = Integer.parseInt(digits, 16);
            if (digits.length() == 4) {
                found.addAll(byCause(new TerminateCause(number >> 12, number >> 8 & 0x0F, number & 0xFF)));
            }
            found.addAll(byNumber(number));
            return Optional.of(new Match(found, Optional.empty()));
        }
        // A small number that was printed as a 32-bit word.
        if (digits.matches("0000(?!0000)....")) {
            found.addAll(byNumber(Integer.parseInt(digits, 16)));
        }
        return !found.isEmpty()
                ? Optional.of(new Match(found, Optional.empty()))
                : terminate(digits).map(bytes -> new Match(byCause(bytes.cause()), Optional.of(bytes)));
    }

    private List<Entry> byName(String words) {
        String name = fold(words);
        return entries.stream()
                .filter(entry ->
                        spellings(entry).anyMatch(spelling -> fold(spelling).equals(name)))
                .toList();
    }

    /** The kernel has IB_ where libibverbs has IBV_. */
    private static Stream<String> spellings(Entry entry) {
        String prefix = entry.kind().prefix;
        return Stream.of("", prefix, prefix.replace("IBV_", "IB_"), prefix.replace("IB_", ""))
                .map(start -> start + entry.name());
    }

    /** An entry for a range of numbers is narrowed to the one that was asked for. */
    private List<Entry> byNumber(int number) {
        return entries.stream()
                .filter(entry -> entry.numbers().contains(number))
                .map(entry -> entry.withNumber(number))
                .toList();
    }

    private List<Entry> byCause(TerminateCause cause) {
        // 0/0 and 1/3 take any code, and some drivers send 2/3/xx for 2/0/xx.
        String general = cause.toString().replaceFirst("^(0/0|1/3)/..", "$1/00").replaceFirst("^2/3", "2/0");
        List<Entry> exact = byName(cause.toString());
        return exact.isEmpty() ? byName(general) : exact;
    }

    /** A profile's name for a fault stands for the causes that the RFCs give it. */
    private List<Entry> byCondition(String words) {
        return Stream.of(Condition.values())
                .map(String::valueOf)
                .filter(fold(words)::equals)
                .flatMap(condition -> Facts.terminateRules("standard").rows(condition).stream())
                .flatMap(row -> row.cause().stream())
                .flatMap(cause -> byCause(cause).stream())
                .toList();
    }

    private String suggestions(String words) {
        if (CAUSE.matcher(words).matches()) {
            String type = TerminateCause.parse(words).toString().substring(0, "0/0/".length());
            return "; no RFC registers this cause" + among(type);
        }
        String digits = digits(words);
        if (digits.matches("\\p{XDigit}{5,}")) {
            return terminate(digits)
                    .map(bytes -> "; as a Terminate it has the cause " + bytes.cause() + ", which no RFC registers")
                    .orElse("; give a Terminate's first 4 bytes or more, with two hex digits for each");
        }
        if (words.matches("(.* )?(0x\\p{XDigit}+|-?\\d+)")
                && byName(words.replaceFirst("\\d+$", "1")).isEmpty()) {
            return "; no code has that number";
        }
        String bare = Stream.of(Kind.values())
                .map(kind -> fold(kind.prefix))
                .filter(fold(words)::startsWith)
                .map(prefix -> fold(words).substring(prefix.length()))
                .min(Comparator.comparingInt(String::length))
                .orElseThrow();
        String partial = bare.length() > 2 ? among(bare) : "";
        return partial.isEmpty()
                ? Vocabulary.hint(bare, entries.stream().map(Entry::name).toList())
                : partial;
    }

    /** Suggests the names that contain a part, if any do. */
    private String among(String part) {
        List<String> containing = entries.stream()
                .map(Entry::name)
                .filter(name -> fold(name).contains(fold(part)))
                .toList();
        return containing.isEmpty()
                ? ""
                : containing.stream()
                        .limit(MOST_SUGGESTED)
                        .collect(joining(", ", "; did you mean ", containing.size() > MOST_SUGGESTED ? ", ...?" : "?"));
    }

    private static Optional<TerminateBytes> terminate(String digits) {
        return digits.length() >= 8 && digits.length() % 2 == 0
                ? Optional.of(TerminateBytes.in(Bytes.hex(digits)))
                : Optional.empty();
    }

    private static String digits(String words) {
        return words.replaceAll("\\b0x|[ :,]", "");
    }

    /** {@code ddp 16} is DDP-16, and a rule may keep the brackets that logs put round it. */
    private static String fold(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[- ]", "_").replaceAll("[\\[\\]]", "");
    }
}
