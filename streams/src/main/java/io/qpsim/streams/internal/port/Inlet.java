package io.qpsim.streams.internal.port;

import java.util.function.Consumer;
import org.apache.pekko.stream.ActorAttributes;
import org.apache.pekko.stream.BoundedSourceQueue;
import org.apache.pekko.stream.Materializer;
import org.apache.pekko.stream.Supervision;
import org.apache.pekko.stream.javadsl.Sink;
import org.apache.pekko.stream.javadsl.Source;

/** Starts a stream that actors feed. */
final class Inlet {
    private Inlet() {}

    /**
     * The senders' windows already bound what is on its way, and the sinks never push back, so the buffer needs no
     * limit.
     */
    static <T> BoundedSourceQueue<T> run(Sink<T, ?> sink, Materializer materializer, Consumer<Throwable> crashed) {
        return Source.<T>queue(Integer.MAX_VALUE)
                .to(sink)
                .withAttributes(ActorAttributes.withSupervisionStrategy(bug -> {
                    crashed.accept(bug);
                    return Supervision.stop();
                }))
                .run(materializer);
    }
}
