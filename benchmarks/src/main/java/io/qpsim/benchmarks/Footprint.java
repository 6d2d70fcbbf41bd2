package io.qpsim.benchmarks;

import java.lang.management.ManagementFactory;

/** Prints the heap that is left after a collection, and the threads, as small tests go by. */
public final class Footprint {
    private Footprint() {}

    public static void main(String[] args) {
        for (int runs = 1; runs <= 100_000; runs++) {
            new Warm().smallTest();
            if (runs == 1000 || runs == 10_000 || runs == 100_000) {
                ManagementFactory.getMemoryMXBean().gc();
                System.out.printf(
                        "after %6d small tests: %d KiB of heap, %d threads%n",
                        runs,
                        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 10,
                        ManagementFactory.getThreadMXBean().getThreadCount());
            }
        }
    }
}
