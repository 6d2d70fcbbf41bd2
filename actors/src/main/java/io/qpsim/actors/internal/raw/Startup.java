package io.qpsim.actors.internal.raw;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.qpsim.streams.internal.codec.iwarp.MpaFrame;
import io.qpsim.streams.internal.codec.iwarp.MpaMode;
import io.qpsim.streams.internal.codec.iwarp.StartupContent;
import io.qpsim.streams.internal.model.Content;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Field;
import io.qpsim.wire.Op;
import org.jspecify.annotations.Nullable;

/** Finds the start-up frame at the head of one direction of a stream, however wrong the frame is. */
public final class Startup {
    private Bytes gathered = Bytes.EMPTY;
    private @Nullable Content frame;

    public boolean isOver() {
        return frame != null;
    }

    /** The direction goes on without a frame. */
    void skip() {
        frame = requireNonNullElse(frame, new Content.Bare(Op.TCP_DATA));
    }

    /** Returns the bytes that are beyond the frame. */
    public Bytes feed(Bytes bytes) {
        if (isOver()) {
            return bytes;
        }
        gathered = gathered.concat(bytes);
        if (gathered.length() < MpaFrame.HEADER) {
            return Bytes.EMPTY;
        }
        int size = MpaFrame.HEADER + gathered.u16(MpaFrame.HEADER - 2);
        if (gathered.length() < size) {
            return Bytes.EMPTY;
        }
        frame = StartupContent.of(gathered.slice(0, size));
        return gathered.from(size);
    }

    public Content frame() {
        return requireNonNull(frame);
    }

    <T> T get(Field<T> field, T otherwise) {
        return frame == null ? otherwise : frame.get(field).orElse(otherwise);
    }

    /** The mode of what this direction sends. A frame that has not come is taken to ask for CRC and no markers. */
    public MpaMode modeTowards(Startup receiver) {
        return new MpaMode(get(Field.CRC, true) || receiver.get(Field.CRC, true), receiver.get(Field.MARKERS, false));
    }
}
