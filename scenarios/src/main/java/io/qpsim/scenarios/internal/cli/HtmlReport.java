package io.qpsim.scenarios.internal.cli;

import io.qpsim.config.Settings;
import io.qpsim.config.internal.Units;
import io.qpsim.scenarios.internal.format.ScenarioReader;
import io.qpsim.scenarios.internal.report.Ladder;
import io.qpsim.scenarios.internal.report.Page;
import io.qpsim.scenarios.internal.report.RunRecorder;
import io.qpsim.scenarios.internal.run.Result;
import io.qpsim.scenarios.internal.run.Runner;
import io.qpsim.scenarios.internal.run.Scenario;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gathers what {@code --report} shows. Ladders are kept compressed, and only while there is room. */
final class HtmlReport {
    /** What has passed may fill a quarter of it, so that a late failure still has its ladder. */
    private static final long ROOM_BYTES = 24 << 20;

    /** Those with the same file are shown side by side, under their variants. */
    record Heading(Path file, String name, String variant, String facts, boolean passed) {}

    /**
     * One run, capture or script.
     *
     * @param block the number of the block that holds its rows, or 0 if there is none
     */
    record Sheet(
            Heading heading,
            String text,
            Map<Ladder.Lane, List<String>> outcomes,
            long total,
            int block,
            List<String> plots) {}

    private final String command;
    private final long roomBytes;
    private final List<Sheet> sheets = new ArrayList<>();
    private final List<byte[]> ladders = new ArrayList<>();
    private final List<String> sweepPlots = new ArrayList<>();
    private long usedBytes;
    private long plotBytes;

    HtmlReport(String command) {
        this(command, ROOM_BYTES);
    }

    HtmlReport(String command, long roomBytes) {
        this.command = command;
        this.roomBytes = roomBytes;
    }

    /** Plots are SVG. */
    void addRun(Result result, Ladder ladder, List<String> plots) {
        add(heading(result.scenario(), result, result.failure().isEmpty()), TextReport.of(result), ladder, plots);
    }

    void addSweep(List<String> plots) {
        sweepPlots.addAll(plots);
    }

    /** Replays each reproducer as {@code qpsim run} would. {@code text} is what the exploration printed. */
    void addExploration(Scenario explored, long runs, String text, List<Path> reproducers) {
        if (reproducers.isEmpty()) {
            add(
                    new Heading(
                            explored.file(),
                            explored.name(),
                            explored.transport().toString(),
                            CaptureText.count(runs, "run"),
                            true),
                    text,
                    Ladder.EMPTY);
        }
        for (Path file : reproducers) {
            for (Scenario scenario : new ScenarioReader(Settings.defaults()).read(file)) {
                RunRecorder recorder = new RunRecorder(scenario);
                Result result =
                        Runner.run(scenario, scenario.seed(), false, simulation -> simulation.observe(recorder));
                // The exploration has failed, whatever the replay does.
                add(heading(explored, result, false), text + "\n\n" + TextReport.of(result), recorder.finish());
            }
        }
    }

    void add(Heading heading, String text, Ladder ladder) {
        add(heading, text, ladder, List.of());
    }

    private void add(Heading heading, String text, Ladder ladder, List<String> plots) {
        boolean plotsFit = plotBytes < roomBytes;
        plotBytes += plots.stream().mapToLong(String::length).sum();
        int block = 0;
        if (!ladder.rows().isEmpty() && usedBytes < (heading.passed() ? roomBytes / 4 : roomBytes)) {
            byte[] rows = ReportJson.rows(ladder);
            usedBytes += rows.length;
            ladders.add(rows);
            block = ladders.size();
        }
        Map<Ladder.Lane, List<String>> outcomes = new LinkedHashMap<>();
        ladder.lanes().forEach(lane -> outcomes.put(lane, ladder.outcomes(lane)));
        sheets.add(new Sheet(
                heading,
                text.replace(System.lineSeparator(), "\n"),
                outcomes,
                ladder.total(),
                block,
                plotsFit ? plots : List.of()));
    }

    void writeTo(OutputStream stream) throws IOException {
        List<byte[]> blocks = new ArrayList<>(ladders);
        blocks.add(0, ReportJson.index(command, sheets, sweepPlots));
        Page.write(blocks, stream);
    }

    private static Heading heading(Scenario scenario, Result result, boolean passed) {
        String facts = "seed " + result.seed() + ", " + CaptureText.count(result.packets(), "packet") + " in "
                + Units.format(result.virtualTimeNanos());
        return new Heading(scenario.file(), scenario.name(), result.variant(), facts, passed);
    }
}
