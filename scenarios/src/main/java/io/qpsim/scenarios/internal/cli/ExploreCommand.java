package io.qpsim.scenarios.internal.cli;

import static java.util.Objects.requireNonNull;

import io.qpsim.config.internal.Units;
import io.qpsim.scenarios.internal.explore.Crew;
import io.qpsim.scenarios.internal.explore.Explorer;
import io.qpsim.scenarios.internal.explore.LocalCrew;
import io.qpsim.scenarios.internal.file.ScenarioReader;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.scenarios.internal.yaml.InputError;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** {@code qpsim explore}. */
@CommandLine.Command(
        name = "explore",
        description = "Run scenarios under many seeds, and shrink what fails.",
        sortOptions = false)
final class ExploreCommand implements Callable<Integer> {
    private static final long DEFAULT_RUNS = 2000;
    private static final long PROGRESS_EVERY_NANOS = 2_000_000_000L;

    @CommandLine.Spec
    private CommandLine.Model.@Nullable CommandSpec spec;

    @CommandLine.Mixin
    private Inputs inputs = new Inputs();

    @CommandLine.Option(
            names = "--runs",
            paramLabel = "N",
            description = "How many seeds to try, for each file and transport: 2000, or with --for, no limit.")
    private @Nullable String runs;

    @CommandLine.Option(
            names = "--for",
            paramLabel = "TIME",
            description = "Stop after this much real time, such as 30s, for each file and transport.")
    private @Nullable String time;

    @CommandLine.Option(
            names = "--jobs",
            paramLabel = "N",
            description = "How many threads to use. The default is one for each core.")
    private String jobs = Integer.toString(Runtime.getRuntime().availableProcessors());

    @CommandLine.Option(
            names = "--chaos",
            description = "Add loss, duplication and delay that a correct program survives.")
    private boolean chaos;

    @CommandLine.Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Where to save reproducers. The default is qpsim-failures.")
    private Path out = Path.of("qpsim-failures");

    @CommandLine.Option(names = "--json", description = "Print one JSON object for each file and transport.")
    private boolean json;

    private final CtrlC ctrlC = new CtrlC();

    @Override
    public Integer call() {
        Logging.configure(Logging.Level.WARN, Logging.Format.TEXT);
        long mostRuns = Optional.ofNullable(runs)
                .map(text -> Inputs.flag("--runs", () -> Units.number(text, 1, Long.MAX_VALUE)))
                .orElse(time == null ? DEFAULT_RUNS : Long.MAX_VALUE);
        long mostNanos = Optional.ofNullable(time)
                .map(text -> Inputs.flag("--for", () -> Units.duration(text)).toNanos())
                .orElse(Long.MAX_VALUE);
        int threads = Inputs.flag("--jobs", () -> (int) Units.number(jobs, 1, 1024));
        if (Files.exists(out) && !Files.isDirectory(out)) {
            throw new InputError(out + ": this is a file; name a folder");
        }
        ScenarioReader reader = inputs.reader();
        List<Scenario> scenarios = inputs.read(reader);

        ctrlC.hold();
        try (ctrlC) {
            boolean found = false;
            for (int i = 0; i < scenarios.size() && !ctrlC.wasPressed(); i++) {
                Explorer explorer = new Explorer(reader, scenarios.get(i), inputs.config(), chaos);
                Explorer.Report report;
                try (Crew crew = new LocalCrew(explorer::trial, threads)) {
                    report = explorer.explore(
                            crew, 1, mostRuns, progress(scenarios.get(i), mostNanos), () -> !ctrlC.wasPressed());
                }
                List<Path> reproducers = report.finds().stream()
                        .map(find -> explorer.save(find, out))
                        .toList();
                commandLine()
                        .getOut()
                        .println(json ? JsonReport.of(report, reproducers) : TextReport.of(report, reproducers));
                found |= !reproducers.isEmpty();
            }
            return found ? Main.FAILED : Main.PASSED;
        }
    }

    private LongPredicate progress(Scenario scenario, long mostNanos) {
        long start = System.nanoTime();
        long[] shown = {0};
        return done -> {
            long elapsed = System.nanoTime() - start;
            if (elapsed - shown[0] >= PROGRESS_EVERY_NANOS) {
                shown[0] = elapsed;
                commandLine()
                        .getErr()
                        .println(TextReport.printable(
                                scenario.file() + " on " + scenario.transport() + ": " + done + " runs"));
            }
            return !ctrlC.wasPressed() && (done == 0 || elapsed < mostNanos);
        };
    }

    private CommandLine commandLine() {
        return requireNonNull(spec).commandLine();
    }
}
