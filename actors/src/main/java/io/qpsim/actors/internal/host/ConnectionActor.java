package io.qpsim.actors.internal.host;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.cm.Offer;
import io.qpsim.actors.internal.runtime.Address;
import io.qpsim.actors.internal.runtime.SimActor;
import io.qpsim.actors.internal.runtime.Site;
import io.qpsim.actors.internal.trace.Progress;
import io.qpsim.codes.Errno;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.CmEventType;
import io.qpsim.wire.ConnectionId;
import java.util.ArrayDeque;
import java.util.OptionalInt;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What the endpoints' actors of all transports share: whom they serve, what they owe it, and their inputs that must
 * wait.
 */
public abstract class ConnectionActor extends SimActor<EndpointMessage> {
    private record Stashed(EndpointMessage message, EventId cause) {}

    protected final ConnectionId connection;
    private final Address<Upcall> host;
    private final ArrayDeque<Stashed> stash = new ArrayDeque<>(0);
    private Origin origin;
    private @Nullable QpHandle qp;
    private @Nullable PendingCall call;
    private boolean owesAnswer;

    protected ConnectionActor(Site site, Address<EndpointMessage> self, Address<Upcall> host, ConnectionId connection) {
        super(site, self);
        this.host = host;
        this.connection = connection;
        origin = site.origin().withConnection(connection);
    }

    protected final Origin origin() {
        return origin;
    }

    protected final QpHandle qp() {
        return requireNonNull(qp);
    }

    /** From a connect or an accept on. */
    protected final void serve(QpHandle handle, PendingCall pending) {
        qp = handle;
        call = pending;
        origin = origin.withQp(handle.name());
    }

    /** A reject has no QP. */
    protected final void serve(PendingCall pending) {
        call = pending;
    }

    protected final void returnFromCall(Errno errno) {
        tell(host, new Upcall.Returned(requireNonNull(call), errno));
    }

    /** The invariant {@code connect_answered} holds it to this. */
    protected final void oweAnswer() {
        owesAnswer = true;
        note(origin, new Progress.Held(Progress.Resource.CONNECT, connection, true));
    }

    protected final void oweNoAnswer() {
        if (owesAnswer) {
            note(origin, new Progress.Held(Progress.Resource.CONNECT, connection, false));
        }
        owesAnswer = false;
    }

    protected final void report(CmEventType type, Errno status, Offer shown, OptionalInt rejectReason) {
        oweNoAnswer();
        tell(host, new Upcall.Connection(qp(), connection, type, status, shown, rejectReason));
    }

    protected final void letGoOfQp() {
        tell(host, new Upcall.LetGo(qp(), self()));
    }

    /** The invariant {@code no_leak} counts endpoints by these. */
    protected final void noteHeld(boolean taken) {
        note(origin, new Progress.Held(Progress.Resource.ENDPOINT, this, taken));
    }

    protected final void stash(EndpointMessage message) {
        stash.add(new Stashed(message, cause()));
    }

    /** Hands over the stashed messages, each with its own cause, for as long as the endpoint is ready. */
    protected final void unstash(BooleanSupplier ready, Consumer<EndpointMessage> dispatch) {
        while (ready.getAsBoolean() && !stash.isEmpty()) {
            Stashed next = stash.remove();
            causedBy(next.cause);
            dispatch.accept(next.message);
        }
    }

    @Override
    protected final String timerName() {
        return "the connection manager's timer of " + connection;
    }

    @Override
    public final String toString() {
        return connection.toString();
    }
}
