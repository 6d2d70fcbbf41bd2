package io.qpsim.scenarios.internal.steps;

import io.qpsim.config.internal.Units;
import io.qpsim.scenarios.internal.run.Activity;
import io.qpsim.scenarios.internal.run.Heap;
import io.qpsim.scenarios.internal.run.Player;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.scenarios.internal.run.StepFailure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The steps that every host has, raw or not, and those that hold other steps. */
public sealed interface FlowStep extends Step {
    /** The range is one time in nanoseconds, or the least and the most. */
    record Sleep(List<Long> range) implements FlowStep {
        @Override
        public Activity start(Player player) {
            long spread = range.get(range.size() - 1) - range.get(0);
            long nanos = range.get(0)
                    + (spread == 0
                            ? 0
                            : player.simulation().draw("sleep " + range + " of " + player.name(), spread + 1));
            return Activity.until(
                    () -> "its sleep of " + Units.format(nanos) + " to end",
                    player.timeout(Duration.ofNanos(nanos))::hasPassed);
        }
    }

    record Quiet(Duration duration, boolean newOnly) implements FlowStep {
        @Override
        public Activity start(Player player) {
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
        }
    }

    record Signal(Ref<Boolean> label) implements FlowStep, Instant {
        @Override
        public void run(Player player) {
            player.board().put(label, true);
        }
    }

    record Inject(Optional<Scenario.PlannedFault> fault) implements FlowStep, Instant {
        @Override
        public void run(Player player) {
            fault.ifPresent(player::inject);
        }
    }

    /** A step whose values are known only as it starts. {@code standIn} is the same step with other values. */
    record Deferred(Step standIn, Function<Player, Step> withValues) implements FlowStep {
        @Override
        public Activity start(Player player) {
            return withValues.apply(player).start(player);
        }

        @Override
        public List<Entry> entries() {
            return standIn.entries();
        }
    }

    record InOrder(List<Step> steps) implements FlowStep {
        @Override
        public Activity start(Player player) {
            return new Activity.Sequence(
                    steps.size(), turn -> steps.get((int) turn).start(player)) {
                @Override
                public List<Entry> left() {
                    return Stream.concat(
                                    current.left().stream(),
                                    entriesOf(steps.subList((int) begun, steps.size())).stream())
                            .toList();
                }
            };
        }

        @Override
        public List<Entry> entries() {
            return entriesOf(steps);
        }
    }

    record InParallel(List<Step> threads) implements FlowStep {
        @Override
        public Activity start(Player player) {
            return new Activity.Parallel(threads.stream()
                    .map(thread -> thread.start(player))
                    .collect(Collectors.toCollection(ArrayList::new)));
        }

        @Override
        public List<Entry> entries() {
            return entriesOf(threads);
        }
    }

    record Repeated(long times, Step first, LongFunction<Step> body) implements FlowStep {
        @Override
        public Activity start(Player player) {
            LongFunction<Activity> begin = turn -> {
                player.countStep();
                Heap.check(turn);
                return (turn == 0 ? first : body.apply(turn)).start(player);
            };
            return new Activity.Sequence(times, begin) {
                @Override
                public List<Entry> left() {
                    return begun < times ? entries() : current.left();
                }
            };
        }

        @Override
        public List<Entry> entries() {
            return first.entries();
        }
    }

    private static List<Step.Entry> entriesOf(List<Step> steps) {
        return steps.stream().flatMap(step -> step.entries().stream()).toList();
    }
}
