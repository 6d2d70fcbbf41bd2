package io.qpsim.streams.internal.port;

import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.codec.iwarp.Deframer;
import io.qpsim.streams.internal.model.ProtocolFault;
import io.qpsim.trace.EventId;
import io.qpsim.wire.Bytes;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;

/** The inbound stage: TCP's bytes to verified segments, for every stream of a port. */
public final class DeframingStage<K extends MpaStream> {
    private final IdentityHashMap<K, Deframer> deframers = new IdentityHashMap<>();

    public sealed interface Input<K> {}

    public record Data<K>(K stream, Bytes bytes, EventId cause) implements Input<K> {}

    /** The peer's FIN. It takes the same way as the data so that it cannot overtake it. */
    public record Fin<K>(K stream, EventId cause) implements Input<K>, Output<K> {}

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

    /** Tells the QP, in the data's order, that this fault is on its way to the Terminator. */
    public record Marker<K>(K stream, ProtocolFault fault, EventId cause) implements Output<K> {}

    public record Faulted<K>(K stream, ProtocolFault fault, EventId cause) implements Output<K> {}

    /** Bytes that came after a fault. */
    public record Discarded<K>(K stream, EventId cause) implements Output<K> {}

    /** Each train that comes out is of one stream, and is all faults or has none. */
    public List<List<Output<K>>> deframe(List<Input<K>> train) {
        if (train.isEmpty()) {
            return List.of();
        }
        List<Output<K>> out = new ArrayList<>(train.size());
        for (int i = 0; i < train.size(); i++) {
            deframe(train.get(i), out);
        }
        List<List<Output<K>>> trains = new ArrayList<>(1);
        int start = 0;
        for (int end = 1; end <= out.size(); end++) {
            if (end == out.size() || !goTogether(out.get(end - 1), out.get(end))) {
                trains.add(end - start == out.size() ? out : List.copyOf(out.subList(start, end)));
                start = end;
            }
        }
        return trains;
    }

    @SuppressWarnings("ReferenceEquality") // A stream is its identity here.
    private static <K> boolean goTogether(Output<K> first, Output<K> next) {
        return first.stream() == next.stream() && first.isFault() == next.isFault();
    }

    private void deframe(Input<K> input, List<Output<K>> out) {
        if (input instanceof Data<K> data) {
            Deframer deframer = deframers.computeIfAbsent(data.stream, stream -> new Deframer(stream.receiving()));
            if (deframer.hasFailed()) {
                out.add(new Discarded<>(data.stream, data.cause));
            }
            deframer.feed(
                    data.bytes,
                    segment -> out.add(new Segment<>(data.stream, segment, data.cause)),
                    fault -> raise(data.stream, fault, data.cause, out));
        } else if (input instanceof Fin<K> fin) {
            Optional.ofNullable(deframers.remove(fin.stream))
                    .flatMap(Deframer::end)
                    .ifPresent(fault -> raise(fin.stream, fault, fin.cause, out));
            out.add(fin);
        } else {
            deframers.remove(((Forget<K>) input).stream);
        }
    }

    private void raise(K stream, ProtocolFault fault, EventId cause, List<Output<K>> out) {
        out.add(new Marker<>(stream, fault, cause));
        out.add(new Faulted<>(stream, fault, cause));
    }
}
