package io.qpsim.scenarios.internal.explore;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/** Threads of this process. */
public final class LocalSeedRunner implements SeedRunner {
    private final LongFunction<Trial> subject;
    private final int jobs;
    private final ExecutorService threads;
    private volatile boolean hurried;

    public LocalSeedRunner(LongFunction<Trial> subject, int jobs) {
        this.subject = subject;
        this.jobs = jobs;
        threads = Executors.newFixedThreadPool(jobs);
    }

    /** More than the threads, so that one slow batch leaves none idle. */
    @Override
    public int capacity() {
        return 4 * jobs;
    }

    @Override
    public CompletableFuture<List<Trial>> run(Batch batch) {
        return CompletableFuture.supplyAsync(
                () -> IntStream.range(0, batch.count())
                        .takeWhile(i -> !hurried)
                        .mapToObj(i -> subject.apply(batch.first() + i))
                        .toList(),
                threads);
    }

    @Override
    public void hurry() {
        hurried = true;
    }

    @Override
    public void close() {
        hurry();
        threads.shutdown();
    }
}
