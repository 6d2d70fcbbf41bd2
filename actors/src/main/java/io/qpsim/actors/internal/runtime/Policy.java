package io.qpsim.actors.internal.runtime;

import io.qpsim.streams.internal.run.Dice;

/** Chooses which actor handles its next message, in deterministic mode. */
interface Policy {
    /** An index into the mailboxes that are ready, of which there are at least two. */
    int pick(int ready);

    static Policy uniform(Dice dice) {
        return ready -> (int) dice.below(ready);
    }
}
