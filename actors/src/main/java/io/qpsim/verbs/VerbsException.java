package io.qpsim.verbs;

import io.qpsim.codes.Errno;

/** A call was refused, as the C call would be with this errno. */
public final class VerbsException extends RuntimeException {
    private final Errno errno;

    public VerbsException(Errno errno, String why) {
        super(errno + ": " + why);
        this.errno = errno;
    }

    public Errno errno() {
        return errno;
    }
}
