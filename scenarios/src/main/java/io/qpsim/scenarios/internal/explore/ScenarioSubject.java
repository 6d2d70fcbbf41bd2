package io.qpsim.scenarios.internal.explore;

import io.qpsim.config.SettingException;
import io.qpsim.config.internal.TextFiles;
import io.qpsim.config.internal.Units;
import io.qpsim.scenarios.internal.format.ScenarioReader;
import io.qpsim.scenarios.internal.run.Failure;
import io.qpsim.scenarios.internal.run.Heap;
import io.qpsim.scenarios.internal.run.Result;
import io.qpsim.scenarios.internal.run.Runner;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.scenarios.internal.yaml.InputError;
import io.qpsim.scenarios.internal.yaml.Yaml;
import io.qpsim.verbs.Simulation;
import io.qpsim.verbs.SimulatorBug;
import io.qpsim.wire.Fault;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A scenario, kept as its tree so that steps can be taken out and the rest saved as a file. */
final class ScenarioSubject implements Subject<ScenarioSubject, Failure> {
    /** The choices that are written into the scenario. */
    private record Variant(Simulation.Strategy strategy, boolean jitter, boolean dmaDelay, boolean underChaos) {}

    private final ScenarioReader reader;
    private final Scenario scenario;
    private final Yaml tree;
    private final boolean chaos;
    private final List<Result.Skip> leftOutUnderChaos;
    private final Map<Variant, Scenario> variants = new ConcurrentHashMap<>();

    /** The tree names its transport and every host's profile. */
    ScenarioSubject(ScenarioReader reader, Path file, Yaml tree, boolean chaos) {
        this.reader = reader;
        this.tree = tree;
        this.chaos = chaos;
        scenario = reader.read(file, tree).get(0);
        leftOutUnderChaos = chaos ? UnderChaos.leftOut(tree, scenario) : List.of();
    }

    @Override
    public Choices choicesOf(long seed) {
        return Choices.of(seed, scenario.transport(), chaos && scenario.takesChaos());
    }

    @Override
    public Outcome<Failure> run(Choices choices, BiConsumer<Simulation, List<Fault.Armed>> attach) {
        Excuses excuses = new Excuses();
        try {
            Result result = play(choices, choices.chaos().isEmpty() ? attach : attach.andThen(excuses::watch));
            if (result.failure().isEmpty()) {
                List<Result.Skip> skipped = choices.chaos().isEmpty()
                        ? result.skipped()
                        : Stream.concat(result.skipped().stream(), leftOutUnderChaos.stream())
                                .toList();
                return new Outcome<>(
                        Optional.empty(),
                        Optional.empty(),
                        skipped.size(),
                        Result.describe(skipped),
                        result.findings());
            }
            return excuses.of(result, () -> playWithoutChaos(choices, result.packets()))
                    .map(Outcome::<Failure>excused)
                    .orElse(Outcome.of(result.failure()));
        } catch (InputError | SettingException refusal) {
            throw refusal;
        } catch (RuntimeException thrown) {
            // A bug of ours is a find like any other: its seed alone would not bring back the chaos that led to it.
            Heap.rethrowIfFull(thrown);
            SimulatorBug bug = thrown instanceof SimulatorBug named ? named : new SimulatorBug(choices.seed(), thrown);
            return Outcome.of(Optional.of(
                    new Failure(Failure.Kind.INVARIANT, null, null, "bug", "a bug in qpsim: " + bug.getMessage())));
        }
    }

    @Override
    public Object context(Choices choices) {
        FailureContext context = new FailureContext();
        try {
            return context.of(play(choices, (simulation, armed) -> simulation.observe(context)));
        } catch (SimulatorBug bug) {
            return SimulatorBug.class;
        }
    }

    /**
     * Failures of one kind are alike if the same fault came first, or with no fault, if their messages differ only in
     * numbers.
     */
    @Override
    public String likeness(Failure failure) {
        String text = failure.firstFault()
                .map(fault -> fault.origin() + " " + fault.detail().describe())
                .orElse(failure.host() + " " + failure.message().replaceFirst("(?s);.*", ""));
        return failure.kind() + " " + Subject.withoutNumbers(text);
    }

