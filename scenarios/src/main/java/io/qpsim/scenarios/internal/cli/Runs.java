package io.qpsim.scenarios.internal.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.qpsim.codes.Transport;
import io.qpsim.config.internal.Units;
import io.qpsim.scenarios.internal.explore.Replay;
import io.qpsim.scenarios.internal.format.ScenarioFiles;
import io.qpsim.scenarios.internal.format.ScenarioReader;
import io.qpsim.scenarios.internal.output.OutputFile;
import io.qpsim.scenarios.internal.report.Row;
import io.qpsim.scenarios.internal.report.RunPlots;
import io.qpsim.scenarios.internal.report.RunRecorder;
import io.qpsim.scenarios.internal.report.SweepPlots;
import io.qpsim.scenarios.internal.report.TextLadder;
import io.qpsim.scenarios.internal.run.Heap;
import io.qpsim.scenarios.internal.run.Programs;
import io.qpsim.scenarios.internal.run.Result;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.scenarios.internal.yaml.Change;
import io.qpsim.scenarios.internal.yaml.InputError;
import io.qpsim.trace.Event;
import io.qpsim.wire.Capture;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** The flags and the work of {@code run}, which {@code exec} shares. */
final class Runs {
    private record Plan(ScenarioReader reader, Scenario scenario, Result.Flags flags) {
        String name() {
            return OutputFile.stem(String.valueOf(scenario.file().getFileName())) + "-" + scenario.transport()
                    + flags.profile()
                            .map(name -> "-" + name.replaceAll("[^\\w.-]", "_"))
                            .orElse("")
                    + flags.sweep().stream()
                            .map(change -> "-" + change.value().replaceAll("[^\\w.-]", "_"))
                            .collect(joining());
        }
    }

    @CommandLine.Spec(CommandLine.Spec.Target.MIXEE)
    private CommandLine.Model.@Nullable CommandSpec spec;

    @CommandLine.Option(names = "--seed", paramLabel = "N", description = "Use this seed in place of each file's.")
    private @Nullable String seed;

    @CommandLine.Option(
            names = "--sweep",
            paramLabel = "KEY=A,B",
            description =
                    "Run once for each value of a key of the file, as in network.ecn.min=50KiB,100KiB or seed=1..20. Several multiply.")
    private List<String> sweeps = new ArrayList<>();

    @CommandLine.Option(
            names = "--concurrent",
            description = "Run the actors on a thread pool. The seed then no longer fixes their order.")
    private boolean concurrent;

    @CommandLine.Option(names = "--json", description = "Print one JSON object for each run.")
    private boolean json;

    @CommandLine.Option(
            names = "--trace",
            description = "Print each run's ladder diagram as text; with --json, on standard error.")
    private boolean trace;

    @CommandLine.Option(
            names = "--layers",
            paramLabel = "LAYER",
            split = ",",
            description = "Trace only these: ${COMPLETION-CANDIDATES}. It implies --trace.")
    private List<Row.Layer> layers = new ArrayList<>();

    @CommandLine.Option(
            names = "--report",
            paramLabel = "FILE",
            description = "Write one HTML page with each run's ladder diagram, packets and causes.")
    private @Nullable Path report;

    @CommandLine.Option(
            names = "--pcap",
            paramLabel = "FILE",
            description = "Write a pcapng capture. With several runs, each gets its own, named after its scenario.")
    private @Nullable Path pcap;

    @CommandLine.Option(names = "--junit", paramLabel = "FILE", description = "Write the results as JUnit XML.")
    private @Nullable Path junit;

    @CommandLine.Option(names = "--csv", paramLabel = "FILE", description = "Write a row of figures for each run.")
    private @Nullable Path csv;

    @CommandLine.Option(
            names = "--metrics",
            paramLabel = "FILE",
            description = "Write the meters, summed over the runs, as Prometheus text.")
    private @Nullable Path metrics;

    @CommandLine.Mixin
    private LogOptions log = new LogOptions();

    private final Set<BadFile> badFiles = new LinkedHashSet<>();

    private boolean live;

    /** Every file is read, and every output is tried, before the first run starts. Returns the exit status. */
    int run(Inputs inputs, ScenarioSource source, boolean isLive) {
        live = isLive;
        trace |= !layers.isEmpty();
        if (live && concurrent) {
            throw new InputError("--concurrent: a live run has one thread; leave out one of the two flags");
        }
        try (CtrlC ctrlC = new CtrlC()) {
            return runAll(inputs, source, ctrlC);
        }
    }

