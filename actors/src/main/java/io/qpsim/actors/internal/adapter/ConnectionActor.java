package io.qpsim.actors.internal.adapter;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.runtime.Site;
import io.qpsim.codes.Errno;
import io.qpsim.streams.internal.model.Progress;
import io.qpsim.streams.internal.model.Recipient;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.CmEventType;
import io.qpsim.wire.ConnectionId;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * What the endpoints' actors of all transports share: whom they serve, what they owe it, and their inputs that must
 * wait.
 */
public abstract class ConnectionActor<S> extends ProviderActor<EndpointCommand, S> {
    private record Stashed(Runnable input, EventId cause) {}

    protected final ConnectionId connection;
    /** For an answer from another actor, such as its QP. Meanwhile other inputs wait too. */
    protected boolean waiting;

    private final ArrayDeque<Stashed> stash = new ArrayDeque<>(0);
    private Origin origin;
    private @Nullable Runnable first;
    private @Nullable Recipient<CmNews> id;

    /** Until the peer has accepted it, or confirmed it. */
    private EndpointCommand.@Nullable Open open;

    private @Nullable Recipient<Errno> call;
    private boolean owesAnswer;
    private boolean holdsQp;

    protected ConnectionActor(Site site, ProviderAddress<EndpointCommand, S> address, ConnectionId connection) {
        super(site, address);
        this.connection = connection;
        origin = site.origin().withConnection(connection);
    }

    protected abstract void carryOut(EndpointCommand command);

    /** Sets what it does in its first turn. */
    protected final void beginWith(Runnable opening) {
        first = opening;
    }

    @Override
    protected final void start() {
        noteHeld(true);
        requireNonNull(first).run();
        first = null;
    }

    @Override
    protected final void onCommand(EndpointCommand command) {
        inTurn(() -> {
            if (command instanceof EndpointCommand.Open accept) {
                serve(accept);
            } else if (command instanceof EndpointCommand.Reject reject) {
                call = reject.replyTo();
            }
            carryOut(command);
        });
    }

    /** Handles an input after those before it, once the endpoint waits for nothing. */
    protected final void inTurn(Runnable input) {
        stash.add(new Stashed(input, cause()));
    }

    @Override
    protected void endTurn() {
        while (!waiting && !stash.isEmpty()) {
            Stashed next = stash.remove();
            causedBy(next.cause);
            next.input.run();
        }
    }

    protected final Origin origin() {
        return origin;
    }

    /** The connect or the accept. */
    protected final EndpointCommand.Open open() {
        return requireNonNull(open);
    }

    protected final void serve(EndpointCommand.Open command) {
        open = command;
        id = command.id();
        holdsQp = true;
        call = command.replyTo();
        origin = command.qp().name().map(origin::withQp).orElse(origin);
    }

    protected final void returnFromCall(Errno errno) {
        tell(requireNonNull(call), errno);
        call = null;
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

    protected final void report(CmNews.Reported event) {
        oweNoAnswer();
        tellId(event);
        if (event.type() == CmEventType.ESTABLISHED || event.type() == CmEventType.CONNECT_RESPONSE) {
            open = null;
        }
    }

    /** The endpoint will send the QP nothing more, if it has been given one. */
    protected final void letGoOfQp() {
        if (holdsQp) {
            tellId(new CmNews.LetGo());
        }
        holdsQp = false;
    }

    protected final void tellId(CmNews news) {
        tell(requireNonNull(id), news);
    }

    /** The invariant {@code no_leak} counts endpoints by these. */
    protected final void noteHeld(boolean taken) {
        note(origin, new Progress.Held(Progress.Resource.ENDPOINT, this, taken));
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
