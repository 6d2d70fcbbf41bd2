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
    private final JunitReport xml = new JunitReport();

    /** The flags that {@code run} has too, and that {@code exec} can therefore declare only once. */
    record Shared(
            Optional<Long> seed,
            boolean json,
            @Nullable Path page,
            @Nullable Path junit,
            LogOptions log) {}

    boolean areAskedFor() {
        return runs != null || time != null || chaos;
    }

    /** Returns the exit status. */
    int explore(Inputs inputs, ScenarioSource source, Shared flags) {
        flags.log.applyNamingEachRun();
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
        if (cluster && flags.log.showsEvents()) {
            throw new InputError(
                    "--log-level: with --cluster the workers run the seeds, so their events are not logged here; leave out one of the two flags");
        }
        int threads = threads(jobs);
        checkWritable(out);
        return explore(inputs, source, flags, mostRuns, mostNanos, threads);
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
            Inputs inputs, ScenarioSource source, Shared flags, long mostRuns, long mostNanos, int threads) {
        List<ScenarioReader> readers = inputs.readers();
        if (readers.size() > 1) {
            throw new InputError("--profile: explore takes one profile; run it once for each");
        }
        ScenarioReader reader = readers.get(0);
        ScenarioSource.Found files = source.read(reader, path -> Reproducer.filesToExplore(path, out), List.of());
        Outputs outputs = new Outputs(commandLine());
        outputs.claim(OutputKind.REPORT, flags.page, inputs.files());
        outputs.claim(OutputKind.JUNIT, flags.junit, inputs.files());
        files.badFiles().forEach(bad -> report(flags, bad));
        ctrlC.hold();
        try (ctrlC;
                Coordinator coordinator = cluster
                        ? new Coordinator(
                                new Node(node.address(NodeOptions.EXPLORE_PORT), node.tls(), NodeOptions.version()),
                                this::say)
                        : null) {
            boolean found = false;
            for (Scenario scenario : files.scenarios()) {
                if (ctrlC.wasPressed()) {
                    xml.addUnexplored(scenario);
                    continue;
                }
                Explorer explorer = new Explorer(reader, scenario, inputs.config(), chaos);
                try (SeedRunner runner = coordinator == null
                        ? new LocalSeedRunner(explorer::trial, threads)
                        : coordinator.runner(Assignment.of(reader, scenario, inputs.config(), chaos))) {
                    found |= report(
                            flags,
                            explorer,
                            Heap.forFile(
                                    scenario.file(),
                                    () -> explorer.explore(
                                            runner,
                                            flags.seed.orElse(1L),
                                            mostRuns,
                                            progress(scenario, runner, mostNanos, outputs, flags.log),
                                            () -> !ctrlC.wasPressed())));
                }
            }
            if (ctrlC.wasPressed()) {
                say("qpsim: interrupted; the remaining seeds were not run");
            }
            if (found || !ctrlC.wasPressed()) {
                write(flags, files, outputs);
            }
            if (!files.badFiles().isEmpty()) {
                return Main.BAD_INPUT;
            }
            return found ? Main.FAILED : Main.PASSED;
        }
    }

    private void write(Shared flags, ScenarioSource.Found files, Outputs outputs) {
        if (!flags.json && !files.badFiles().isEmpty()) {
            commandLine().getOut().println(TextReport.notRun(files.badFiles()));
        }
        if (flags.junit != null) {
            outputs.write(flags.junit, xml::writeTo);
        }
        // With nothing explored, an earlier page is worth more than an empty one.
        if (flags.page != null && !files.scenarios().isEmpty()) {
            outputs.write(flags.page, html::writeTo);
        }
    }

    private void report(Shared flags, BadFile bad) {
        bad.print(commandLine().getOut(), commandLine().getErr(), flags.json);
        bad.addTo(html);
        xml.add(bad);
    }

    /** Returns whether anything was found. */
    private boolean report(Shared flags, Explorer explorer, Explorer.Report report) {
        if (report.runs() == 0 && ctrlC.wasPressed()) {
            xml.addUnexplored(report.scenario());
            return false;
        }
        if (report.runs() == 0) {
            throw new InputError(report.scenario().file()
                    + ": stopped before any worker had run a seed; start one with 'qpsim worker'");
        }
        List<Path> reproducers =
                report.finds().stream().map(find -> explorer.save(find, out)).toList();
        String text = TextReport.of(report, reproducers, ctrlC.wasPressed());
        commandLine().getOut().println(flags.json ? JsonReport.of(report, reproducers) : text);
        xml.add(report, text, ctrlC.wasPressed());
        if (flags.page != null) {
            // The page replays each reproducer, and the log has shown that run already.
            flags.log.silence();
            html.addExploration(report.scenario(), report.runs(), text, reproducers);
            flags.log.applyNamingEachRun();
        }
        return !reproducers.isEmpty();
    }

    private LongPredicate progress(
            Scenario scenario, SeedRunner runner, long mostNanos, Outputs outputs, LogOptions log) {
        long start = System.nanoTime();
        long[] shown = {0};
        return done -> {
            outputs.stopIfClosed();
            long elapsed = System.nanoTime() - start;
            boolean staffed = runner.capacity() > 0;
            if (staffed && !log.showsEvents() && elapsed - shown[0] >= PROGRESS_EVERY_NANOS) {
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
