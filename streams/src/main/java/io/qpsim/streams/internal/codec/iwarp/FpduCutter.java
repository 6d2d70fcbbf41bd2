package io.qpsim.streams.internal.codec.iwarp;

import io.qpsim.wire.Bytes;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Cuts one direction of a stream into FPDUs by their length fields alone, however TCP has cut it. */
public final class FpduCutter {
    private final MpaMode mode;
    private long position;
    /** The start of an FPDU. Its capacity is how much is needed to go on. */
    private @Nullable ByteBuffer partial;

    /** An FPDU begins at {@code position}, which counts the bytes since this direction's start-up frame. */
    public FpduCutter(MpaMode mode, long position) {
        this.mode = mode;
        this.position = position;
    }

    /** Takes each FPDU, unchecked, with its position. */
    public interface Sink {
        void accept(Bytes fpdu, long position);
    }

    public void feed(Bytes bytes, Sink out) {
        Bytes rest = bytes;
        while (!rest.isEmpty()) {
            if (partial == null) {
                int size = needed(rest);
                if (size <= rest.length()) {
                    emit(rest.slice(0, size), out);
                    rest = rest.from(size);
                    continue;
                }
                partial = ByteBuffer.allocate(size);
            }
            int taken = Math.min(partial.remaining(), rest.length());
            rest.slice(0, taken).copyTo(partial.array(), partial.position());
            partial.position(partial.position() + taken);
            rest = rest.from(taken);
            if (!partial.hasRemaining()) {
                onPartialFull(partial.array(), out);
            }
        }
    }

    /** How much has come of the FPDU that is not yet whole. */
    public int gathered() {
        return partial == null ? 0 : partial.position();
    }

    /** How much more that FPDU needs, or its length field if that is not whole either. */
    public int lacking() {
        return partial == null ? 0 : partial.remaining();
    }

    private void onPartialFull(byte[] gathered, Sink out) {
        int size = needed(Bytes.wrap(gathered));
        partial = size > gathered.length ? ByteBuffer.allocate(size).put(gathered) : null;
        if (partial == null) {
            emit(Bytes.wrap(gathered), out);
        }
    }

    /** The size of the FPDU that starts so, or as much as it takes to learn that. */
    private int needed(Bytes start) {
        int at = mode.lengthOffset(position);
        return start.length() < at + 2 ? at + 2 : mode.size(start.u16(at), position);
    }

    private void emit(Bytes fpdu, Sink out) {
        position += fpdu.length();
        out.accept(fpdu, position - fpdu.length());
    }
}
