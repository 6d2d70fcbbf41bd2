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

/**
 * The one running stream of a port, fused into one actor. All its connections share it, which costs a fifth of what a
 * stream for each would.
 *
 * <pre>
 * QPs, the link, the driver --&gt; framing --&gt; device --&gt; deframing --&gt; QPs
 *                                             |                 \-&gt; Terminator
 *                                           the link
 * </pre>
 */
public final class PortPipeline {
    /**
     * One transport's part in it. Each runs in the stream's own actor.
     *
     * @param <I> what the port takes
     * @param <D> what the device has received
     * @param <O> a train for one QP, or of faults
     */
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

    /** What flows through the stream. Each knows its port's stages, so that the stream has no state of its own. */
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

    /** Building it for each port would be slow. */
    private static final RunnableGraph<BoundedSourceQueue<Input<?, ?, ?>>> BLUEPRINT = Source.<Input<?, ?, ?>>queue(
                    Integer.MAX_VALUE)
            .<Input<?, ?, ?>>map(Input::frame)
            .<Received<?, ?>>map(Input::drive)
            .<Train<?>>mapConcat(Received::deframe)
            .divertTo(Sink.foreach(Train::toTerminator), Train::isFault)
            .to(Sink.foreach(Train::toQp));

    /** Lets whatever it is given pass, as far as the outlet for QPs. */
    private static final class Rinse implements Stages<Runnable, Runnable, Runnable> {
        @Override
        public Runnable frame(Runnable input) {
            return input;
        }

        @Override
        public Runnable drive(Runnable input, EventId cause) {
            return input;
        }

        @Override
        public List<Runnable> deframe(Runnable received) {
            return List.of(received);
        }

        @Override
        public boolean isFault(Runnable train) {
            return false;
        }

        @Override
        public void toTerminator(Runnable faults) {
            faults.run();
        }

        @Override
        public void toQp(Runnable train) {
            train.run();
        }
    }

    private final BoundedSourceQueue<Input<?, ?, ?>> inlet;
    private volatile Consumer<Throwable> crashed = bug -> {};

    /** Credits and windows bound what is on its way, and the sinks never push back, so the buffer needs no limit. */
    public PortPipeline(Materializer materializer) {
        inlet = BLUEPRINT
                .withAttributes(ActorAttributes.withSupervisionStrategy(bug -> {
                    crashed.accept(bug);
                    return Supervision.stop();
                }))
                .run(materializer);
    }

    /**
     * Returns what takes the inputs of a port.
     *
     * @param onCrash is told if a stage throws, which Pekko alone would pass over in silence
     */
    public <I, D, O> Recipient<I> serve(Stages<I, D, O> stages, Consumer<Throwable> onCrash) {
        crashed = onCrash;
        return (input, cause) -> inlet.offer(new Input<>(stages, input, cause));
    }

    /** Pushes out all that it still holds of its port. If it is fit to serve another, it then runs the action. */
    public void rinse(Runnable ifFit) {
        serve(new Rinse(), bug -> {}).tell(ifFit, EventId.NONE);
    }

    public void stop() {
        if (!inlet.isCompleted()) {
            inlet.complete();
        }
    }
}
