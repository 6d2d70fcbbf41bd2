package io.qpsim.scenarios.internal.explore;

/** A seed has failed once and then passed. */
final class DoesNotReplay extends IllegalStateException {
    DoesNotReplay(long seed) {
        super(
                "seed " + seed
                        + " failed once and then passed, so its run depends on more than the seed: look for static state, real time or threads");
    }
}
