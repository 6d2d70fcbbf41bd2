package io.qpsim.streams.internal.codec.ib;

/** The top three bits of an opcode. */
public enum Service {
    RC,
    UC,
    RD,
    UD,
    CNP,
    XRC,
    RESERVED_6,
    RESERVED_7;

    public boolean isReliable() {
        return this == RC || this == XRC;
    }
}
