package io.qpsim.actors.internal.memory;

import io.qpsim.config.internal.Condition;

/**
 * Why a peer may not use a key.
 *
 * @param particulars what only the memory's owner can add to the condition; empty if nothing
 */
public record Refusal(Condition condition, String particulars) {
    Refusal(Condition condition) {
        this(condition, "");
    }

    /** In the words of InfiniBand and of verbs. */
    public String describe() {
        return particulars.isEmpty() ? condition.meaning().replace("STag", "key") : particulars;
    }
}
