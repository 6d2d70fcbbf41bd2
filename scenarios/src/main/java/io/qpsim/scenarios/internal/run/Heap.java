package io.qpsim.scenarios.internal.run;

import io.qpsim.scenarios.internal.yaml.InputError;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Ends a scenario that is about to fill the heap. Left to itself, Java collects the last few percent for minutes before
 * it gives up. Only the command line turns this on: in a library, the heap and its collections are the user's.
 */
public final class Heap {
    private static final int TURNS_BETWEEN_LOOKS = 64;
    /** Some collectors keep a few percent empty at all times. */
    private static final double FULL_WITH_GARBAGE = 0.93;

    private static final double FULL = 0.87;

    private static volatile boolean watched;

    private Heap() {}

    public static void watch() {
        watched = true;
    }

    /** A full heap says nothing about a seed, so it must not pass for a find. */
    public static void rethrowIfFull(Throwable thrown) {
        OutOfMemoryError full = ExceptionUtils.throwableOfType(thrown, OutOfMemoryError.class);
        if (full != null) {
            throw full;
        }
    }

    /** To be called at each turn of a loop whose length a file chooses. */
    public static void check(long turn) {
        if (watched && turn % TURNS_BETWEEN_LOOKS == TURNS_BETWEEN_LOOKS - 1 && used() > FULL_WITH_GARBAGE) {
            System.gc();
            if (used() > FULL) {
                throw new OutOfMemoryError("the scenario is outgrowing the heap's limit of "
                        + (Runtime.getRuntime().maxMemory() >> 20) + " MiB");
            }
        }
    }

    /** Runs a file's scenario, and if the heap is too small for it, says so of that file. */
    public static <T> T forFile(Path file, Supplier<T> run) {
        try {
            return run.get();
        } catch (RuntimeException | OutOfMemoryError thrown) {
            if (ExceptionUtils.indexOfType(thrown, OutOfMemoryError.class) < 0) {
                throw thrown;
            }
            throw new InputError(file + ": " + advice());
        }
    }

    public static String advice() {
        long limit = Runtime.getRuntime().maxMemory() >> 20;
        return "out of memory; Java's heap is limited to " + limit + " MiB. Raise it, as with JAVA_OPTS=-Xmx"
                + (limit / 512 + 1) + "g";
    }

    private static double used() {
        Runtime runtime = Runtime.getRuntime();
        return (double) (runtime.totalMemory() - runtime.freeMemory()) / runtime.maxMemory();
    }
}
