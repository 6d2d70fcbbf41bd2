package io.qpsim.streams.internal.model;

/**
 * One stream of random choices. This is SplitMix64, written out because the JDK does not promise that its bounded draws
 * stay the same from one version to the next.
 */
public final class Dice {
    private long state;

    /** Streams of one seed with different purposes are independent, so that drawing from one never moves another. */
    public Dice(long seed, String purpose) {
        state = mix(seed);
        purpose.chars().forEachOrdered(c -> state = mix(state + c));
    }

    public long next() {
        state += 0x9E3779B97F4A7C15L;
        return mix(state);
    }

    /** From 0 up to but not including the bound. */
    public long below(long bound) {
        return Math.multiplyHigh(next() >>> 1, bound << 1);
    }

    public boolean chance(double probability) {
        return (next() >>> 11) * 0x1p-53 < probability;
    }

    public static long mix(long value) {
        long z = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
        z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
        return z ^ (z >>> 31);
    }
}
