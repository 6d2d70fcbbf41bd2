package io.qpsim.verbs;

import io.qpsim.codes.Errno;
import java.util.Optional;

/** A call was refused, as the C call would be with this errno. */
public final class VerbsException extends RuntimeException {
    private final Errno errno;
    private transient Optional<WorkRequest> badRequest = Optional.empty();

    /** The message is the errno and then the reason. */
    public VerbsException(Errno errno, String why) {
        super(errno + ": " + why);
        this.errno = errno;
    }

    /** {@code bad_wr}: present if a list was posted. */
    public Optional<WorkRequest> badRequest() {
        return badRequest;
    }

    VerbsException at(WorkRequest request) {
        badRequest = Optional.of(request);
        return this;
    }

    /** What the C call would give. */
    public Errno errno() {
        return errno;
    }
}
