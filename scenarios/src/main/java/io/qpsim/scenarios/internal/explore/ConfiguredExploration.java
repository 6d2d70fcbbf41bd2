package io.qpsim.scenarios.internal.explore;

import static java.util.stream.Collectors.joining;

import io.qpsim.codes.Transport;
import io.qpsim.config.Profile;
import io.qpsim.config.Settings;
import io.qpsim.explore.Exploration;
import io.qpsim.scenarios.internal.cause.History;
import io.qpsim.scenarios.internal.cause.Line;
import io.qpsim.scenarios.internal.format.ScenarioReader;
import io.qpsim.scenarios.internal.testing.Evidence;
import io.qpsim.scenarios.internal.testing.Selection;
import io.qpsim.verbs.Program;
import io.qpsim.verbs.Simulation;
import io.qpsim.wire.Fault;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.opentest4j.TestAbortedException;

/** An exploration that Java code has asked for. */
public final class ConfiguredExploration implements Exploration {
    private static final long DEFAULT_RUNS = 2000;

    private record Found(
            Transport transport,
            long seed,
            long runs,
            String message,
            Optional<Throwable> cause,
            List<Fault> chaos,
            Path evidence)
            implements Find {}

    private record Summary(long runs, long distinctTraces, Map<String, Long> excused, List<Find> failures)
            implements Report {
        @Override
        public void assertPassed() {
            if (!failures.isEmpty()) {
                throw new AssertionError(
                        failures.stream()
                                .map(Summary::describe)
                                .collect(joining("\n", "exploring failed, in " + runs + " runs:\n", "")),
                        failures.get(0).cause().orElse(null));
            }
        }

        private static String describe(Find find) {
            return find.runs() + " like seed " + find.seed() + " on " + find.transport() + ": " + find.message()
                    + (find.chaos().isEmpty() ? "" : "\n  with the faults " + find.chaos())
                    + "\n  Replay it with -D" + Selection.TRANSPORT + "=" + find.transport() + " -D" + Selection.SEED
                    + "=" + find.seed() + ", and see "
                    + find.evidence();
        }
    }

    private final Function<ConfiguredExploration, Stream<Summary>> body;
    private List<Transport> transports = List.of();
    private Optional<Profile> profile = Optional.empty();
    private long runs = DEFAULT_RUNS;
    private int jobs = Runtime.getRuntime().availableProcessors();
    private boolean chaos;

    public ConfiguredExploration(Simulation.Builder builder, Program program) {
        Simulation.Builder fixed = builder.copy().concurrent(false).live(false);
        body = exploration -> exploration.explore(fixed, program);
    }

    public ConfiguredExploration(Path scenarios) {
        body = exploration -> exploration.explore(scenarios);
    }

    @Override
    public Exploration transports(Transport... values) {
        transports = List.of(values);
        return this;
    }

    @Override
    public Exploration profile(Profile value) {
        profile = Optional.of(value);
        return this;
    }

    @Override
    public Exploration runs(long value) {
        runs = atLeastOne(value, "runs");
        return this;
    }

    @Override
    public Exploration jobs(int value) {
        jobs = (int) atLeastOne(value, "jobs");
        return this;
    }

    @Override
    public Exploration chaos(boolean value) {
        chaos = value;
        return this;
    }

    @Override
    public Report run() {
        List<Summary> parts = body.apply(this).toList();
        if (parts.isEmpty()) {
            throw new TestAbortedException(Selection.ofSystem().whyNot());
        }
        Map<String, Long> excused = new TreeMap<>();
        parts.forEach(part -> part.excused.forEach((why, count) -> excused.merge(why, count, Long::sum)));
        return new Summary(
                parts.stream().mapToLong(Summary::runs).sum(),
                parts.stream().mapToLong(Summary::distinctTraces).sum(),
                excused,
                parts.stream().flatMap(part -> part.failures.stream()).toList());
    }

    private Stream<Summary> explore(Path path) {
        Settings settings = Settings.defaults();
        ScenarioReader reader = new ScenarioReader(settings, profile.orElse(settings.defaultProfile()), transports);
        if (!settings.profile(reader.defaultProfile().name()).equals(reader.defaultProfile())) {
            throw new IllegalArgumentException(
                    "a reproducer cannot name a changed profile; give the scenario's hosts a device key");
        }
        return Reproducer.filesToExplore(path, Evidence.folder()).stream()
                .flatMap(file -> reader.read(file).stream())
                .filter(scenario -> Selection.ofSystem().takes(scenario.transport()))
                .map(scenario -> {
                    Selection.refuseUnlessAllowed(scenario);
                    Explorer explorer = new Explorer(reader, scenario, Optional.empty(), chaos);
                    try (SeedRunner runner = new LocalSeedRunner(explorer::trial, jobs)) {
                        Explorer.Report report =
                                explorer.explore(runner, firstSeed(), mostRuns(), done -> true, () -> true);
                        return new Summary(
                                report.runs(),
                                report.distinctTraces(),
                                report.excused(),
                                report.finds().stream()
                                        .<Find>map(find -> new Found(
                                                scenario.transport(),
                                                find.seed(),
                                                find.runs(),
                                                find.failure().describe(scenario.file()),
                                                Optional.empty(),
                                                find.chaos(),
                                                explorer.save(find, Evidence.folder())))
                                        .toList());
                    }
                });
    }

    private Stream<Summary> explore(Simulation.Builder given, Program program) {
        Simulation.Builder builder = given.copy();
        profile.ifPresent(builder::profile);
        try (Simulation sample = builder.build()) {
            return (transports.isEmpty() ? List.of(sample.transport()) : transports)
                    .stream()
                            .filter(Selection.ofSystem()::takes)
                            .map(transport -> new ProgramSubject(
                                    builder.copy().transport(transport), transport, sample.link(), program, chaos))
                            .map(this::explore)
                            .toList()
                            .stream();
        }
    }

    private Summary explore(ProgramSubject subject) {
        try (SeedRunner runner = new LocalSeedRunner(subject::trial, jobs)) {
            Search search = new Search(runner, firstSeed(), mostRuns(), done -> true, () -> true);
            return new Summary(
                    search.runs(),
                    search.distinctTraces(),
                    search.excused(),
                    search.groups().stream()
                            .map(group -> shrink(subject, group))
                            .toList());
        }
    }

    private Find shrink(ProgramSubject subject, Search.Group group) {
        Choices choices = new Shrinker<>(subject, group.seed(), OptionalLong.empty(), () -> true).choices();
        Evidence evidence = new Evidence(subject.transport());
        History history = new History();
        Throwable cause = subject.run(choices, (simulation, armed) -> simulation.observe(evidence.andThen(history)))
                .failure()
                .orElseThrow();
        List<Line> chain = history.chain().lines();
        String text = cause + (chain.isEmpty() ? "" : "\n" + Line.plain(chain));
        String name = "explore-" + subject.transport() + "-" + group.seed() + "-"
                + Integer.toHexString(subject.likeness(cause).hashCode());
        return new Found(
                subject.transport(),
                group.seed(),
                group.runs(),
                text,
                Optional.of(cause),
                choices.chaos().stream().map(ChaosFault::toFault).toList(),
                evidence.write(name, group.seed(), text));
    }

    private static long firstSeed() {
        return Selection.ofSystem().seed().orElse(1L);
    }

    private long mostRuns() {
        return Selection.ofSystem().seed().isEmpty() ? runs : 1;
    }

    private static long atLeastOne(long value, String what) {
        if (value < 1) {
            throw new IllegalArgumentException(what + " is 1 or more, not " + value);
        }
        return value;
    }
}
