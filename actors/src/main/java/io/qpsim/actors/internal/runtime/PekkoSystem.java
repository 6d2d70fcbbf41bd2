package io.qpsim.actors.internal.runtime;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.qpsim.streams.internal.port.PortPipeline;
import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.jar.JarFile;
import org.apache.pekko.actor.BootstrapSetup;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.DispatcherSelector;
import org.apache.pekko.actor.typed.Props;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.stream.Materializer;
import org.jspecify.annotations.Nullable;
import scala.Function0;
import scala.concurrent.BlockContext;
import scala.concurrent.CanAwait;
import scala.concurrent.ExecutionContext;

/**
 * An actor system whose mailboxes go to the engine of whichever run has borrowed it. Starting one takes far longer than
 * a small run.
 */
final class PekkoSystem extends Home {
    private static final Queue<PekkoSystem> IDLE = new ConcurrentLinkedQueue<>();

    private record Order(Consumer<ActorContext<Order>> action) {}

    /** Runs the system between runs. */
    private final SerialEngine caretaker = new SerialEngine(ready -> 0);

    private final ActorSystem<Order> system;
    private final Pipelines pipelines = new Pipelines(this::startPipeline, caretaker::drain);
    private volatile Executor engine = caretaker;
    private volatile @Nullable Thread startsPipeline;

    private PekkoSystem() {
        ClassLoader own = PekkoSystem.class.getClassLoader();
        ClassLoader loader = System.getProperty("qpsim.home") == null ? own : new WithoutManifests(own);
        // An application.conf on the user's class path is meant for the user's own system.
        Config config = ConfigFactory.parseResources(PekkoSystem.class, "pekko.conf")
                .withFallback(ConfigFactory.defaultReference(loader));
        BootstrapSetup setup = BootstrapSetup.create(config)
                .withClassloader(loader)
                .withDefaultExecutionContext(ExecutionContext.fromExecutor(this::execute));
        Behavior<Order> guardian = Behaviors.receive((context, order) -> {
            order.action.accept(context);
            return Behaviors.same();
        });
        // Start-up waits for actors of its own, which nothing else would run.
        BlockContext pump = new BlockContext() {
            @Override
            public <T> T blockOn(Function0<T> wait, CanAwait permission) {
                caretaker.drain();
                return wait.apply();
            }
        };
        system = BlockContext.withBlockContext(pump, () -> ActorSystem.create(guardian, "qpsim", setup));
        caretaker.drain();
    }

    /**
     * Pekko reads every jar's manifest to see that its modules are of one version, which slows a cold start. In qpsim's
     * own installation they are.
     */
    private static final class WithoutManifests extends ClassLoader {
        WithoutManifests(ClassLoader parent) {
            super(parent);
        }

        @Override
        public Enumeration<URL> getResources(String name) throws IOException {
            return name.equals(JarFile.MANIFEST_NAME) ? Collections.emptyEnumeration() : super.getResources(name);
        }
    }

    private void execute(Runnable mailbox) {
        (Thread.currentThread().equals(startsPipeline) ? caretaker : engine).execute(mailbox);
    }

    static PekkoSystem borrow() {
        PekkoSystem idle;
        synchronized (IDLE) {
            idle = IDLE.poll();
        }
        return idle != null ? idle : new PekkoSystem();
    }

    /** A run that begins meanwhile waits for this system, and makes none of its own. */
    static void startOne() {
        synchronized (IDLE) {
            IDLE.add(new PekkoSystem());
        }
    }

    @Override
    Props props() {
        return Props.empty();
    }

    @Override
    PortPipeline pipeline() {
        return pipelines.lend();
    }

    /** Out of the sight of the run's engine, or a seed would mean one thing with a new stream and another with an old one. */
    private PortPipeline startPipeline() {
        startsPipeline = Thread.currentThread();
        try {
            PortPipeline pipeline = new PortPipeline(Materializer.matFromSystem(system));
            caretaker.drain();
            return pipeline;
        } finally {
            startsPipeline = null;
        }
    }

    @Override
    Executor pool() {
        return system.dispatchers().lookup(DispatcherSelector.fromConfig("qpsim-pool"));
    }

    @Override
    void begin(SimActor<?> root, Engine next) {
        system.tell(new Order(root::spawnUnder));
        caretaker.drain();
        engine = next;
    }

    /** Stops every actor of the run, and leaves the system for the next. */
    @Override
    void end(Engine last) {
        engine = caretaker;
        last.takeWaiting().forEach(caretaker::execute);
        system.tell(new Order(context -> context.getChildren().forEach(context::stop)));
        caretaker.drain();
        pipelines.takeBack();
        IDLE.add(this);
    }
}
