package io.qpsim.scenarios.internal.file;

import io.qpsim.config.internal.Units;
import io.qpsim.scenarios.internal.run.Activity;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Player;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.scenarios.internal.run.StepFailure;
import io.qpsim.scenarios.internal.yaml.Yaml;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The steps that every host has, raw or not. */
final class FlowSteps {
    private FlowSteps() {}

    static List<StepKind> kinds() {
        return List.of(
                flow("sleep", "for", FlowSteps::sleep).withShorthand("for"),
                flow("expect_quiet", "for", FlowSteps::quiet).withShorthand("for"),
                flow("signal", "name", FlowSteps::signal),
                flow("await", "name within", FlowSteps::await),
                flow("repeat", "times steps", FlowSteps::repeat),
                flow("parallel", "threads", FlowSteps::parallel).withShorthand("threads"),
                flow("inject", String.join(" ", FaultReader.NAMES), FlowSteps::inject));
    }

    private static StepKind flow(String name, String keys, Function<Keys, Step> reader) {
        return StepKind.of(name, StepKind.Hosts.ALL, keys, reader);
    }

    private static Step sleep(Keys keys) {
        List<Long> range = keys.get(
                "for",
                text -> Stream.of(text.split("\\.\\.", 2))
                        .map(end -> Units.duration(end).toNanos())
                        .toList());
        long least = range.get(0);
        long spread = range.get(range.size() - 1) - least;
        if (spread < 0) {
            throw keys.error("for", "give the shorter time first");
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
        Duration duration = keys.get("for", Units::duration);
        return player -> {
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
        keys.needs.add(keys.get("name", name -> {
            keys.scope.symbols().checkSignalled(label);
            return label;
        }));
        return player -> Activity.DONE;
    }

    private static Ref<Boolean> label(Keys keys) {
        return new Ref<>(Kind.SIGNAL, "", keys.get("name", String::strip));
    }

    private static Step repeat(Keys keys) {
        long times = keys.get("times", Words::count);
        List<Yaml> body = keys.node("steps").asList();
        Scope scope = keys.scope;
        Step first = StepReader.read(body, scope.at(0));
        boolean varies = body.stream().anyMatch(FlowSteps::usesIndex);
        if (varies && scope.symbols().phase() != Symbols.Phase.RUNNING) {
            scope.symbols().countSteps(keys.node("times").place(), 0, Math.min(times, Integer.MAX_VALUE) * body.size());
            for (long turn = 1; turn < times; turn++) {
                StepReader.read(body, scope.at(turn));
            }
        }
        return player -> {
            long[] turn = {0};
            return new Activity.Sequence(() -> {
                player.countStep();
                return turn[0]++ >= times
                        ? null
                        : (varies ? StepReader.read(body, scope.at(turn[0] - 1)) : first).start(player);
            });
        };
    }

    /** The steps of an inner repeat have their own index. */
    private static boolean usesIndex(Yaml node) {
        if (node instanceof Yaml.Mapping mapping) {
            return mapping.entries().stream()
                    .anyMatch(entry -> !Words.fold(entry.key().text()).equals("steps") && usesIndex(entry.value()));
        }
        return node instanceof Yaml.Text text
                ? Scope.INDEX.matcher(text.text()).find()
                : node.asList().stream().anyMatch(FlowSteps::usesIndex);
    }

    private static Step parallel(Keys keys) {
        List<Step> threads = keys.node("threads").asList().stream()
                .map(thread -> StepReader.read(thread.asList(), keys.scope))
                .toList();
        return player -> new Activity.Parallel(
                threads.stream().map(thread -> thread.start(player)).collect(Collectors.toCollection(ArrayList::new)));
    }

    private static Step inject(Keys keys) {
        String name = keys.oneOf(FaultReader.NAMES.toArray(String[]::new))
                .orElseThrow(() -> keys.error("", "inject needs a fault, like {drop: {op: send}}"));
        Optional<Scenario.PlannedFault> fault = FaultReader.read(name, keys.node(name), keys.scope);
        return Step.instant(player -> fault.ifPresent(player::inject));
    }
}
