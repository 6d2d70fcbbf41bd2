package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.runtime.SimThread;
import io.qpsim.codes.Errno;
import io.qpsim.config.internal.Units;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.VerbsException;
import io.qpsim.verbs.WorkRequest;
import java.util.List;
import java.util.Optional;

/** An object that the application has made on a host, and may destroy once nothing uses it. */
abstract class Handle {
    final HostActor host;
    private int users;
    private boolean destroyed;
    private EventId destruction = EventId.NONE;
    private long destroyedAt;
    private Optional<SimThread> destroyer = Optional.empty();

    Handle(HostActor host) {
        this.host = host;
        host.checkCaller();
    }

    /** What verbs calls it. */
    abstract String kind();

    /** The application's object as one of ours. */
    final <H extends Handle> H sibling(Object other, Class<H> kind) {
        return host.own(other, kind);
    }

    final boolean isDestroyed() {
        return destroyed;
    }

    final void requireAlive() {
        requireAlive("a call");
    }

    /** The refusal is an event, whose cause is the call that it raced with. */
    final void requireAlive(Object call) {
        host.checkCaller();
        if (destroyed) {
            String why = "the " + kind() + " has been destroyed, at " + Units.format(destroyedAt)
                    + destroyer.map(thread -> " by " + thread.name()).orElse("");
            host.record(destruction, origin(), new HostEvent.Faulted(nameOf(call) + " is refused: " + why, List.of()));
            throw new VerbsException(Errno.EINVAL, why);
        }
    }

    /** Records the failure, and returns it to be thrown. It is no progress: the application may be spinning. */
    final VerbsException failed(Object call, VerbsException refusal) {
        host.record(
                host.cause(), origin(), new HostEvent.CallFailed(nameOf(call), String.valueOf(refusal.getMessage())));
        return refusal;
    }

    private static String nameOf(Object call) {
        return call instanceof WorkRequest ? "the post of " + call : call.toString();
    }

    Origin origin() {
        return host.site().origin();
    }

    final void destroyedBy(EventId call) {
        destruction = call;
    }

    final void use(int change) {
        users += change;
    }

    final void markDestroyed() {
        requireAlive();
        if (users != 0) {
            throw failed("destroying the " + kind(), new VerbsException(Errno.EBUSY, "the " + kind() + " is in use"));
        }
        destroyed = true;
        destroyedAt = host.now();
        destroyer = SimThread.current();
    }

    /** The default has a hash code in it, which would make the messages of equal runs differ. */
    @Override
    public String toString() {
        return kind() + " of " + host.name();
    }
}
