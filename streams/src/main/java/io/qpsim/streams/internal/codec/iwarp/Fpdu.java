package io.qpsim.streams.internal.codec.iwarp;

import io.qpsim.streams.internal.model.Content;
import io.qpsim.streams.internal.model.FrameBuffer;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Field;
import io.qpsim.wire.Fields;
import io.qpsim.wire.Op;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A framed segment, with what a fault needs to frame it again. */
public record Fpdu(
        DdpSegment segment,
        MpaMode mode,
        long position,
        Bytes bytes,
        @Nullable FrameBuffer buffer) implements Content {
    public Fpdu(DdpSegment segment, MpaMode mode, long position, Bytes bytes) {
        this(segment, mode, position, bytes, null);
    }

    /** In the ULPDU's own buffer, if it has one. */
    static Fpdu of(Bytes ulpdu, @Nullable FrameBuffer own, MpaMode mode, long position) {
        FrameBuffer buffer = mode.frame(ulpdu, own, position);
        return new Fpdu(new DdpSegment(ulpdu), mode, position, buffer.bytes(), buffer);
    }

    @Override
    public boolean endsMessage() {
        return !segment.hasHeader() || segment.isLast();
    }

    @Override
    public Op op() {
        return segment.opcode().op();
    }

    @Override
    public <T> Optional<T> get(Field<T> field) {
        return FieldMap.of(segment).get(field);
    }

    @Override
    public Optional<Bytes> corrupted(Bytes payload) {
        boolean hasPayload = segment.hasHeader() && segment.payloadLength() > 0;
        int at = hasPayload ? mode.offsetOf(segment.headerLength(), position) : bytes.length() - 1;
        if (at >= payload.length()) {
            return Optional.empty();
        }
        byte[] damaged = payload.toArray();
        damaged[at] ^= 1;
        return Optional.of(Bytes.wrap(damaged));
    }

    @Override
    public Optional<Rewritten> rewritten(Bytes payload, Fields set) {
        // An FPDU that a raw host cut into pieces has its CRC in another segment.
        return FieldMap.of(segment)
                .with(set)
                .filter(ulpdu -> payload.length() == bytes.length())
                .map(ulpdu -> of(ulpdu, null, mode, position))
                .map(fpdu -> new Rewritten(fpdu, fpdu.bytes));
    }
}
