package io.qpsim.actors.internal.runtime;

import io.qpsim.streams.internal.port.PortPipeline;
import java.util.List;
import java.util.concurrent.Executor;
import org.apache.pekko.actor.typed.Props;

/** Counts the runs of mailboxes, which with a throughput of 1 are messages. Those of the ports' streams count too. */
public final class CountingHome extends Home {
    private final Home home = Home.own();
    public long messages;

    @Override
    void begin(SimActor<?> root, Engine engine) {
        home.begin(root, new Engine() {
            @Override
            public void execute(Runnable mailbox) {
                messages++;
                engine.execute(mailbox);
            }

            @Override
            public void run(Pace pace) {
                engine.run(pace);
            }

            @Override
            public List<Runnable> takeWaiting() {
                return engine.takeWaiting();
            }
        });
    }

    @Override
    void end(Engine engine) {
        home.end(engine);
    }

    @Override
    Executor pool() {
        return home.pool();
    }

    @Override
    Props props() {
        return home.props();
    }

    @Override
    PortPipeline pipeline() {
        return home.pipeline();
    }
}
