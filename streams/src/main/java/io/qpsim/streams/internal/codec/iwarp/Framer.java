package io.qpsim.streams.internal.codec.iwarp;

import io.qpsim.streams.internal.model.FrameBuffer;
import io.qpsim.wire.Bytes;
import org.jspecify.annotations.Nullable;

/** Frames the ULPDUs of one direction of a stream, in order. */
public final class Framer {
    private final MpaMode mode;
    private long position;

    public Framer(MpaMode mode) {
        this.mode = mode;
    }

    public Fpdu frame(Bytes ulpdu) {
        return frame(ulpdu, null);
    }

    /** In the ULPDU's own buffer, if it has one. */
    public Fpdu frame(Bytes ulpdu, @Nullable FrameBuffer own) {
        Fpdu fpdu = Fpdu.of(ulpdu, own, mode, position);
        position += fpdu.bytes().length();
        return fpdu;
    }

    /** Accounts for bytes that went into the stream some other way. */
    public void skip(int bytes) {
        position += bytes;
    }
}