    Optional<Long> seed() {
        return seedOf(seed);
    }

    static Optional<Long> seedOf(@Nullable String seed) {
        return Optional.ofNullable(seed).map(text -> Inputs.flag("--seed", () -> Units.bits(text)));
    }

    Explorations.Shared shared() {
        return new Explorations.Shared(seed(), json, report, junit, log);
    }

    /** Those that the flags name as outputs. */
    Stream<Path> files() {
        return Stream.of(report, pcap, junit, csv, metrics).filter(Objects::nonNull);
    }

    private int runAll(Inputs inputs, ScenarioSource source, CtrlC ctrlC) {
        log.apply();
        Optional<Long> chosenSeed = seed();
        List<Plan> plans = plans(inputs, source);

        Outputs outputs = new Outputs(requireNonNull(spec).commandLine());
        List<Path> captures = claim(inputs, outputs, plans);

        PrintWriter out = spec.commandLine().getOut();
        Optional<PrometheusMeterRegistry> registry =
                Optional.ofNullable(metrics).map(file -> new PrometheusMeterRegistry(PrometheusConfig.DEFAULT));
        PrintWriter err = spec.commandLine().getErr();
        PrintWriter traces = json ? err : out;
        Optional<HtmlReport> page = Optional.ofNullable(report).map(file -> new HtmlReport("run"));
        ProgramOutput shown = new ProgramOutput(traces);
        boolean isExec = !source.execArguments().isEmpty();
        Programs.Terminal terminal = isExec
                ? new Programs.Terminal(shown.andThen((host, text) -> outputs.stopIfClosed()), true)
                : Programs.Terminal.NONE;
        Optional<RunProgress> progress =
                !isExec && showsProgress() ? Optional.of(new RunProgress(err, plans.size())) : Optional.empty();
        List<Result> results = new ArrayList<>();
        for (BadFile bad : badFiles) {
            bad.print(out, err, json);
            page.ifPresent(bad::addTo);
        }
        if (live) {
            ctrlC.hold();
        }
        for (Plan plan : plans) {
            outputs.stopIfClosed();
            Replay replay = replayOf(plan, chosenSeed, outputs);
            Scenario scenario = replay.scenario();
            Optional<RunRecorder> recorder = page.map(unused -> new RunRecorder(scenario));
            Optional<RunPlots> plots = page.map(unused -> new RunPlots());
            progress.ifPresent(RunProgress::beginRun);
            Function<Optional<Consumer<Event>>, Result> run =
                    capture -> replay.run(plan.flags(), terminal, simulation -> {
                        registry.ifPresent(simulation::bindTo);
                        capture.ifPresent(simulation::observe);
                        recorder.ifPresent(simulation::observe);
                        plots.ifPresent(simulation::observe);
                        progress.ifPresent(simulation::observe);
                        if (trace) {
                            simulation.observe(new TextLadder(
                                    scenario, layers.isEmpty() ? List.of(Row.Layer.values()) : layers, line -> {
                                        shown.endLine();
                                        print(line, traces);
                                    }));
                        }
                        simulation.observe(event -> outputs.stopIfClosed());
                        if (live) {
                            // After Ctrl-C the remaining runs stop at once, so each output lists them as
                            // failed.
                            ctrlC.whenPressed(simulation::stop);
                        }
                    });
            Result result = Heap.forFile(
                    scenario.file(),
                    () -> pcap == null
                            ? run.apply(Optional.empty())
                            : captured(outputs, captures.get(results.size()), scenario.transport(), run));
            progress.ifPresent(RunProgress::endRun);
            shown.endLine();
            traces.flush();
            results.add(result);
            page.ifPresent(html -> html.addRun(
                    result, recorder.orElseThrow().finish(), plots.orElseThrow().finish(result)));
            out.println(json ? JsonReport.of(result) : TextReport.forTerminal(result));
        }
        if (!json && (results.size() > 1 || !badFiles.isEmpty())) {
            out.println(TextReport.summary(results, badFiles));
        }
        write(outputs, results, registry, page);
        if (!badFiles.isEmpty()) {
            return Main.BAD_INPUT;
        }
        return results.stream().allMatch(result -> result.failure().isEmpty()) ? Main.PASSED : Main.FAILED;
    }

