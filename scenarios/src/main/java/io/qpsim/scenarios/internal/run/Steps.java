package io.qpsim.scenarios.internal.run;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The steps that hold other steps. */
public final class Steps {
    private Steps() {}

    public record InOrder(List<Step> steps) implements Step {
        @Override
        public Activity start(Player player) {
            return new Turns(steps.size(), turn -> steps.get((int) turn).start(player)) {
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

    public record InParallel(List<Step> threads) implements Step {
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

    public record Repeated(long times, Step first, LongFunction<Step> body) implements Step {
        @Override
        public Activity start(Player player) {
            LongFunction<Activity> begin = turn -> {
                player.countStep();
                Heap.check(turn);
                return (turn == 0 ? first : body.apply(turn)).start(player);
            };
            return new Turns(times, begin) {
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

    /** A known number of activities, each made only when its turn comes. */
    private abstract static class Turns implements Activity {
        private final long count;
        private final LongFunction<Activity> begin;
        Activity current = DONE;
        long begun;

        Turns(long count, LongFunction<Activity> begin) {
            this.count = count;
            this.begin = begin;
        }

        @Override
        public boolean advance() {
            while (current.advance()) {
                if (begun == count) {
                    return true;
                }
                current = begin.apply(begun++);
            }
            return false;
        }

        @Override
        public List<Wait> waits() {
            return current.waits();
        }
    }
}
