package io.qpsim.scenarios.internal.cli;

import io.qpsim.streams.internal.inspect.replay.Recording;
import java.util.regex.Pattern;

/** What a flag writes, and how an earlier file of that kind begins. */
enum OutputKind {
    JUNIT("--junit", "results.xml", "<\\?xml[^>]*>\\s*<testsuite"),
    /** The section's first option names the application, so a capture of real traffic does not match. */
    CAPTURE("--pcap", "out.pcapng", "\n\r\r\n.{20}\\x04\\x00\\x05\\x00qpsim"),
    METRICS("--metrics", "meters.prom", "# (HELP|TYPE) qpsim_"),
    CSV("--csv", "runs.csv", Pattern.quote(CsvReport.FIRST_COLUMNS)),
    REPORT("--report", "report.html", "<!DOCTYPE html>"),
    SCENARIO("--save", "saved.yaml", Pattern.quote(ExecScenario.FIRST_LINE) + "|\\z"),
    REPLAY("--scenario", "replay.yaml", Pattern.quote(Recording.FIRST_WORDS));

    private final String flag;
    private final String example;
    private final Pattern beginning;

    OutputKind(String flag, String example, String beginning) {
        this.flag = flag;
        this.example = example;
        this.beginning = Pattern.compile(beginning, Pattern.DOTALL);
    }

    String flag() {
        return flag;
    }

    String example() {
        return flag + " " + example;
    }

    /** {@code contents} has a character for each byte. */
    boolean matches(String contents) {
        return beginning.matcher(contents).lookingAt();
    }
}
