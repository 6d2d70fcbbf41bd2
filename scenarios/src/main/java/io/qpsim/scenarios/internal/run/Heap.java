package io.qpsim.scenarios.internal.run;

/**
 * Ends a scenario that is about to fill the heap. Left to itself, Java collects the last few percent for minutes before
 * it gives up. Nothing changes for a scenario that fits.
 */
public final class Heap {
    private static final int TURNS_BETWEEN_LOOKS = 64;
    /** Some collectors keep a few percent empty at all times. */
    private static final double FULL_WITH_GARBAGE = 0.93;

    private static final double FULL = 0.87;

    private Heap() {}

    /** To be called at each turn of a loop whose length a file chooses. */
    public static void check(long turn) {
        if (turn % TURNS_BETWEEN_LOOKS == TURNS_BETWEEN_LOOKS - 1 && used() > FULL_WITH_GARBAGE) {
            System.gc();
            if (used() > FULL) {
                throw new OutOfMemoryError("the scenario is outgrowing the heap's limit of "
                        + (Runtime.getRuntime().maxMemory() >> 20) + " MiB");
            }
        }
    }

    private static double used() {
        Runtime runtime = Runtime.getRuntime();
        return (double) (runtime.totalMemory() - runtime.freeMemory()) / runtime.maxMemory();
    }
}
