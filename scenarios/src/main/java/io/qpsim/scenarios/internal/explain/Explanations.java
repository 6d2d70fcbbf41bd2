package io.qpsim.scenarios.internal.explain;

import static java.util.stream.Collectors.joining;

import io.qpsim.scenarios.internal.explain.Facts.Fact;
import io.qpsim.scenarios.internal.run.FailureText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.text.WordUtils;

/** The text of {@code qpsim explain}. The entries are read when this class is first used. */
public final class Explanations {
    private static final int WIDTH = 80;
    private static final int LABEL = 12;
    private static final List<Entry> ENTRIES = Glossary.read();

    private Explanations() {}

    /** Every name, without its prefix. */
    public static List<String> names() {
        return ENTRIES.stream().map(Entry::name).toList();
    }

    /** Every name, under its kind. */
    public static String index() {
        return Stream.of(Kind.values())
                .map(kind -> kind.title + "\n"
                        + indented(
                                "",
                                2,
                                ENTRIES.stream()
                                        .filter(entry -> entry.kind() == kind)
                                        .map(Entry::name)
                                        .collect(joining(" "))))
                .collect(joining("\n\n"));
    }

    /**
     * Explains a name, a number, a cause or a Terminate's bytes.
     *
     * @param scenarios the folder of bundled scenarios
     */
    public static String of(String words, Path scenarios) {
        Lookup.Match match = new Lookup(ENTRIES).find(words);
        List<String> paragraphs = new ArrayList<>();
        match.bytes()
                .ifPresent(bytes -> paragraphs.add("A Terminate with "
                        + bytes.payload().length() + " bytes of payload\n" + table(bytes.fields())));
        if (match.entries().size() == 1) {
            paragraphs.add(page(match.entries().get(0), scenarios));
        } else {
            match.entries().forEach(entry -> paragraphs.add(summary(entry)));
            paragraphs.add("For causes and cures, give the name: qpsim explain "
                    + match.entries().get(0).name());
        }
        return String.join("\n\n", paragraphs);
    }

    private static String page(Entry entry, Path scenarios) {
        List<Fact> facts =
                new ArrayList<>(List.of(new Fact("Causes", entry.causes()), new Fact("Cures", entry.cures())));
        facts.addAll(Facts.of(entry));
        entry.like().ifPresent(other -> facts.add(new Fact("See also", other)));
        // A command is not wrapped, so that it can be copied.
        String shown = entry.scenario()
                .map(file ->
                        FailureText.command(Stream.of(scenarios.resolve(file).toString())))
                .orElse("no bundled scenario");
        return summary(entry) + "\n\n" + table(facts) + "\n" + label("Shown by", LABEL) + shown;
    }

    private static String summary(Entry entry) {
        return entry.name() + ": " + entry.kind().title + numbers(entry) + "\n" + indented("", 2, entry.means());
    }

    private static String numbers(Entry entry) {
        List<Integer> numbers = entry.numbers();
        List<String> runs = new ArrayList<>();
        for (int first = 0, last = 0; last < numbers.size(); first = ++last) {
            while (numbers.contains(numbers.get(last) + 1)) {
                last++;
            }
            runs.add(
                    first == last
                            ? number(numbers.get(first))
                            : hex(numbers.get(first)) + " to " + hex(numbers.get(last)));
        }
        return runs.isEmpty() ? "" : " " + String.join(" and ", runs);
    }

    private static String number(int number) {
        return number < 10 ? Integer.toString(number) : number + " (" + hex(number) + ")";
    }

    private static String hex(int number) {
        return "0x" + String.format(number > 0xFF ? "%04X" : "%02X", number);
    }

    private static String table(List<Fact> facts) {
        return facts.stream()
                .map(fact -> indented(fact.label(), LABEL, fact.text()))
                .collect(joining("\n"));
    }

    private static String indented(String label, int margin, String text) {
        return label(label, margin) + WordUtils.wrap(text, WIDTH - margin, "\n" + " ".repeat(margin), false);
    }

    private static String label(String label, int margin) {
        return "  " + label + " ".repeat(margin - 2 - label.length());
    }
}