    private void write(
            Outputs outputs,
            List<Result> results,
            Optional<PrometheusMeterRegistry> registry,
            Optional<HtmlReport> page) {
        if (junit != null) {
            JunitReport xml = new JunitReport();
            badFiles.forEach(xml::add);
            results.forEach(xml::add);
            outputs.write(junit, xml::writeTo);
        }
        if (results.isEmpty()) {
            return; // Earlier figures are worth more than none.
        }
        if (csv != null) {
            outputs.write(csv, stream -> CsvReport.write(results, stream));
        }
        if (metrics != null) {
            outputs.write(metrics, registry.orElseThrow()::scrape);
        }
        if (report != null) {
            page.orElseThrow().addSweep(SweepPlots.of(results));
            outputs.write(report, page.orElseThrow()::writeTo);
        }
    }

    private Replay replayOf(Plan plan, Optional<Long> chosenSeed, Outputs outputs) {
        Scenario scenario = plan.scenario();
        if (chosenSeed.isPresent()
                || concurrent
                || !sweeps.isEmpty()
                || live
                || scenario.reproduces().isEmpty()) {
            return Replay.withoutSearch(scenario, chosenSeed.orElse(scenario.seed()));
        }
        // The log, like every output, shows only the run that is reported.
        log.silence();
        try {
            return Heap.forFile(scenario.file(), () -> Replay.of(plan.reader(), scenario, outputs::stopIfClosed));
        } finally {
            log.apply();
        }
    }

    /** Returns each run's capture, if there are to be any. */
    private List<Path> claim(Inputs inputs, Outputs outputs, List<Plan> plans) {
        List<Path> captures = pcap == null
                ? List.of()
                : outputs.claimCaptures(pcap, plans.stream().map(Plan::name).toList(), inputs.files());
        outputs.claim(OutputKind.JUNIT, junit, inputs.files());
        outputs.claim(OutputKind.CSV, csv, inputs.files());
        outputs.claim(OutputKind.METRICS, metrics, inputs.files());
        outputs.claim(OutputKind.REPORT, report, inputs.files());
        boolean printsOnStandardError = outputs.haveTakenStandardOutput()
                || live
                || (json
                        && (trace
                                || plans.stream().anyMatch(plan -> plan.flags().isOfExec())))
                || log.showsEvents()
                || !badFiles.isEmpty();
        if (pcap != null && printsOnStandardError && outputs.sharesStandardError(pcap)) {
            throw new InputError("--pcap " + pcap + ": standard error goes to the same place, and its text would"
                    + " corrupt the capture; redirect the two apart, or name a file");
        }
        return captures;
    }

    private List<Plan> plans(Inputs inputs, ScenarioSource source) {
        List<List<Change>> combinations = Sweeps.combinations(sweeps);
        if (seed != null
                && combinations.get(0).stream().anyMatch(change -> change.key().equalsIgnoreCase("seed"))) {
            throw new InputError("--seed: the seed is also swept; leave out one of the two flags");
        }
        List<Plan> plans = new ArrayList<>();
        for (ScenarioReader reader : inputs.readers()) {
            for (List<Change> changes : combinations) {
                Result.Flags flags = new Result.Flags(
                        inputs.profileOf(reader), inputs.config(), concurrent, changes, source.execArguments());
                ScenarioSource.Found found =
                        source.read(live ? reader.forLiveRuns() : reader, ScenarioFiles::under, changes);
                found.scenarios().forEach(scenario -> plans.add(new Plan(reader, scenario, flags)));
                badFiles.addAll(found.badFiles());
            }
        }
        return plans;
    }

    /** It would garble the lines of a log or a trace. */
    private boolean showsProgress() {
        return !live && !trace && !log.showsEvents() && RunProgress.errorStreamIsTerminal();
    }

    /** Only a live run is slow enough for each line to be worth a write of its own. */
    private void print(String line, PrintWriter traces) {
        traces.print(TextReport.printable(line) + System.lineSeparator());
        if (live) {
            traces.flush();
        }
    }

    private Result captured(
            Outputs outputs, Path file, Transport transport, Function<Optional<Consumer<Event>>, Result> run) {
        List<Result> result = new ArrayList<>();
        outputs.write(file, stream -> {
            Capture capture = new Capture(stream, transport);
            result.add(run.apply(Optional.of(capture.andThen(event -> {
                if (live) {
                    stream.flush(); // Someone may be watching it in Wireshark.
                }
                if (stream.hasFailed()) {
                    throw new OutputClosed();
                }
            }))));
            capture.finish();
        });
        return result.get(0);
    }
}
