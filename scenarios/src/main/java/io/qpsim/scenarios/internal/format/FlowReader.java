package io.qpsim.scenarios.internal.format;

import static io.qpsim.scenarios.internal.format.CommonKeys.NAME;
import static io.qpsim.scenarios.internal.format.CommonKeys.WITHIN;

import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.scenarios.internal.schema.Shape;
import io.qpsim.scenarios.internal.steps.FlowStep;
import io.qpsim.scenarios.internal.yaml.Yaml;
import java.time.Duration;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;

/** Reads the steps that every host has, raw or not. */
final class FlowReader {
    /** A list of steps, of which some hold lists of steps. */
    static final Shape STEP_LIST = new Shape.ListOf(new Shape.Named("step", new Shape.Lazy(StepReader::shape)));

    private static final Key<List<Duration>> PAUSE =
            Values.TIMES.required("for", "A time, or 0us..20us for a seeded choice.");
    private static final Key<Duration> QUIET = Values.TIME.required("for", "A time, such as 1ms.");
    private static final Key<Boolean> NEW_ONLY =
            Values.FLAG.key("new_only", "With true, what came before and is still unread does not count.");
    private static final Key<String> LABEL =
            NAME.describedAs("A label that all hosts share.").required();
    private static final Key<Long> TIMES = Values.COUNT.required("times", "How many turns to make.");
    private static final Key<String> STEPS = Key.of(
                    "steps", "The steps of each turn, in which ${i} counts from 0.", STEP_LIST)
            .required();
    private static final Key<String> THREADS = Key.of("threads", "A list of step lists.", new Shape.ListOf(STEP_LIST))
            .required();

    private FlowReader() {}

    static List<StepKind> kinds() {
        return List.of(
                StepKind.common("sleep", "Let time pass.")
                        .reads(Form.of(PAUSE), FlowReader::sleep)
                        .withShorthand(PAUSE),
                StepKind.common(
                                "expect_quiet",
                                "Expect no completion, event or raw packet to be unread, or to come for a time.")
                        .reads(
                                Form.of(QUIET, NEW_ONLY),
                                keys -> new FlowStep.Quiet(keys.get(QUIET), keys.getOr(NEW_ONLY, false)))
                        .withShorthand(QUIET),
                StepKind.common("signal", "Let the steps that await a label go on.")
                        .reads(Form.of(LABEL), FlowReader::signal),
                StepKind.common("await", "Wait until some host has signalled a label.")
                        .reads(Form.of(LABEL, WITHIN), FlowReader::await),
                StepKind.common("repeat", "Run steps several times.").reads(Form.of(TIMES, STEPS), FlowReader::repeat),
                StepKind.common("parallel", "Run lists of steps as threads of this host, until all have ended.")
                        .reads(Form.of(THREADS), FlowReader::parallel)
                        .withShorthand(THREADS),
                StepKind.common("inject", "Arm a fault from here on.")
                        .reads(Form.of(FaultReader.KEYS), FlowReader::inject));
    }

    private static Step sleep(Keys keys) {
        List<Long> range = keys.get(PAUSE).stream().map(Duration::toNanos).toList();
        if (range.get(range.size() - 1) < range.get(0)) {
            throw keys.error(PAUSE, "give the shorter time first");
        }
        return new FlowStep.Sleep(range);
    }

    private static Step signal(Keys keys) {
        Ref<Boolean> label = label(keys);
        keys.symbols.declare(label);
        return new FlowStep.Signal(label);
    }

    private static Step await(Keys keys) {
        Ref<Boolean> label = label(keys);
        keys.symbols.declare(new Ref<>(Kind.AWAITED, "", label.name()));
        keys.needs.add(keys.get(LABEL, name -> {
            keys.symbols.checkSignalled(label);
            return label;
        }));
        return new FlowStep.InOrder(List.of());
    }

    private static Ref<Boolean> label(Keys keys) {
        return new Ref<>(Kind.SIGNAL, "", keys.get(LABEL));
    }

    private static Step repeat(Keys keys) {
        long times = keys.get(TIMES);
        List<Yaml> body = keys.node(STEPS).asList();
        Scope scope = keys.scope;
        Step first = StepReader.read(body, scope.at(0, times));
        if (times == 0) {
            first.entries().stream()
                    .filter(Step.Entry::isExpectation)
                    .forEach(entry -> scope.symbols().leaveOut(scope, entry.line(), "repeated 0 times"));
        }
        if (times < 2 || body.stream().noneMatch(FlowReader::usesIndex)) {
            return new FlowStep.Repeated(times, first, turn -> first);
        }

        if (scope.symbols().phase() != Symbols.Phase.RUNNING) {
            scope.symbols().expectSteps(keys.node(TIMES).place(), (double) times * body.size());
            readEveryTurn(scope.symbols(), times, turn -> StepReader.read(body, scope.at(turn, times)));
        }
        return new FlowStep.Repeated(times, first, turn -> StepReader.read(body, scope.at(turn, times)));
    }

    /** The second and the last go first: they show what the loop declares, and most of its mistakes. */
    private static void readEveryTurn(Symbols symbols, long times, LongConsumer readTurn) {
        long before = symbols.declared();
        LongStream.of(1, times - 1).distinct().forEach(readTurn);
        if (symbols.phase() == Symbols.Phase.CHECKING || symbols.declared() > before) {
            symbols.later(() -> LongStream.range(2, times - 1).forEach(readTurn));
        }
    }

    /** The steps of an inner repeat have their own index. */
    private static boolean usesIndex(Yaml node) {
        if (node instanceof Yaml.Mapping) {
            return node.entries().stream().anyMatch(key -> !key.name().equals(STEPS.name()) && usesIndex(key.value()));
        }
        return node instanceof Yaml.Text text
                ? Scope.INDEX.matcher(text.text()).find()
                : node.asList().stream().anyMatch(FlowReader::usesIndex);
    }

    private static Step parallel(Keys keys) {
        return new FlowStep.InParallel(keys.node(THREADS).asList().stream()
                .map(thread -> StepReader.read(thread.asList(), keys.scope))
                .toList());
    }

    private static Step inject(Keys keys) {
        Key<String> kind = keys.oneOf(FaultReader.KEYS)
                .orElseThrow(() -> keys.error("inject needs a fault, like {drop: {op: send}}"));
        return new FlowStep.Inject(FaultReader.read(kind.name(), keys.node(kind), keys.scope));
    }
}
