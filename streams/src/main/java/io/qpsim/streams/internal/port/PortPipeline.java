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
import org.apache.pekko.stream.javadsl.RunnableGraph;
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

    /** What flows through the stream. Each knows its port's stages, so that all ports can share one blueprint. */
    private record Input<I, D, O>(Stages<I, D, O> stages, I input, EventId cause) {
        Input<I, D, O> frame() {
            return new Input<>(stages, stages.frame(input), cause);
        }

        Received<D, O> drive() {
            return new Received<>(stages, stages.drive(input, cause));
        }
    }

    private record Received<D, O>(Stages<?, D, O> stages, D received) {
        List<Train<?>> deframe() {
            List<O> trains = stages.deframe(received);
            List<Train<?>> wrapped = new ArrayList<>(trains.size());
            for (int i = 0; i < trains.size(); i++) {
                wrapped.add(new Train<>(stages, trains.get(i)));
            }
            return wrapped;
        }
    }

    private record Train<O>(Stages<?, ?, O> stages, O train) {
        boolean isFault() {
            return stages.isFault(train);
        }

        void toTerminator() {
            stages.toTerminator(train);
        }

        void toQp() {
            stages.toQp(train);
        }
    }

    /** Building it for each port would be a tenth of a small run. */
    private static final RunnableGraph<BoundedSourceQueue<Input<?, ?, ?>>> BLUEPRINT = Source.<Input<?, ?, ?>>queue(
                    Integer.MAX_VALUE)
            .<Input<?, ?, ?>>map(Input::frame)
            .<Received<?, ?>>map(Input::drive)
            .<Train<?>>mapConcat(Received::deframe)
            .divertTo(Sink.foreach(Train::toTerminator), Train::isFault)
            .to(Sink.foreach(Train::toQp));

    private final Stages<I, D, O> stages;
    private final List<Input<?, ?, ?>> early = new ArrayList<>(0);
    private volatile @Nullable BoundedSourceQueue<Input<?, ?, ?>> inlet;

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
        BoundedSourceQueue<Input<?, ?, ?>> started = BLUEPRINT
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
        BoundedSourceQueue<Input<?, ?, ?>> started = inlet;
        if (started != null) {
            started.offer(new Input<>(stages, input, cause));
        } else {
            tellEarly(input, cause);
        }
    }

    private synchronized void tellEarly(I input, EventId cause) {
        if (inlet != null) {
            tell(input, cause);
        } else {
            early.add(new Input<>(stages, input, cause));
        }
    }
}
