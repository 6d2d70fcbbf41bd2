package io.qpsim.streams.internal.codec.iwarp;

import io.qpsim.streams.internal.model.Content;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Field;
import io.qpsim.wire.Fields;
import io.qpsim.wire.Op;
import java.util.Optional;

/** The bytes of an MPA Request or Reply, well-formed or not. */
public record StartupContent(Op op, Bytes bytes) implements Content {
    /** Describes bytes that are sent before FPDU mode. */
    public static Content of(Bytes bytes) {
        return MpaFrame.kindOf(bytes)
                .<Content>map(op -> new StartupContent(op, bytes))
                .orElse(new Bare(Op.TCP_DATA));
    }

    @Override
    public <T> Optional<T> get(Field<T> field) {
        return FieldMap.ofStartup(bytes).get(field);
    }

    @Override
    public Optional<Rewritten> rewritten(Bytes payload, Fields set) {
        return FieldMap.ofStartup(bytes)
                .with(set)
                .map(changed -> new Rewritten(new StartupContent(op, changed), changed.slice(0, payload.length())));
    }
}
