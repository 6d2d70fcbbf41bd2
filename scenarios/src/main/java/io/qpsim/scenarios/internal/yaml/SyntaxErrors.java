package io.qpsim.scenarios.internal.yaml;

import java.nio.file.Path;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Gives the parser's complaints a place and a remedy. */
final class SyntaxErrors {
    private static final char NO_BREAK_SPACE = '\u00A0';

    private SyntaxErrors() {}

    static InputError explain(Path file, String text, YamlEngineException complaint) {
        if (complaint instanceof MarkedYamlEngineException marked) {
            return explainMarked(file, text, marked);
        }
        if (complaint instanceof ReaderException e) {
            return placeAt(file, text, Math.max(0, text.indexOf(e.getCodePoint())))
                    .error(String.format(
                            "the control character U+%04X is not allowed; remove it, or save the file as UTF-8 text",
                            e.getCodePoint()));
        }
        return new Place(file, 1, 1).error("this is not valid YAML: " + complaint.getMessage());
    }

    private static InputError explainMarked(Path file, String text, MarkedYamlEngineException e) {
        Place place = Place.of(file, e.getProblemMark());
        String line = text.lines().skip(place.line() - 1).findFirst().orElse("");
        String context = e.getContextMark()
                .map(mark -> " (" + e.getContext() + " that starts on line " + (mark.getLine() + 1) + ")")
                .orElse("");
        // The parser takes a no-break space for part of a word, and may stumble only some lines later.
        int noBreak = text.indexOf(NO_BREAK_SPACE);
        String remedy = (noBreak >= 0 && placeAt(file, text, noBreak).line() <= place.line())
                ? "; replace the no-break space on line "
                        + placeAt(file, text, noBreak).line() + " with a plain one"
                : remedyFor(line);
        return place.error("this is not valid YAML: " + e.getProblem() + context + remedy);
    }

    private static String remedyFor(String line) {
        if (line.startsWith("```")) {
            return "; remove the Markdown fence";
        }
        if (line.contains("\t")) {
            return "; replace the tab with spaces";
        }
        return line.contains("${")
                ? "; put a value that holds ${...} in quotes"
                : "; check the indentation, brackets and quotes";
    }

    private static Place placeAt(Path file, String text, int index) {
        String before = text.substring(0, index);
        return new Place(file, (int) (before + ".").lines().count(), index - before.lastIndexOf('\n'));
    }
}
