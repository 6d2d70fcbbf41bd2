package io.qpsim.scenarios.internal.file;

import static io.qpsim.scenarios.internal.file.CommonKeys.NAME;
import static io.qpsim.scenarios.internal.file.CommonKeys.WITHIN;

import io.qpsim.config.internal.Units;
import io.qpsim.scenarios.internal.run.Activity;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Player;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.scenarios.internal.run.StepFailure;
import io.qpsim.scenarios.internal.run.Steps;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.scenarios.internal.schema.Shape;
import io.qpsim.scenarios.internal.yaml.Yaml;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;

/** The steps that every host has, raw or not. */
final class FlowSteps {
    /** A list of steps, of which some hold lists of steps. */
    static final Shape STEP_LIST = new Shape.ListOf(new Shape.Named("step", new Shape.Lazy(StepReader::shape)));

    private static final Key<List<Duration>> PAUSE =
            Values.TIMES.key("for", "A time, or 0us..20us for a seeded choice.").required();
    private static final Key<Duration> QUIET =
            Values.TIME.key("for", "A time, such as 1ms.").required();
    private static final Key<Boolean> NEW_ONLY =
            Values.FLAG.key("new_only", "With true, what came before and is still unread does not count.");
    private static final Key<String> LABEL =
            NAME.describedAs("A label that all hosts share.").required();
    private static final Key<Long> TIMES =
            Values.COUNT.key("times", "How many turns to make.").required();
    private static final Key<String> STEPS = Key.of(
                    "steps", "The steps of each turn, in which ${i} counts from 0.", STEP_LIST)
            .required();
    private static final Key<String> THREADS = Key.of("threads", "A list of step lists.", new Shape.ListOf(STEP_LIST))
            .required();

    private FlowSteps() {}

    static List<StepKind> kinds() {
        return List.of(
                StepKind.common("sleep", "Let time pass.", Form.of(PAUSE), FlowSteps::sleep)
                        .withShorthand(PAUSE),
                StepKind.common(
                                "expect_quiet",
                                "Expect no completion, event or raw packet to be unread, or to come for a time.",
                                Form.of(QUIET, NEW_ONLY),
                                FlowSteps::quiet)
                        .withShorthand(QUIET),
                StepKind.common("signal", "Let the steps that await a label go on.", Form.of(LABEL), FlowSteps::signal),
                StepKind.common(
                        "await",
                        "Wait until some host has signalled a label.",
                        Form.of(LABEL, WITHIN),
                        FlowSteps::await),
                StepKind.common("repeat", "Run steps several times.", Form.of(TIMES, STEPS), FlowSteps::repeat),
                StepKind.common(
                                "parallel",
                                "Run lists of steps as threads of this host, until all have ended.",
                                Form.of(THREADS),
                                FlowSteps::parallel)
                        .withShorthand(THREADS),
                StepKind.common("inject", "Arm a fault from here on.", Form.of(FaultReader.KEYS), FlowSteps::inject));
    }

    private static Step sleep(Keys keys) {
        List<Long> range = keys.get(PAUSE).stream().map(Duration::toNanos).toList();
        long least = range.get(0);
        long spread = range.get(range.size() - 1) - least;
        if (spread < 0) {
            throw keys.error(PAUSE, "give the shorter time first");
        }
        return player -> {
            long nanos = least
                    + (spread == 0
                            ? 0
                            : player.simulation().draw("sleep " + range + " of " + player.name(), spread + 1));
            return Activity.until(
                    () -> "its sleep of " + Units.format(nanos) + " to end",
                    player.timeout(Duration.ofNanos(nanos))::hasPassed);
        };
    }

    private static Step quiet(Keys keys) {
        Duration duration = keys.get(QUIET);
        boolean newOnly = keys.flag(NEW_ONLY, false);
        return player -> {
            if (!newOnly) {
                player.takeUnread().ifPresent(unread -> {
                    throw new StepFailure("expected quiet, but this is still unread: " + unread
                            + "; expect it first, or add new_only: true");
                });
            }
            long before = player.arrivals();
            Player.Timeout end = player.timeout(duration);
            return Activity.until(() -> "the quiet to end", () -> {
                if (player.arrivals() != before) {
                    throw new StepFailure("expected quiet for " + Units.format(duration.toNanos()) + ", but got "
                            + player.lastArrival().orElseThrow().describe());
                }
                return end.hasPassed();
            });
        };
    }

    private static Step signal(Keys keys) {
        Ref<Boolean> label = label(keys);
        keys.scope.symbols().declare(label);
        return Step.instant(player -> player.board().put(label, true));
    }

    private static Step await(Keys keys) {
        Ref<Boolean> label = label(keys);
        keys.scope.symbols().declare(new Ref<>(Kind.AWAITED, "", label.name()));
        keys.needs.add(keys.get(LABEL, name -> {
            keys.scope.symbols().checkSignalled(label);
            return label;
        }));
        return player -> Activity.DONE;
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
        if (times < 2 || body.stream().noneMatch(FlowSteps::usesIndex)) {
            return new Steps.Repeated(times, first, turn -> first);
        }

        if (scope.symbols().phase() != Symbols.Phase.RUNNING) {
            scope.symbols().expectSteps(keys.node(TIMES).place(), (double) times * body.size());
            readEveryTurn(scope.symbols(), times, turn -> StepReader.read(body, scope.at(turn, times)));
        }
        return new Steps.Repeated(times, first, turn -> StepReader.read(body, scope.at(turn, times)));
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
        if (node instanceof Yaml.Mapping mapping) {
            return mapping.entries().stream()
                    .anyMatch(
                            entry -> !Words.fold(entry.key().text()).equals(STEPS.name()) && usesIndex(entry.value()));
        }
        return node instanceof Yaml.Text text
                ? Scope.INDEX.matcher(text.text()).find()
                : node.asList().stream().anyMatch(FlowSteps::usesIndex);
    }

    private static Step parallel(Keys keys) {
        return new Steps.InParallel(keys.node(THREADS).asList().stream()
                .map(thread -> StepReader.read(thread.asList(), keys.scope))
                .toList());
    }

    private static Step inject(Keys keys) {
        Key<String> kind = keys.oneOf(FaultReader.KEYS)
                .orElseThrow(() -> keys.error("inject needs a fault, like {drop: {op: send}}"));
        Optional<Scenario.PlannedFault> fault = FaultReader.read(kind.name(), keys.node(kind), keys.scope);
        return Step.instant(player -> fault.ifPresent(player::inject));
    }
}
