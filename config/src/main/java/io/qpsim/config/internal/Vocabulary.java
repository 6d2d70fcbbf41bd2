package io.qpsim.config.internal;

import io.qpsim.config.SettingException;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** A closed set of words, accepted in any case. An unknown word is answered with the nearest one. */
public final class Vocabulary<T> {
    private static final int MOST_LISTED = 12;
    private static final int MOST_QUOTED = 80;

    private final String kind;
    private final List<String> words;
    private final Map<String, T> meanings = new HashMap<>();
    private final List<String> prefixes;

    /** A word may also be written with one of {@code prefixes}, which its name in C has. */
    public Vocabulary(String kind, Map<String, ? extends T> words, String... prefixes) {
        this.kind = kind;
        this.words = List.copyOf(words.keySet());
        this.prefixes = Stream.of(prefixes).map(Vocabulary::fold).toList();
        words.forEach((word, meaning) -> meanings.put(fold(word), meaning));
        // Two words may differ only in case, as the event BAD_CLOSE and the condition bad_close do.
        meanings.putAll(words);
    }

    public static <T> Vocabulary<T> of(
            String kind, Collection<? extends T> values, Function<T, String> name, String... prefixes) {
        Map<String, T> words = new LinkedHashMap<>();
        values.forEach(value -> words.put(name.apply(value), value));
        return new Vocabulary<>(kind, words, prefixes);
    }

    public static <T> Vocabulary<T> of(String kind, T[] values, String... prefixes) {
        return of(kind, List.of(values), String::valueOf, prefixes);
    }

    public Optional<T> find(String word) {
        T exact = meanings.get(word.strip());
        return Optional.ofNullable(exact != null ? exact : meanings.get(bare(word)));
    }

    public T parse(String word) {
        return find(word)
                .orElseThrow(
                        () -> new SettingException("unknown " + kind + " " + quote(word) + hint(bare(word), words)));
    }

    /** Ends a sentence about a wrong word with the nearest right one, and the rest if they are few. */
    public static String hint(String word, Collection<String> valid) {
        if (valid.isEmpty()) {
            return "";
        }
        String typed = fold(word.substring(0, Math.min(word.length(), MOST_QUOTED)));
        // A swap of two letters costs two edits, so among equals the word with the same letters wins.
        Comparator<String> nearness = Comparator.<String>comparingInt(
                        other -> LevenshteinDistance.getDefaultInstance().apply(typed, fold(other)))
                .thenComparingLong(other ->
                        typed.chars().filter(c -> fold(other).indexOf(c) < 0).count());
        String others =
                valid.size() > 1 && valid.size() <= MOST_LISTED ? " (valid: " + String.join(", ", valid) + ")" : "";
        return "; did you mean '" + Collections.min(valid, nearness) + "'?" + others;
    }

    public static String quote(String text) {
        return "'" + (text.length() > MOST_QUOTED ? text.substring(0, MOST_QUOTED) + "..." : text) + "'";
    }

    private String bare(String word) {
        String folded = fold(word);
        return prefixes.stream()
                .filter(folded::startsWith)
                .findFirst()
                .map(prefix -> folded.substring(prefix.length()))
                .orElse(folded);
    }

    private static String fold(String word) {
        return word.strip().toLowerCase(Locale.ROOT);
    }
}
