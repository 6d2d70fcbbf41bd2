package io.qpsim.streams.internal.iwarp;

import io.qpsim.wire.Bytes;

/** Frames the ULPDUs of one direction of a stream, in order. */
public final class Framer {
    private final MpaMode mode;
    private long position;

    public Framer(MpaMode mode) {
        this.mode = mode;
    }

    public Fpdu frame(Bytes ulpdu) {
        Fpdu fpdu = new Fpdu(new DdpSegment(ulpdu), mode, position, mode.frame(ulpdu, position));
        position += fpdu.bytes().length();
        return fpdu;
    }

    /** Accounts for bytes that went into the stream some other way. */
    public void skip(int bytes) {
        position += bytes;
    }
}
