package io.qpsim.scenarios.internal.cli;

import static java.util.stream.Collectors.joining;

import io.qpsim.config.internal.Units;
import io.qpsim.scenarios.internal.explore.Explorer;
import io.qpsim.scenarios.internal.run.Result;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.wire.Field;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Results for people. */
final class TextReport {
    private TextReport() {}

    static String of(Result result) {
        Scenario scenario = result.scenario();
        List<String> lines = new ArrayList<>();
        lines.add((result.failure().isEmpty() ? "PASS " : "FAIL ") + scenario.file() + ": " + scenario.name());
        lines.add("     " + scenario.transport() + ", seed " + result.seed() + ": " + result.packets()
                + (result.packets() == 1 ? " packet in " : " packets in ") + Units.format(result.virtualTimeNanos())
                + (scenario.live() ? ", live" : " of virtual time"));
        result.terminates().stream()
                .limit(3)
                .forEach(packet -> lines.add("     " + packet.from() + " sent Terminate "
                        + packet.get(Field.CAUSE).map(String::valueOf).orElse("with no cause")));
        if (result.terminates().size() > 3) {
            lines.add("     and " + (result.terminates().size() - 3) + " more Terminates");
        }
        result.failure().ifPresent(failure -> lines.add("     " + failure.describe(scenario.file())));
        if (result.failure().isPresent() && !scenario.live() && scenario.hosts().size() == 1 && result.packets() == 0) {
            lines.add("     the file has one host; if its peer is real, add --live");
        }
        return lines.stream().map(TextReport::printable).collect(joining(System.lineSeparator()));
    }

    static String of(Explorer.Report report, List<Path> reproducers) {
        Scenario scenario = report.scenario();
        List<String> lines = new ArrayList<>();
        lines.add((reproducers.isEmpty() ? "PASS " : "FAIL ") + scenario.file() + ": " + scenario.name());
        lines.add("     " + scenario.transport() + ": " + report.runs() + " runs, " + report.distinctTraces()
                + " distinct traces");
        for (int i = 0; i < reproducers.size(); i++) {
            Explorer.Find find = report.finds().get(i);
            lines.add("     " + find.runs() + " like seed " + find.seed() + ": "
                    + find.failure().describe(scenario.file()));
            lines.add("     replay it with: qpsim run " + reproducers.get(i));
        }
        return lines.stream().map(TextReport::printable).collect(joining(System.lineSeparator()));
    }

    static String summary(List<Result> results) {
        long failed =
                results.stream().filter(result -> result.failure().isPresent()).count();
        return (results.size() - failed) + " passed, " + failed + " failed";
    }

    /** A user's text must not start a line of its own, drive a terminal or break XML. */
    static String printable(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}]", " ");
    }
}
