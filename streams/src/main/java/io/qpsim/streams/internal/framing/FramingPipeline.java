package io.qpsim.streams.internal.framing;

import java.util.Optional;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.stream.ActorAttributes;
import org.apache.pekko.stream.CompletionStrategy;
import org.apache.pekko.stream.Materializer;
import org.apache.pekko.stream.OverflowStrategy;
import org.apache.pekko.stream.Supervision;
import org.apache.pekko.stream.javadsl.Flow;
import org.apache.pekko.stream.javadsl.Sink;
import org.apache.pekko.stream.javadsl.Source;

/**
 * The two running streams of one port. All its connections share them, which costs a fifth of what streams for each
 * connection would. They stop with the materializer's actor.
 *
 * <pre>
 * send    --&gt; framing   --&gt; framed
 * receive --&gt; deframing --&gt; deframed
 *                       \-&gt; faulted
 * </pre>
 */
public final class FramingPipeline<K extends MpaStream> {
    /** Where the streams end. These run in the streams' own actors, and must only pass messages on. */
    public interface Outlets<K> {
        void framed(FramingStage.Train<K, FramingStage.Framed> train);

        void deframed(DeframingStage.Output<K> output);

        void faulted(DeframingStage.Output<K> output);

        /** A stage threw, which Pekko alone would pass over in silence. */
        void crashed(Throwable bug);
    }

    private final ActorRef outbound;
    private final ActorRef inbound;

    public FramingPipeline(Materializer materializer, Outlets<K> outlets) {
        outbound = run(FramingStage.<K>flow().to(Sink.foreach(outlets::framed)), materializer, outlets);
        Flow<DeframingStage.Input<K>, DeframingStage.Output<K>, ?> sound =
                DeframingStage.<K>flow().divertTo(Sink.foreach(outlets::faulted), DeframingStage.Output::isFault);
        inbound = run(sound.to(Sink.foreach(outlets::deframed)), materializer, outlets);
    }

    public void send(FramingStage.Train<K, FramingStage.Ulpdu> train) {
        outbound.tell(train, ActorRef.noSender());
    }

    public void receive(DeframingStage.Input<K> input) {
        inbound.tell(input, ActorRef.noSender());
    }

    /** TCP's windows already bound what is on its way, and the sinks never push back, so the buffer needs no limit. */
    private static <T> ActorRef run(Sink<T, ?> sink, Materializer materializer, Outlets<?> outlets) {
        Source<T, ActorRef> source = Source.actorRef(
                message -> Optional.<CompletionStrategy>empty(),
                message -> Optional.<Throwable>empty(),
                Integer.MAX_VALUE,
                OverflowStrategy.fail());
        return source.to(sink)
                .withAttributes(ActorAttributes.withSupervisionStrategy(bug -> {
                    outlets.crashed(bug);
                    return Supervision.stop();
                }))
                .run(materializer);
    }
}
