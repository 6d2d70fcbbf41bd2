package io.qpsim.streams.internal.port;

import io.qpsim.streams.internal.model.Recipient;
import io.qpsim.trace.EventId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.pekko.stream.ActorAttributes;
import org.apache.pekko.stream.BoundedSourceQueue;
import org.apache.pekko.stream.Materializer;
import org.apache.pekko.stream.Supervision;
import org.apache.pekko.stream.javadsl.Sink;
import org.apache.pekko.stream.javadsl.Source;
import org.jspecify.annotations.Nullable;

/**
 * The one running stream of a port, fused into one actor. All its connections share it, which costs a fifth of what a
 * stream for each would.
 *
 * <pre>
 * QPs, the link, the driver --&gt; framing --&gt; device --&gt; deframing --&gt; QPs
 *                                             |                 \-&gt; Terminator
 *                                           the link
 * </pre>
 *
 * @param <I> what the port takes
 * @param <D> what the device has received
 * @param <O> a train for one QP, or of faults
 */
public final class PortPipeline<I, D, O> implements Recipient<I> {
    /** One transport's part in it. Each runs in the stream's own actor. */
    public interface Stages<I, D, O> {
        /** Frames what a QP sends, and lets all else pass. */
        I frame(I input);

        /** Sends to the link and takes from it. */
        D drive(I input, EventId cause);

        List<O> deframe(D received);

        boolean isFault(O train);

        void toTerminator(O faults);

        void toQp(O train);
    }

    private record Caused<I>(I input, EventId cause) {}

    private final Stages<I, D, O> stages;
    private final List<Caused<I>> early = new ArrayList<>(0);
    private volatile @Nullable BoundedSourceQueue<Caused<I>> inlet;

    public PortPipeline(Stages<I, D, O> stages) {
        this.stages = stages;
    }

    /**
     * Runs until the materializer's actor stops. Credits and windows bound what is on its way, and the sinks never push
     * back, so the buffer needs no limit.
     *
     * @param crashed is told if a stage throws, which Pekko alone would pass over in silence
     */
    public synchronized void start(Materializer materializer, Consumer<Throwable> crashed) {
        BoundedSourceQueue<Caused<I>> started = Source.<Caused<I>>queue(Integer.MAX_VALUE)
                .map(next -> new Caused<>(stages.frame(next.input), next.cause))
                .map(next -> stages.drive(next.input, next.cause))
                .mapConcat(stages::deframe)
                .divertTo(Sink.foreach(stages::toTerminator), stages::isFault)
                .to(Sink.foreach(stages::toQp))
                .withAttributes(ActorAttributes.withSupervisionStrategy(bug -> {
                    crashed.accept(bug);
                    return Supervision.stop();
                }))
                .run(materializer);
        early.forEach(started::offer);
        early.clear();
        inlet = started;
    }

    @Override
    public void tell(I input, EventId cause) {
        BoundedSourceQueue<Caused<I>> started = inlet;
        if (started != null) {
            started.offer(new Caused<>(input, cause));
        } else {
            tellEarly(input, cause);
        }
    }

    private synchronized void tellEarly(I input, EventId cause) {
        if (inlet != null) {
            tell(input, cause);
        } else {
            early.add(new Caused<>(input, cause));
        }
    }
}
