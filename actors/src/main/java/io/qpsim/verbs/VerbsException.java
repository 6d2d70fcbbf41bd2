package io.qpsim.verbs;

import io.qpsim.codes.Errno;

/** A call was refused, as the C call would be with this errno. */
public final class VerbsException extends RuntimeException {
    private final Errno errno;

    /** The message is the errno and then the reason. */
    public VerbsException(Errno errno, String why) {
        super(errno + ": " + why);
        this.errno = errno;
    }

    /** What the C call would give. */
    public Errno errno() {
        return errno;
    }
}
