package io.qpsim.scenarios.internal.cluster;

import io.qpsim.scenarios.internal.explore.SeedRunner;
import io.qpsim.scenarios.internal.explore.Trial;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.apache.pekko.actor.typed.ActorSystem;

/** The node of {@code explore --cluster}. It runs no seeds itself. */
public final class Coordinator implements AutoCloseable {
    /** More batches than threads, so that one slow batch leaves none idle. */
    private static final int BATCHES_PER_THREAD = 8;

    private final AtomicInteger threads = new AtomicInteger();
    private final ActorSystem<Dispatcher.Command> dispatcher;

    public Coordinator(Node node, Consumer<String> log) {
        dispatcher = node.start(Dispatcher.create(node, log, threads::set));
    }

    /** One at a time. Its capacity is 0 while there is no worker. */
    public SeedRunner runner(Assignment assignment) {
        dispatcher.tell(new Dispatcher.Begin(assignment.encode()));
        return new SeedRunner() {
            @Override
            public int capacity() {
                return BATCHES_PER_THREAD * threads.get();
            }

            @Override
            public CompletableFuture<List<Trial>> run(Batch batch) {
                CompletableFuture<List<Trial>> answer = new CompletableFuture<>();
                dispatcher.tell(new Dispatcher.Submit(batch, answer));
                return answer;
            }

            @Override
            public void hurry() {
                dispatcher.tell(new Dispatcher.End());
            }

            @Override
            public void close() {
                hurry();
            }
        };
    }

    @Override
    public void close() {
        CompletableFuture<Boolean> disbanded = new CompletableFuture<>();
        dispatcher.tell(new Dispatcher.Disband(disbanded));
        disbanded.completeOnTimeout(false, 1, TimeUnit.SECONDS).join();
        Node.stop(dispatcher);
    }
}
