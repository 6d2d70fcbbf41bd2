package io.qpsim.scenarios.internal.run;

import static java.util.stream.Collectors.joining;

import io.qpsim.config.SettingException;
import io.qpsim.config.internal.TextFiles;
import io.qpsim.scenarios.internal.cause.Line;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A failure for people. The terminal, JUnit and the report all show this text. */
public final class FailureText {
    private static final int WIDEST_QUOTE = 120;
    private static final long LARGEST_FILE = 16 << 20;

    private FailureText() {}

    /** Empty if the run passed. */
    public static List<Line> of(Result result) {
        return result.failure().map(failure -> of(result, failure)).orElse(List.of());
    }

    private static List<Line> of(Result result, Failure failure) {
        Scenario scenario = result.scenario();
        List<Line> lines = new ArrayList<>();
        lines.add(new Line(Line.Style.STRONG, failure.place(scenario.file()) + ":"));
        if (failure.line() != null && failure.line() > 0) {
            lines.addAll(quote(scenario.file(), failure.line()));
        }
        lines.add(new Line(Line.Style.STRONG, failure.problem()));
        if (failure.kind() != Failure.Kind.INVARIANT
                && !scenario.live()
                && scenario.hosts().size() == 1
                && result.packets() == 0) {
            lines.add(new Line("the file has one host; if its peer is real, add --live"));
        }
        lines.addAll(result.chain().lines());
        lines.add(new Line("replay it with: "
                + command(Stream.concat(
                        Stream.of(
                                scenario.file().toString(),
                                "--transport",
                                scenario.transport().toString(),
                                "--seed",
                                Long.toString(result.seed())),
                        result.flags().stream()))));
        return lines;
    }

    /** {@code qpsim run} with these arguments, quoted for a POSIX shell. */
    public static String command(Stream<String> arguments) {
        return arguments
                .map(word -> word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
                .collect(joining(" ", "qpsim run ", ""));
    }

    private static List<Line> quote(Path file, int number) {
        return lineOf(file, number)
                .map(String::strip)
                .map(text -> text.length() > WIDEST_QUOTE ? text.substring(0, WIDEST_QUOTE) + "..." : text)
                .map(text -> {
                    String gutter = "  " + number;
                    String dash = text.startsWith("- ") ? "  " : "";
                    return List.of(
                            new Line(gutter + " | " + text),
                            new Line(Line.Style.FAULT, " ".repeat(gutter.length()) + " | " + dash + "^"));
                })
                .orElse(List.of());
    }

    /** A pipe cannot be read twice, and a file may have gone since. The failure is still worth reporting. */
    private static Optional<String> lineOf(Path file, int number) {
        try {
            return Files.isRegularFile(file)
                    ? TextFiles.read(file, LARGEST_FILE)
                            .lines()
                            .skip(number - 1L)
                            .findFirst()
                    : Optional.empty();
        } catch (SettingException unreadable) {
            return Optional.empty();
        }
    }
}
