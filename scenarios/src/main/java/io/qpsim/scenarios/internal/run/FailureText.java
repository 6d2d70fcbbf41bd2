package io.qpsim.scenarios.internal.run;

import io.qpsim.config.SettingException;
import io.qpsim.config.internal.TextFiles;
import io.qpsim.scenarios.internal.cause.Line;
import io.qpsim.scenarios.internal.yaml.YamlReader;
import io.qpsim.verbs.Command;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A failure for people. The terminal, JUnit and the report all show this text. */
public final class FailureText {
    private static final int WIDEST_QUOTE = 120;
    private static final int LINES_OF_OUTPUT = 5;

    private FailureText() {}

    /** Empty if the run passed. */
    public static List<Line> of(Result result) {
        return result.failure().map(failure -> of(result, failure)).orElse(List.of());
    }

    private static List<Line> of(Result result, Failure failure) {
        Scenario scenario = result.scenario();
        List<Line> lines = new ArrayList<>();
        boolean isOfExec = result.flags().isOfExec();
        lines.add(
                new Line(Line.Style.STRONG, (isOfExec ? failure.kindAndHost() : failure.place(scenario.file())) + ":"));
        if (!isOfExec && failure.line() != null && failure.line() > 0) {
            lines.addAll(quote(scenario.file(), failure.line()));
        }
        lines.add(new Line(Line.Style.STRONG, isOfExec ? Failure.withoutLines(failure.problem()) : failure.problem()));
        boolean metSilence = failure.kind() == Failure.Kind.STUCK
                || (failure.kind() == Failure.Kind.EXPECTATION && result.virtualTimeNanos() > 0);
        if (metSilence
                && !scenario.live()
                && scenario.hosts().size() == 1
                && result.packets() == 0
                && scenario.commands().isEmpty()) {
            lines.add(new Line("the file has one host; if its peer is real, add --live"));
        }
        if (!isOfExec) {
            lines.addAll(lastOutput(result, failure));
        }
        lines.addAll(result.chain().lines());
        result.describeFindings()
                .filter(finding ->
                        lines.stream().noneMatch(line -> line.text().contains(finding.substring("finding ".length()))))
                .map(Line::new)
                .toList()
                .forEach(lines::add);
        result.describeSearch().map(Line::new).ifPresent(lines::add);
        lines.add(new Line("replay it with: " + replayOf(result)));
        return lines;
    }

    /** Programs say last what went wrong. */
    private static List<Line> lastOutput(Result result, Failure failure) {
        List<String> all = result.programs().stream()
                .filter(program -> program.host().equals(failure.host()))
                .reduce((earlier, later) -> later)
                .stream()
                .flatMap(program -> program.output().lines())
                .filter(line -> !line.isBlank())
                .toList();
        return all.stream()
                .skip(Math.max(0, all.size() - LINES_OF_OUTPUT))
                .map(line -> new Line("  " + failure.host() + ": " + shortened(line)))
                .toList();
    }

    private static String shortened(String text) {
        return text.length() > WIDEST_QUOTE ? text.substring(0, WIDEST_QUOTE) + "..." : text;
    }

    private static Command replayOf(Result result) {
        Scenario scenario = result.scenario();
        boolean isOfExec = result.flags().isOfExec();
        List<String> words = new ArrayList<>(
                isOfExec ? List.of("qpsim", "exec") : List.of("qpsim", "run", argument(scenario.file())));
        words.addAll(List.of("--transport", scenario.transport().toString()));
        // No flag gives the other choices of exploring, but the search comes to the same run again.
        if (result.search()
                .filter(search -> search.verdict() == SeedSearch.Verdict.FOUND_BY_EXPLORING)
                .isEmpty()) {
            words.addAll(List.of("--seed", Long.toString(result.seed())));
        }
        result.flags().profile().ifPresent(name -> words.addAll(List.of("--profile", name)));
        result.flags().config().ifPresent(file -> words.addAll(List.of("--config", argument(file))));
        result.flags().sweep().stream()
                .filter(change -> !change.key().equalsIgnoreCase("seed"))
                .forEach(change -> words.addAll(List.of("--sweep", change.toString())));
        if (scenario.isStrict()) {
            words.add("--strict");
        }
        if (!isOfExec && !scenario.commands().isEmpty()) {
            words.add("--allow-exec");
        }
        if (scenario.live() || result.flags().concurrent()) {
            words.add(scenario.live() ? "--live" : "--concurrent");
        }
        words.addAll(result.flags().execArguments());
        return Command.of(words.toArray(String[]::new));
    }

    /** Spelt so that it cannot pass for a flag. */
    public static String argument(Path file) {
        return (file.toString().matches("(?s)-.+") ? "./" : "") + file;
    }

    /** {@code qpsim run} with these arguments, quoted for a POSIX shell. */
    public static String command(Stream<String> arguments) {
        return Command.of(Stream.concat(Stream.of("qpsim", "run"), arguments).toArray(String[]::new))
                .toString();
    }

    private static List<Line> quote(Path file, int number) {
        return lineOf(file, number)
                .map(String::strip)
                .map(FailureText::shortened)
                .map(text -> {
                    String gutter = "  " + number;
                    String dash = text.startsWith("- ") ? "  " : "";
                    return List.of(
                            new Line(gutter + " | " + text),
                            new Line(Line.Style.FAULT, " ".repeat(gutter.length()) + " | " + dash + "^"));
                })
                .orElse(List.of());
    }

    /** The file may have gone since it was read. The failure is still worth reporting. */
    private static Optional<String> lineOf(Path file, int number) {
        try {
            return TextFiles.read(file, YamlReader.MAX_BYTES)
                    .lines()
                    .skip(number - 1L)
                    .findFirst();
        } catch (SettingException unreadable) {
            return Optional.empty();
        }
    }
}
