package io.qpsim.scenarios.internal.explore;

import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Runs seeds of one subject, here or elsewhere. */
public interface SeedRunner extends AutoCloseable {
    /** Consecutive seeds. */
    record Batch(long first, int count) {}

    /** How many batches it can use at a time. That may change. */
    int capacity();

    /** The trials in order: all of them, or after {@link #hurry} as many from the first as are done. */
    CompletableFuture<List<Trial>> run(Batch batch);

    /** Asks for the answers now. */
    void hurry();

    @Override
    void close();
}
