package io.qpsim.actors.internal.host;

import io.qpsim.codes.Errno;
import io.qpsim.verbs.VerbsException;

/** An object that the application has made on a host, and may destroy once nothing uses it. */
abstract class Handle {
    final HostActor host;
    private int users;
    private boolean destroyed;

    Handle(HostActor host) {
        this.host = host;
        host.checkCaller();
    }

    /** What verbs calls it. */
    abstract String kind();

    /** The application's object as one of ours. */
    final <H extends Handle> H sibling(Object other, Class<H> kind) {
        Checks.require(kind.isInstance(other), Errno.EINVAL, "the object was not made by a host");
        H handle = kind.cast(other);
        if (handle.host != host) {
            throw new VerbsException(
                    Errno.EINVAL,
                    "the " + handle.kind() + " belongs to "
                            + (handle.host.site().run() == host.site().run()
                                    ? handle.host.name() + ", not to " + host.name()
                                    : "another simulation"));
        }
        handle.requireAlive();
        return handle;
    }

    final boolean isDestroyed() {
        return destroyed;
    }

    final void requireAlive() {
        host.checkCaller();
        if (destroyed) {
            throw new VerbsException(Errno.EINVAL, "the " + kind() + " has been destroyed");
        }
    }

    final void use(int change) {
        users += change;
    }

    final void markDestroyed() {
        requireAlive();
        Checks.require(users == 0, Errno.EBUSY, "the " + kind() + " is in use");
        destroyed = true;
    }

    /** The default has a hash code in it, which would make the messages of equal runs differ. */
    @Override
    public String toString() {
        return kind() + " of " + host.name();
    }
}
