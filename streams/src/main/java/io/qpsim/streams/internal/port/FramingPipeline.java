package io.qpsim.streams.internal.port;

import java.util.List;
import org.apache.pekko.stream.BoundedSourceQueue;
import org.apache.pekko.stream.Materializer;
import org.apache.pekko.stream.javadsl.Flow;
import org.apache.pekko.stream.javadsl.Sink;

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

        /** All of one stream. */
        void deframed(List<DeframingStage.Output<K>> train);

        void faulted(DeframingStage.Output<K> output);

        /** A stage threw, which Pekko alone would pass over in silence. */
        void crashed(Throwable bug);
    }

    private final BoundedSourceQueue<FramingStage.Train<K, FramingStage.Ulpdu>> outbound;
    private final BoundedSourceQueue<List<DeframingStage.Input<K>>> inbound;

    public FramingPipeline(Materializer materializer, Outlets<K> outlets) {
        outbound = Inlet.run(FramingStage.<K>flow().to(Sink.foreach(outlets::framed)), materializer, outlets::crashed);
        Flow<List<DeframingStage.Input<K>>, List<DeframingStage.Output<K>>, ?> sound = DeframingStage.<K>flow()
                .divertTo(
                        Sink.foreach(faults -> faults.forEach(outlets::faulted)),
                        train -> train.get(0).isFault());
        inbound = Inlet.run(sound.to(Sink.foreach(outlets::deframed)), materializer, outlets::crashed);
    }

    public void send(FramingStage.Train<K, FramingStage.Ulpdu> train) {
        outbound.offer(train);
    }

    public void receive(List<DeframingStage.Input<K>> train) {
        inbound.offer(train);
    }
}
