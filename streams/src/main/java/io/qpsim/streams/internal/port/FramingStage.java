package io.qpsim.streams.internal.port;

import io.qpsim.streams.internal.codec.iwarp.Fpdu;
import io.qpsim.streams.internal.codec.iwarp.Framer;
import io.qpsim.streams.internal.model.FrameBuffer;
import io.qpsim.streams.internal.model.Label;
import io.qpsim.trace.EventId;
import io.qpsim.wire.Bytes;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The outbound stage: ULPDUs to FPDUs, for every stream of a port. */
public final class FramingStage<K extends MpaStream> {
    private final IdentityHashMap<K, Framer> framers = new IdentityHashMap<>();

    /** What follows the items of a train. */
    public enum Then {
        MORE,
        /** The QP will send nothing more, so a FIN may follow. */
        FINISHED,
        /** The QP has left the stream: it will neither send nor receive. */
        DETACHED
    }

    /** What a QP produced in one turn. */
    public record Train<K, T>(K stream, List<T> items, Then then) {}

    /** A {@code receipt} that is not 0 comes back when TCP's peer has acknowledged these bytes. */
    public record Ulpdu(
            Bytes bytes,
            EventId cause,
            long receipt,
            @Nullable FrameBuffer buffer) {
        public Ulpdu(Bytes bytes, EventId cause, long receipt) {
            this(bytes, cause, receipt, null);
        }
    }

    public record Framed(Bytes bytes, Label label) {}

    public Train<K, Framed> frame(Train<K, Ulpdu> train) {
        Framer framer = framers.computeIfAbsent(train.stream, stream -> new Framer(stream.sending()));
        List<Framed> fpdus = new ArrayList<>(train.items.size());
        for (Ulpdu ulpdu : train.items) {
            Fpdu fpdu = framer.frame(ulpdu.bytes, ulpdu.buffer);
            fpdus.add(new Framed(fpdu.bytes(), new Label(ulpdu.cause, fpdu, ulpdu.receipt)));
        }
        if (train.then != Then.MORE) {
            framers.remove(train.stream);
        }
        return new Train<>(train.stream, fpdus, train.then);
    }
}
