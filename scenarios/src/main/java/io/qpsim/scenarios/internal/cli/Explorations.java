package io.qpsim.scenarios.internal.cli;

import static java.util.Objects.requireNonNull;

import io.qpsim.config.internal.Units;
import io.qpsim.scenarios.internal.cluster.Assignment;
import io.qpsim.scenarios.internal.cluster.Coordinator;
import io.qpsim.scenarios.internal.cluster.Node;
import io.qpsim.scenarios.internal.explore.Explorer;
import io.qpsim.scenarios.internal.explore.LocalSeedRunner;
import io.qpsim.scenarios.internal.explore.Reproducer;
import io.qpsim.scenarios.internal.explore.SeedRunner;
import io.qpsim.scenarios.internal.format.ScenarioReader;
import io.qpsim.scenarios.internal.output.OutputFile;
import io.qpsim.scenarios.internal.run.Heap;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.scenarios.internal.yaml.InputError;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** The flags and the work of {@code explore}, which {@code exec} shares. */
final class Explorations {
    private static final long DEFAULT_RUNS = 2000;
    private static final long PROGRESS_EVERY_NANOS = 2_000_000_000L;

    @CommandLine.Spec(CommandLine.Spec.Target.MIXEE)
    private CommandLine.Model.@Nullable CommandSpec spec;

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
    private @Nullable String jobs;

    @CommandLine.Option(
            names = "--chaos",
            description = "Add loss, duplication and delay that a correct program survives.")
    private boolean chaos;

    @CommandLine.Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Where to save reproducers. The default is qpsim-failures.")
    private Path out = Path.of(Reproducer.DEFAULT_FOLDER);

    @CommandLine.Option(names = "--cluster", description = "Have 'qpsim worker' processes run the seeds.")
    private boolean cluster;

    @CommandLine.Mixin
    private NodeOptions node = new NodeOptions();

    private final CtrlC ctrlC = new CtrlC();
    private final HtmlReport html = new HtmlReport("explore");

    /** What {@code --json} and {@code --report} say. */
    record Reports(boolean json, @Nullable Path page) {}

    boolean areAskedFor() {
        return runs != null || time != null || chaos;
    }

    /** Returns the exit status. */
    int explore(Inputs inputs, ScenarioSource source, Reports reports) {
        Logging.configure(Logging.Level.WARN, Logging.Format.TEXT);
        long mostRuns = Optional.ofNullable(runs)
                .map(text -> Inputs.flag("--runs", () -> Units.number(text, 1, Long.MAX_VALUE)))
                .orElse(time == null ? DEFAULT_RUNS : Long.MAX_VALUE);
        long mostNanos = Optional.ofNullable(time)
                .map(text -> Inputs.flag("--for", () -> Units.duration(text)).toNanos())
                .orElse(Long.MAX_VALUE);
        if (cluster && jobs != null) {
            throw new InputError("--jobs: with --cluster the workers run the seeds; give it to each of them");
        }
        if (!cluster && node.areGiven()) {
            throw new InputError("qpsim: --listen and --tls are for a cluster; add --cluster");
        }
        int threads = threads(jobs);
        checkWritable(out);
        return explore(inputs, source, reports, mostRuns, mostNanos, threads);
    }

    static int threads(@Nullable String jobs) {
        return jobs == null
                ? Runtime.getRuntime().availableProcessors()
                : Inputs.flag("--jobs", () -> (int) Units.number(jobs, 1, 1024));
    }

    /** The folder is made only for a find. */
    private static void checkWritable(Path folder) {
        Path nearest = folder.toAbsolutePath();
        while (!Files.exists(nearest, LinkOption.NOFOLLOW_LINKS) && nearest.getParent() != null) {
            nearest = nearest.getParent();
        }
        if (!Files.isDirectory(nearest)) {
            throw new InputError(folder + ": " + nearest + " is a file; name a folder with --out");
        }
        if (!OutputFile.takesFiles(nearest)) {
            throw new InputError(folder + ": cannot write in " + nearest + "; name another folder with --out");
        }
    }

    private int explore(
            Inputs inputs, ScenarioSource source, Reports reports, long mostRuns, long mostNanos, int threads) {
        Path page = reports.page;
        List<ScenarioReader> readers = inputs.readers();
        if (readers.size() > 1) {
            throw new InputError("--profile: explore takes one profile; run it once for each");
        }
        ScenarioReader reader = readers.get(0);
        List<Scenario> scenarios = source.read(reader, path -> Reproducer.filesToExplore(path, out), List.of());
        Outputs outputs = new Outputs(commandLine());
        outputs.claim(OutputKind.REPORT, page, inputs.files());
        ctrlC.hold();
        try (ctrlC;
                Coordinator coordinator = cluster
                        ? new Coordinator(
                                new Node(node.address(NodeOptions.EXPLORE_PORT), node.tls(), NodeOptions.version()),
                                this::say)
                        : null) {
            boolean found = false;
            for (int i = 0; i < scenarios.size() && !ctrlC.wasPressed(); i++) {
                Scenario scenario = scenarios.get(i);
                Explorer explorer = new Explorer(reader, scenario, inputs.config(), chaos);
                try (SeedRunner runner = coordinator == null
                        ? new LocalSeedRunner(explorer::trial, threads)
                        : coordinator.runner(Assignment.of(reader, scenario, inputs.config(), chaos))) {
                    found |= report(
                            reports,
                            explorer,
                            Heap.forFile(
                                    scenario.file(),
                                    () -> explorer.explore(
                                            runner,
                                            1,
                                            mostRuns,
                                            progress(scenario, runner, mostNanos, outputs),
                                            () -> !ctrlC.wasPressed())));
                }
            }
            if (ctrlC.wasPressed()) {
                say("qpsim: interrupted; the remaining seeds were not run");
            }
            if (page != null && (found || !ctrlC.wasPressed())) {
                outputs.write(page, html::writeTo);
            }
            return found ? Main.FAILED : Main.PASSED;
        }
    }

    /** Returns whether anything was found. */
    private boolean report(Reports reports, Explorer explorer, Explorer.Report report) {
        if (report.runs() == 0 && ctrlC.wasPressed()) {
            return false;
        }
        if (report.runs() == 0) {
            throw new InputError(report.scenario().file()
                    + ": stopped before any worker had run a seed; start one with 'qpsim worker'");
        }
        List<Path> reproducers =
                report.finds().stream().map(find -> explorer.save(find, out)).toList();
        String text = TextReport.of(report, reproducers, ctrlC.wasPressed());
        commandLine().getOut().println(reports.json ? JsonReport.of(report, reproducers) : text);
        if (reports.page != null) {
            html.addExploration(report.scenario(), report.runs(), text, reproducers);
        }
        return !reproducers.isEmpty();
    }

    private LongPredicate progress(Scenario scenario, SeedRunner runner, long mostNanos, Outputs outputs) {
        long start = System.nanoTime();
        long[] shown = {0};
        return done -> {
            outputs.stopIfClosed();
            long elapsed = System.nanoTime() - start;
            boolean staffed = runner.capacity() > 0;
            if (staffed && elapsed - shown[0] >= PROGRESS_EVERY_NANOS) {
                shown[0] = elapsed;
                say(scenario.file() + " on " + scenario.transport() + ": " + done + " runs");
            }
            return !ctrlC.wasPressed() && ((done == 0 && staffed) || elapsed < mostNanos);
        };
    }

    private void say(String line) {
        commandLine().getErr().println(TextReport.printable(line));
    }

    private CommandLine commandLine() {
        return requireNonNull(spec).commandLine();
    }
}
