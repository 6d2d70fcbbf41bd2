package io.qpsim.actors.internal.adapter;

import io.qpsim.actors.internal.runtime.SimActor;
import io.qpsim.actors.internal.runtime.Site;
import io.qpsim.codes.Errno;
import io.qpsim.streams.internal.model.Progress;
import io.qpsim.streams.internal.model.Recipient;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.PortSpace;
import io.qpsim.wire.PortAddress;
import java.util.function.Function;

/** One listening port and its backlog, on any transport. It is the parent of its endpoints, and so outlives them. */
public final class ListenerActor<S> extends ProviderActor<ListenerCommand, S> {
    public record Setup(
            PortSpace space, PortAddress local, int backlog, Recipient<Errno> opened, Recipient<Request> host) {}

    /** One protocol's part. Opening ends with {@link #opened} or {@link #end}, and closing with the latter. */
    public interface Driver<S> {
        void open();

        void close();

        void onSignal(S signal);
    }

    public final PortSpace space;
    public final PortAddress local;
    private final Origin origin;
    private final Recipient<Request> host;
    private final Driver<S> driver;
    private Recipient<Errno> call;
    private int room;
    /** Its own, until it has closed, and those of its children. */
    private int references = 1;

    private int children;

    public ListenerActor(Site site, Setup setup, Function<ListenerActor<S>, Driver<S>> driverOf) {
        super(site, new ProviderAddress<>());
        space = setup.space;
        local = setup.local;
        origin = site.origin();
        host = setup.host;
        call = setup.opened;
        room = setup.backlog;
        driver = driverOf.apply(this);
    }

    public void opened() {
        tell(call, Errno.SUCCESS);
    }

    public void end(Errno result) {
        tell(call, result);
        dropReference();
    }

    /** The backlog counts only requests that the application has yet to see. */
    public boolean hasRoom() {
        return room > 0;
    }

    public void deliver(Request request) {
        room--;
        tell(host, request);
    }

    public void adopt(SimActor<?> endpoint, boolean holdsReference) {
        children++;
        references += holdsReference ? 1 : 0;
        spawn(endpoint);
    }

    public void dropReference() {
        if (--references == 0) {
            note(origin, new Progress.Held(Progress.Resource.LISTENER, this, false));
        }
    }

    @Override
    protected void start() {
        note(origin, new Progress.Held(Progress.Resource.LISTENER, this, true));
        driver.open();
    }

    @Override
    protected void onCommand(ListenerCommand command) {
        if (command instanceof ListenerCommand.Delivered) {
            room++;
        } else if (command instanceof ListenerCommand.Close close) {
            call = close.replyTo();
            driver.close();
        } else {
            children--;
            if (((ListenerCommand.ChildFreed) command).dropsReference()) {
                dropReference();
            }
        }
    }

    @Override
    protected void onSignal(S signal) {
        driver.onSignal(signal);
    }

    @Override
    protected void endTurn() {
        if (references == 0 && children == 0) {
            stop();
        }
    }

    @Override
    public String toString() {
        return "on port " + local.port();
    }
}
