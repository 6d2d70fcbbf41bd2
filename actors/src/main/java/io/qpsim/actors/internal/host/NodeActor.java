package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.runtime.SimActor;
import io.qpsim.actors.internal.runtime.Site;
import io.qpsim.trace.Event;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.Node;
import io.qpsim.wire.Ipv4Address;
import java.time.Duration;
import java.util.function.Consumer;

/** What hosts and raw hosts have in common: the application's callbacks, which run in this actor's turns. */
public abstract class NodeActor<M> extends SimActor<M> implements Node {
    protected final Site site;
    private Runnable onReady = () -> {};
    private Consumer<Event.Detail> onArrival = item -> {};
    private boolean applicationGone;

    protected NodeActor(Site site) {
        super(site);
        this.site = site;
    }

    /** Closes whatever the application has left open. */
    protected abstract void closeEverything();

    public final Site site() {
        return site;
    }

    @Override
    public final String name() {
        return site.origin().host();
    }

    @Override
    public final Ipv4Address address() {
        return site.port().address();
    }

    @Override
    public final boolean hasCrashed() {
        return site.hasCrashed();
    }

    @Override
    public final void onReady(Runnable callback) {
        onReady = callback;
    }

    @Override
    public final void onArrival(Consumer<Event.Detail> observer) {
        onArrival = observer;
    }

    @Override
    public final void execute(Runnable action) {
        later(() -> callBack(action));
    }

    @Override
    public final Alarm after(Duration delay, Runnable action) {
        Timer timer = timer(() -> callBack(action));
        timer.startAt(now() + delay.toNanos());
        return timer::stop;
    }

    public final void letGoOfEverything() {
        applicationGone = true;
        later(this::closeEverything);
    }

    /** Records a call. What follows from it has it as its cause, but the next call does not. */
    public final EventId called(Origin origin, Event.Detail call) {
        return site.run().trace().record(cause(), origin, call);
    }

    /** Records something that the application can now poll. */
    public final void arrived(Origin origin, Event.Detail item) {
        emit(origin, item);
        if (!applicationGone) {
            onArrival.accept(item);
        }
    }

    protected final void ready() {
        callBack(onReady);
    }

    final void callBack(Runnable action) {
        if (!applicationGone) {
            action.run();
        }
    }
}
