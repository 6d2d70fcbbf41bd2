package io.qpsim.actors.internal.runtime;

import io.qpsim.streams.internal.port.PortPipeline;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/** The running streams of one actor system, kept from run to run: to start and stop them is a sixth of a small run. */
final class Pipelines {
    private static final int MOST_KEPT = 16;

    private final Supplier<PortPipeline> start;
    private final Runnable settle;
    private final ArrayDeque<PortPipeline> idle = new ArrayDeque<>();
    private final List<PortPipeline> lent = new ArrayList<>();

    /** {@code settle} runs the system until no message is left. */
    Pipelines(Supplier<PortPipeline> start, Runnable settle) {
        this.start = start;
        this.settle = settle;
    }

    synchronized PortPipeline lend() {
        PortPipeline pipeline = idle.isEmpty() ? start.get() : idle.remove();
        lent.add(pipeline);
        return pipeline;
    }

    /** Their run has ended, and its actors have stopped. */
    synchronized void takeBack() {
        List<PortPipeline> fit = new CopyOnWriteArrayList<>();
        lent.stream().limit(MOST_KEPT - idle.size()).forEach(pipeline -> pipeline.rinse(() -> fit.add(pipeline)));
        settle.run();
        // One that an abandoned thread is still running reports too late, and is stopped.
        idle.addAll(fit);
        lent.stream().filter(pipeline -> !idle.contains(pipeline)).forEach(PortPipeline::stop);
        lent.clear();
        settle.run();
    }
}