    @Override
    public List<Supplier<Optional<ScenarioSubject>>> smaller() {
        return Trees.oneFewer(tree, false).stream()
                .<Supplier<Optional<ScenarioSubject>>>map(less -> () -> ifSound(less.get()))
                .toList();
    }

    /**
     * A script's name may hold a value, so only a run shows all the files that are needed. That run also gives the
     * failure to record, which shrinking may have moved to another step.
     */
    Reproducer portable(Choices choices, Failure seen) {
        ConcurrentMap<String, String> texts = new ConcurrentHashMap<>();
        Outcome<Failure> outcome = TextFiles.from(
                TextFiles.keptIn(texts), () -> new ScenarioSubject(reader, scenario.file(), tree, chaos).run(choices));
        return Standalone.withCopies(Reproducer.recording(outcome.failure().orElse(seen), reproducer(choices)), texts);
    }

    /** Only a program can make two runs of one seed differ. */
    Optional<String> whereRunsPart(long seed) {
        return scenario.commands().isEmpty()
                ? Optional.empty()
                : Parting.find(seed, attach -> play(choicesOf(seed), (simulation, armed) -> attach.accept(simulation)));
    }

    /** The scenario that runs under the seed of these choices as this subject does. */
    Scenario writtenOut(Choices choices) {
        return reader.read(scenario.file(), reproducer(choices)).get(0);
    }

    /** The chaos comes before the scenario's own faults, as it does when it is injected. */
    private Yaml reproducer(Choices choices) {
        Yaml written = variant(choices);
        List<Yaml> faults = Stream.concat(
                        choices.chaos().stream().map(fault -> fault.toYaml(tree)),
                        Trees.get(tree, "faults").stream().flatMap(own -> own.asList().stream()))
                .toList();
        return faults.isEmpty()
                ? Trees.without(written, "faults")
                : Trees.with(written, "faults", new Yaml.Sequence(tree.place(), faults));
    }

    private Yaml variant(Choices choices) {
        Yaml written = choices.chaos().isEmpty() ? tree : UnderChaos.withoutTimesAndCounts(tree);
        written = Trees.with(written, "seed", Long.toString(choices.seed()));
        written = Trees.with(written, "strategy", choices.strategy().name().toLowerCase(Locale.ROOT));
        if (choices.jitter()) {
            written = Trees.with(
                    written, "jitter", choices.jitterOn(scenario.link()).toNanos() + "ns");
        }
        if (choices.dmaDelay() && Trees.get(tree, "dma_delay").isEmpty()) {
            written = Trees.with(written, "dma_delay", Units.format(Choices.MOST_DMA_DELAY.toNanos()));
        }
        return written;
    }

    private Scenario scenarioOf(Choices choices) {
        return variants.computeIfAbsent(
                new Variant(
                        choices.strategy(),
                        choices.jitter(),
                        choices.dmaDelay(),
                        !choices.chaos().isEmpty()),
                unused -> reader.read(scenario.file(), variant(choices)).get(0));
    }

    private Result play(Choices choices, BiConsumer<Simulation, List<Fault.Armed>> attach) {
        return runWith(choices, simulation -> attach.accept(simulation, choices.injectInto(simulation)));
    }

    private Result runWith(Choices choices, Consumer<Simulation> attach) {
        Scenario varied = scenarioOf(choices);
        return LogLabels.around(varied, choices.seed(), () -> Runner.run(varied, choices.seed(), false, attach));
    }

    /** Empty if the seed fails even so, or goes on for far longer. */
    private Optional<Excuses> playWithoutChaos(Choices choices, long packetsWithChaos) {
        Excuses calm = new Excuses();
        Result result = runWith(choices, simulation -> {
            calm.watch(simulation, List.of());
            simulation.observe(event -> {
                if (simulation.packets() > 20_000 + 10 * packetsWithChaos) {
                    simulation.stop();
                }
            });
        });
        return Optional.of(calm).filter(unused -> result.failure().isEmpty());
    }

    private Optional<ScenarioSubject> ifSound(Yaml less) {
        try {
            return Optional.of(new ScenarioSubject(reader, scenario.file(), less, chaos));
        } catch (InputError needsWhatWasTakenOut) {
            return Optional.empty();
        }
    }
}
