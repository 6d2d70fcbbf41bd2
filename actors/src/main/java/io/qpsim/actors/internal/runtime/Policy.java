package io.qpsim.actors.internal.runtime;

import io.qpsim.streams.internal.model.Dice;
import io.qpsim.verbs.Simulation;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/** Chooses which actor handles its next message, in deterministic mode. */
interface Policy {
    /** An index into the mailboxes that are ready, of which there are at least two. */
    int pick(List<Runnable> ready);

    static Policy of(Simulation.Strategy strategy, Dice dice) {
        return switch (strategy) {
            case UNIFORM -> ready -> (int) dice.below(ready.size());
            case PCT -> new Priorities(dice);
        };
    }

    /**
     * After Burckhardt and others' probabilistic concurrency testing: each actor has a random priority, and the highest
     * runs. So one actor can be held back for a whole chain of messages, which uniform choice almost never does. A
     * run's length is not known beforehand, so priorities change at a rate, drawn for each run, and not at a fixed
     * number of points.
     */
    final class Priorities implements Policy {
        private final Dice dice;
        private final long choicesPerChange;
        private final Map<Runnable, Long> priorities = new WeakHashMap<>();

        Priorities(Dice dice) {
            this.dice = dice;
            choicesPerChange = 8L << dice.below(5);
        }

        @Override
        public int pick(List<Runnable> ready) {
            int best = 0;
            for (int i = 1; i < ready.size(); i++) {
                best = priorityOf(ready.get(i)) > priorityOf(ready.get(best)) ? i : best;
            }
            if (dice.below(choicesPerChange) == 0) {
                priorities.remove(ready.get(best));
            }
            return best;
        }

        private long priorityOf(Runnable mailbox) {
            return priorities.computeIfAbsent(mailbox, unused -> dice.next());
        }
    }
}
