package io.qpsim.actors.internal.runtime;

import static java.util.Objects.requireNonNull;

import com.typesafe.config.ConfigFactory;
import io.qpsim.streams.internal.port.PortPipeline;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.pekko.actor.typed.DispatcherSelector;
import org.apache.pekko.actor.typed.Props;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Adapter;
import org.apache.pekko.dispatch.DefaultDispatcherPrerequisites;
import org.apache.pekko.dispatch.DispatcherConfigurator;
import org.apache.pekko.dispatch.DispatcherPrerequisites;
import org.apache.pekko.dispatch.Dispatchers;
import org.apache.pekko.stream.Materializer;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.concurrent.ExecutionContext;

/**
 * A place under an actor of the user's own system. Virtual time moves only when no message is in flight, so the run's
 * actors get a dispatcher of their own, through which the engine counts them. It has no threads, and needs no setting.
 */
public final class GuestHome extends Home {
    private static final AtomicLong GUESTS = new AtomicLong();

    private final String dispatcher = "qpsim-dispatcher-" + GUESTS.incrementAndGet();
    private final ActorContext<?> parent;
    private final Executor pool;
    private final Route route;
    private @Nullable Materializer materializer;

    /** The run must be made in the parent's own turn. */
    public GuestHome(ActorContext<?> parent, Executor pool) {
        this.parent = parent;
        this.pool = pool;
        route = new Route(parent.getExecutionContext());
        Dispatchers dispatchers = Adapter.toClassic(parent.getSystem()).dispatchers();
        DispatcherPrerequisites given = dispatchers.prerequisites();
        dispatchers.registerConfigurator(
                dispatcher,
                new DispatcherConfigurator(
                        ConfigFactory.parseMap(
                                        Map.of("id", dispatcher, "executor", "default-executor", "throughput", 1))
                                .withFallback(dispatchers.defaultDispatcherConfig()),
                        new DefaultDispatcherPrerequisites(
                                given.threadFactory(),
                                given.eventStream(),
                                given.scheduler(),
                                given.dynamicAccess(),
                                given.settings(),
                                given.mailboxes(),
                                Option.apply(ExecutionContext.fromExecutor(route)))));
    }

    @Override
    Executor pool() {
        return pool;
    }

    @Override
    void begin(SimActor<?> root, Engine engine) {
        route.divertTo(engine);
        root.spawnUnder(parent);
        materializer = newMaterializer();
    }

    @Override
    void end(Engine engine) {
        route.divertTo(route.usual);
        engine.takeWaiting().forEach(route::execute);
    }

    @Override
    Props props() {
        return DispatcherSelector.fromConfig(dispatcher);
    }

    @Override
    PortPipeline pipeline() {
        return new PortPipeline(requireNonNull(materializer));
    }

    @SuppressWarnings("deprecation") // Its successor cannot be given a dispatcher.
    private Materializer newMaterializer() {
        return org.apache.pekko.stream.ActorMaterializer.create(
                org.apache.pekko.stream.ActorMaterializerSettings.create(Adapter.toClassic(parent.getSystem()))
                        .withDispatcher(dispatcher),
                Adapter.toClassic(parent));
    }

    /** Pekko never forgets a dispatcher, so this is all that it may hold once the run has ended. */
    private static final class Route implements Executor {
        private final Executor usual;
        private Executor target;

        Route(Executor usual) {
            this.usual = usual;
            target = usual;
        }

        synchronized void divertTo(Executor next) {
            target = next;
        }

        @Override
        public synchronized void execute(Runnable mailbox) {
            target.execute(mailbox);
        }
    }
}
