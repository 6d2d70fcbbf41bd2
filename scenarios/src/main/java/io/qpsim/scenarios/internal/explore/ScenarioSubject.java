package io.qpsim.scenarios.internal.explore;

import io.qpsim.config.SettingException;
import io.qpsim.scenarios.internal.file.ScenarioReader;
import io.qpsim.scenarios.internal.run.Failure;
import io.qpsim.scenarios.internal.run.Heap;
import io.qpsim.scenarios.internal.run.Runner;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.scenarios.internal.yaml.InputError;
import io.qpsim.scenarios.internal.yaml.Yaml;
import io.qpsim.verbs.Simulation;
import io.qpsim.verbs.SimulatorBug;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A scenario, kept as its tree so that steps can be taken out and the rest saved as a file. */
final class ScenarioSubject implements Subject<ScenarioSubject, Failure> {
    private record Order(Simulation.Strategy strategy, boolean jitter) {}

    private final ScenarioReader reader;
    private final Scenario scenario;
    private final Yaml tree;
    private final boolean chaos;
    private final Map<Order, Scenario> variants = new ConcurrentHashMap<>();

    /** The tree names its transport and every host's profile. */
    ScenarioSubject(ScenarioReader reader, Path file, Yaml tree, boolean chaos) {
        this.reader = reader;
        this.tree = tree;
        this.chaos = chaos;
        scenario = reader.read(file, tree).get(0);
    }

    @Override
    public Choices choicesOf(long seed) {
        return Choices.of(seed, scenario.transport(), chaos);
    }

    @Override
    public Optional<Failure> run(Choices choices, Consumer<Simulation> attach) {
        Scenario variant = variants.computeIfAbsent(
                new Order(choices.strategy(), choices.jitter()),
                unused -> reader.read(scenario.file(), reproducer(choices.with(List.of())))
                        .get(0));
        if (choices.chaos().isEmpty()) {
            return play(variant, choices.seed(), attach);
        }
        Allowance allowance = new Allowance();
        return play(variant, choices.seed(), attach.andThen(simulation -> simulation.observe(allowance)))
                .filter(failure -> !allowance.excuses(failure, variant, tree, choices.seed()));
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

    /** The chaos comes before the scenario's own faults, as it does when it is injected. */
    Yaml reproducer(Choices choices) {
        Yaml written = Trees.with(
                Trees.with(tree, "seed", Long.toString(choices.seed())),
                "strategy",
                choices.strategy().name().toLowerCase(Locale.ROOT));
        if (choices.jitter()) {
            written = Trees.with(
                    written, "jitter", choices.jitterOn(scenario.link()).toNanos() + "ns");
        }
        List<Yaml> faults = Stream.concat(
                        choices.chaos().stream().map(mishap -> mishap.toYaml(tree)),
                        Trees.get(tree, "faults").stream().flatMap(own -> own.asList().stream()))
                .toList();
        return faults.isEmpty()
                ? Trees.without(written, "faults")
                : Trees.with(written, "faults", new Yaml.Sequence(tree.place(), faults));
    }

    /**
     * A bug of the simulator is a find like any other: its seed alone would not bring back the chaos that led to it.
     */
    static Optional<Failure> play(Scenario scenario, long seed, Consumer<Simulation> attach) {
        try {
            return Runner.run(scenario, seed, false, attach).failure();
        } catch (InputError | SettingException refusal) {
            throw refusal;
        } catch (RuntimeException thrown) {
            Heap.rethrowIfFull(thrown);
            SimulatorBug bug = thrown instanceof SimulatorBug named ? named : new SimulatorBug(seed, thrown);
            return Optional.of(new Failure(Failure.Kind.INVARIANT, null, null, "a bug in qpsim: " + bug.getMessage()));
        }
    }

    private Optional<ScenarioSubject> ifSound(Yaml less) {
        try {
            return Optional.of(new ScenarioSubject(reader, scenario.file(), less, chaos));
        } catch (InputError needsWhatWasTakenOut) {
            return Optional.empty();
        }
    }
}
