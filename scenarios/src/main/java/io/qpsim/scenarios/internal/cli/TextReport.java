package io.qpsim.scenarios.internal.cli;

import static java.util.stream.Collectors.joining;

import io.qpsim.config.internal.Units;
import io.qpsim.scenarios.internal.cause.Line;
import io.qpsim.scenarios.internal.explore.Explorer;
import io.qpsim.scenarios.internal.run.FailureText;
import io.qpsim.scenarios.internal.run.Result;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.wire.Field;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;

/** Results for people. */
final class TextReport {
    private static final int MOST_TERMINATES = 3;

    private TextReport() {}

    static String of(Result result) {
        return render(lines(result), false);
    }

    /** In colour if standard output is a terminal and NO_COLOR is not set. */
    static String forTerminal(Result result) {
        return render(lines(result), CommandLine.Help.Ansi.AUTO.enabled() && !"dumb".equals(System.getenv("TERM")));
    }

    static String of(Explorer.Report report, List<Path> reproducers, boolean interrupted) {
        Scenario scenario = report.scenario();
        List<Line> lines = new ArrayList<>();
        lines.add(
                interrupted && reproducers.isEmpty()
                        ? new Line("INTERRUPTED " + scenario.file())
                        : headline(reproducers.isEmpty(), scenario));
        lines.add(new Line(scenario.transport() + ": " + report.runs() + " runs"
                + (report.firstSeed() == 1 ? "" : " from seed " + report.firstSeed()) + ", " + report.distinctTraces()
                + " distinct traces" + (report.refusedChaos() ? ", all without chaos, as the file asks" : "")));
        report.excused()
                .forEach(
                        (why, runs) -> lines.add(new Line(runs + (runs == 1 ? " run" : " runs") + " excused: " + why)));
        report.mostSkipped()
                .ifPresent(trial -> lines.add(new Line("in the runs like seed " + trial.seed() + ", "
                        + trial.skipped().orElseThrow())));
        report.findings()
                .forEach(found -> lines.add(new Line(found.runs() + " like seed " + found.seed() + " with the finding "
                        + found.kind() + ", " + found.message())));
        report.parting().map(Line::new).ifPresent(lines::add);
        for (int i = 0; i < reproducers.size(); i++) {
            Explorer.Find find = report.finds().get(i);
            lines.add(new Line(find.runs() + " like seed " + find.seed() + ": "
                    + (scenario.file().equals(ExecScenario.FILE)
                            ? find.failure().describeWithoutLines()
                            : find.failure().describe(scenario.file()))));
            lines.add(new Line("replay it with: "
                    + FailureText.command(Stream.concat(
                            Stream.of(FailureText.argument(reproducers.get(i))),
                            scenario.commands().isEmpty() ? Stream.empty() : Stream.of("--allow-exec")))));
        }
        return render(lines, false);
    }

    static String notRun(Collection<BadFile> badFiles) {
        long files = badFiles.stream().map(BadFile::file).distinct().count();
        return files + (files == 1 ? " file has an error" : " files have errors");
    }

    static String summary(List<Result> results, Collection<BadFile> badFiles) {
        long failed =
                results.stream().filter(result -> result.failure().isPresent()).count();
        long skipped = results.stream()
                .filter(result -> result.failure().isEmpty())
                .mapToLong(result -> result.skipped().size())
                .sum();
        return (results.size() - failed) + " passed, " + failed + " failed"
                + (badFiles.isEmpty() ? "" : ", " + notRun(badFiles))
                + (skipped == 0 ? "" : "; expectations that never ran in those that passed: " + skipped);
    }

    static String printable(String text) {
        return Line.printable(text);
    }

    private static List<Line> lines(Result result) {
        Scenario scenario = result.scenario();
        List<Line> lines = new ArrayList<>();
        lines.add(headline(result.failure().isEmpty(), scenario));
        lines.add(new Line(result.variant() + ", seed " + result.seed() + ": " + result.packets()
                + (result.packets() == 1 ? " packet in " : " packets in ") + Units.format(result.virtualTimeNanos())
                + (scenario.live() ? ", live" : " of virtual time")));
        if (scenario.network().isPresent() || !result.flags().sweep().isEmpty()) {
            result.measurements().describe().forEach(text -> lines.add(new Line(text)));
        }
        result.terminates().stream()
                .limit(MOST_TERMINATES)
                .forEach(packet -> lines.add(new Line(packet.from() + " sent Terminate "
                        + packet.get(Field.CAUSE).map(String::valueOf).orElse("with no cause"))));
        if (result.terminates().size() > MOST_TERMINATES) {
            lines.add(new Line("and " + (result.terminates().size() - MOST_TERMINATES) + " more Terminates"));
        }
        result.caveats().forEach(text -> lines.add(new Line(text)));
        if (result.ignoredErrors() > 0) {
            lines.add(new Line(
                    "failed connections that nothing observed, and that are ignored: " + result.ignoredErrors()));
        }
        lines.addAll(FailureText.of(result));
        return lines;
    }

    private static Line headline(boolean passed, Scenario scenario) {
        boolean unnamed = scenario.name().equals(String.valueOf(scenario.file().getFileName()));
        return new Line(
                passed ? Line.Style.PASSED : Line.Style.FAILED,
                (passed ? "PASS " : "FAIL ") + scenario.file() + (unnamed ? "" : ": " + scenario.name()));
    }

    private static String render(List<Line> lines, boolean colour) {
        return lines.stream()
                .map(colour ? Line::coloured : Line::text)
                .collect(joining(System.lineSeparator() + "     "));
    }
}
