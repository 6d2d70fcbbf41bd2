package io.qpsim.streams.internal.framing;

import java.util.Optional;
import java.util.function.Consumer;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.stream.ActorAttributes;
import org.apache.pekko.stream.CompletionStrategy;
import org.apache.pekko.stream.Materializer;
import org.apache.pekko.stream.OverflowStrategy;
import org.apache.pekko.stream.Supervision;
import org.apache.pekko.stream.javadsl.Sink;
import org.apache.pekko.stream.javadsl.Source;

/** Starts a stream that actors feed. */
final class Inlet {
    private Inlet() {}

    /** The senders' windows already bound what is on its way, and the sinks never push back, so the buffer needs no limit. */
    static <T> ActorRef run(Sink<T, ?> sink, Materializer materializer, Consumer<Throwable> crashed) {
        Source<T, ActorRef> source = Source.actorRef(
                message -> Optional.<CompletionStrategy>empty(),
                message -> Optional.<Throwable>empty(),
                Integer.MAX_VALUE,
                OverflowStrategy.fail());
        return source.to(sink)
                .withAttributes(ActorAttributes.withSupervisionStrategy(bug -> {
                    crashed.accept(bug);
                    return Supervision.stop();
                }))
                .run(materializer);
    }
}
