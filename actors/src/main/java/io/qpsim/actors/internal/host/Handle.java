package io.qpsim.actors.internal.host;

import io.qpsim.codes.Errno;

/** An object that the application has made on a host, and may destroy once nothing uses it. */
abstract class Handle {
    final HostActor host;
    private int users;
    private boolean destroyed;

    Handle(HostActor host) {
        this.host = host;
    }

    /** The application's object as one of ours. */
    final <H extends Handle> H sibling(Object other, Class<H> kind) {
        Checks.require(
                kind.isInstance(other) && kind.cast(other).host == host,
                Errno.EINVAL,
                "the object is another host's, or another simulation's");
        kind.cast(other).requireAlive();
        return kind.cast(other);
    }

    final boolean isDestroyed() {
        return destroyed;
    }

    final void requireAlive() {
        host.checkCaller();
        Checks.require(!destroyed, Errno.EINVAL, "the object has been destroyed");
    }

    final void use(int change) {
        users += change;
    }

    final void markDestroyed() {
        requireAlive();
        Checks.require(users == 0, Errno.EBUSY, "the object is in use");
        destroyed = true;
    }
}
