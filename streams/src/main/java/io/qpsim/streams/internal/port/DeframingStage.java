package io.qpsim.streams.internal.port;

import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.codec.iwarp.Deframer;
import io.qpsim.streams.internal.codec.iwarp.ProtocolFault;
import io.qpsim.trace.EventId;
import io.qpsim.wire.Bytes;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.pekko.NotUsed;
import org.apache.pekko.stream.javadsl.Flow;

/** The inbound stage: TCP's bytes to verified segments, for every stream of a port. */
public final class DeframingStage {
    private DeframingStage() {}

    public sealed interface Input<K> {}

    public record Data<K>(K stream, Bytes bytes, EventId cause) implements Input<K> {}

    /** The peer's FIN. It takes the same way as the data so that it cannot overtake it. */
    public record Fin<K>(K stream, EventId cause) implements Input<K> {}

    /** The connection is gone. */
    public record Forget<K>(K stream) implements Input<K> {}

    public sealed interface Output<K> {
        K stream();

        EventId cause();

        /** Whether it leaves by the side outlet. */
        default boolean isFault() {
            return this instanceof Faulted || this instanceof Discarded;
        }
    }

    public record Segment<K>(K stream, DdpSegment segment, EventId cause) implements Output<K> {}

    /** {@code faulted} tells the QP that a fault is on its way by the side outlet, if it has not yet heard. */
    public record Ended<K>(K stream, boolean faulted, EventId cause) implements Output<K> {}

    public record Faulted<K>(K stream, ProtocolFault fault, EventId cause) implements Output<K> {}

    /** Bytes that came after a fault. */
    public record Discarded<K>(K stream, EventId cause) implements Output<K> {}

    /** Each train that comes out is of one stream, and is all faults or has none. */
    public static <K extends MpaStream> Flow<List<Input<K>>, List<Output<K>>, NotUsed> flow() {
        return Flow.<List<Input<K>>>create().statefulMapConcat(() -> {
            IdentityHashMap<K, Deframer> deframers = new IdentityHashMap<>();
            return train -> {
                List<Output<K>> out = new ArrayList<>(train.size());
                for (int i = 0; i < train.size(); i++) {
                    deframe(deframers, train.get(i), out);
                }
                return Runs.of(out, DeframingStage::goTogether);
            };
        });
    }

    @SuppressWarnings("ReferenceEquality") // A stream is its identity here.
    private static <K> boolean goTogether(Output<K> first, Output<K> next) {
        return first.stream() == next.stream() && first.isFault() == next.isFault();
    }

    private static <K extends MpaStream> void deframe(
            IdentityHashMap<K, Deframer> deframers, Input<K> input, List<Output<K>> out) {
        if (input instanceof Data<K> data) {
            Deframer deframer = deframers.computeIfAbsent(data.stream, stream -> new Deframer(stream.receiving()));
            if (deframer.hasFailed()) {
                out.add(new Discarded<>(data.stream, data.cause));
            }
            deframer.feed(
                    data.bytes,
                    found -> out.add(
                            found instanceof DdpSegment segment
                                    ? new Segment<>(data.stream, segment, data.cause)
                                    : new Faulted<>(data.stream, (ProtocolFault) found, data.cause)));
        } else if (input instanceof Fin<K> fin) {
            Deframer deframer = deframers.remove(fin.stream);
            if (deframer != null) {
                deframer.end().ifPresent(fault -> out.add(new Faulted<>(fin.stream, fault, fin.cause)));
            }
            out.add(new Ended<>(fin.stream, deframer != null && deframer.hasFailed(), fin.cause));
        } else {
            deframers.remove(((Forget<K>) input).stream);
        }
    }
}
