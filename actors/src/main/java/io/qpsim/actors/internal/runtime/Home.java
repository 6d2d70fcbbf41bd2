package io.qpsim.actors.internal.runtime;

import io.qpsim.streams.internal.port.PortPipeline;
import java.util.concurrent.Executor;
import org.apache.pekko.actor.typed.Props;

/** The actor system that a run lives in. It hands the mailboxes of the run's actors to the run's engine. */
public abstract class Home {
    Home() {}

    /** One of qpsim's own systems. */
    public static Home own() {
        return PekkoSystem.borrow();
    }

    /** Starts one of those for a later run. */
    public static void prepareOwn() {
        PekkoSystem.startOne();
    }

    /** The threads of concurrent mode. */
    abstract Executor pool();

    /** Starts the root of a run. */
    abstract void begin(SimActor<?> root, Engine engine);

    /** Lets the run's actors stop. The engine is not running. */
    abstract void end(Engine engine);

    abstract Props props();

    /** A running stream, for as long as the run lasts. Any thread may call this. */
    abstract PortPipeline pipeline();
}
