package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.runtime.Signals;
import io.qpsim.actors.internal.runtime.SimActor;
import io.qpsim.actors.internal.runtime.SimThread;
import io.qpsim.actors.internal.runtime.Site;
import io.qpsim.streams.internal.model.Clock.Timer;
import io.qpsim.streams.internal.model.Dice;
import io.qpsim.trace.Event;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.Node;
import io.qpsim.verbs.OobListener;
import io.qpsim.verbs.OobSocket;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PortAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What hosts and raw hosts have in common: the application's callbacks, which run in this actor's turns. */
public abstract class NodeActor<M> extends SimActor<M> implements Node {
    protected final Site site;
    private Runnable onReady = () -> {};
    private Consumer<Event.Detail> onArrival = item -> {};
    private final Waits waits;
    private final Dice sleeps;
    private final List<Client> clients = new ArrayList<>(0);
    private @Nullable KernelTcp tcp;

    private boolean applicationGone;

    @SuppressWarnings("this-escape") // Waits only keeps the reference.
    protected NodeActor(Site site) {
        super(site);
        this.site = site;
        waits = new Waits(this, site);
        sleeps = site.dice("sleeps");
        site.port()
                .receiveOutOfBandWith(train -> later(() -> {
                    tcp().receive(train);
                    ready();
                }));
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
        checkCaller();
        onReady = callback;
    }

    @Override
    public final void onArrival(Consumer<Event.Detail> observer) {
        checkCaller();
        onArrival = observer;
    }

    @Override
    public final void execute(Runnable action) {
        later(() -> callBack(action));
    }

    @Override
    public final Alarm after(Duration delay, Runnable action) {
        checkCaller();
        if (delay.isNegative()) {
            throw new IllegalArgumentException("a delay, a sleep or a deadline is 0 or more, not " + delay);
        }
        Timer timer = alarm(() -> callBack(action));
        timer.startAt(now() + delay.toNanos());
        return timer::stop;
    }

    @Override
    public final void spawn(String name, Task task) {
        waits.spawn(newThread(name, false, task));
    }

    @Override
    public final void spawnDaemon(String name, Task task) {
        waits.spawn(newThread(name, true, task));
    }

    @Override
    public final <T> T await(String what, Supplier<Optional<T>> poll) {
        return waits.await(what, poll);
    }

    @Override
    public final void sleep(Duration duration) {
        checkCaller();
        long end = now() + duration.toNanos();
        after(duration, () -> {});
        await("its sleep to end", () -> Optional.of(now()).filter(time -> time >= end));
    }

    @Override
    public final void sleep(Duration least, Duration most) {
        checkCaller();
        if (most.compareTo(least) < 0) {
            throw new IllegalArgumentException("a sleep's range must not end before it starts");
        }
        sleep(least.plusNanos(sleeps.below(most.minus(least).toNanos() + 1)));
    }

    @Override
    public final <T> Optional<T> within(Duration limit, Supplier<Optional<T>> poll) {
        checkCaller();
        long end = now() + limit.toNanos();
        Alarm alarm = after(limit, () -> {});
        Optional<T> item = await(
                "an item or its deadline",
                () -> Optional.of(poll.get()).filter(found -> found.isPresent() || now() >= end));
        alarm.cancel();
        return item;
    }

    @Override
    public final void signal(String label) {
        checkCaller();
        site.run().signals().raise(label);
    }

    @Override
    public final void awaitSignal(String label) {
        Signals signals = site.run().signals();
        signals.onRaising(label, () -> execute(() -> {}));
        await("the signal " + label, () -> Optional.of(label).filter(signals::isRaised));
    }

    @Override
    public final OobListener oobListen(int port) {
        checkCaller();
        return tcp().listen(port);
    }

    @Override
    public final OobSocket oobConnect(PortAddress peer) {
        checkCaller();
        return tcp().connect(peer);
    }

    public final void add(Client client) {
        clients.add(client);
    }

    /** Makes every application look again, in a later turn. Any thread may call this. */
    public final void readyLater() {
        later(this::ready);
    }

    /** Runs beside the application's own ready callback, until it is cancelled. */
    public final Alarm watch(Runnable watcher) {
        return waits.watch(watcher);
    }

    /** Whether the test waits here, or a thread that is no daemon. */
    public final boolean isWaitedOn() {
        return waits.anyMustEnd() || clients.stream().anyMatch(Client::isAwaited);
    }

    /** Who waits for what. */
    public final Stream<String> waiting() {
        return Stream.concat(
                waits.describe(),
                clients.stream().filter(Client::isAwaited).map(client -> "on " + name() + ", " + client.describe()));
    }

    /** Every poll's result passes here, so that a spin is caught. */
    public final <T> Optional<T> polled(Optional<T> item) {
        waits.polled(item.isPresent());
        return item;
    }

    /** The application has been shown an error of this QP or connection. */
    public final void showed(Origin failed) {
        site.run().unobserved().onShown(failed);
    }

    final void showed(Origin failed, Event.Detail item) {
        site.run().unobserved().onShown(failed, item);
    }

    /** The application has looked at something that it might be spinning on. qpsim's own code looks in its turns. */
    final void looked() {
        if (!isInOwnTurn()) {
            waits.polled(false);
        }
    }

    final boolean isTornDown() {
        return applicationGone;
    }

    /** Refuses a thread that could race with the actors. */
    public final void checkCaller() {
        if (isInOwnTurn()) {
            return;
        }
        Optional<SimThread> thread = SimThread.current();
        if (thread.isEmpty()) {
            site.run().owner().check();
        } else if (!thread.get().isOf(this)) {
            throw new IllegalStateException(thread.get().name() + " is a thread of another host than " + name());
        }
    }

    public final void letGoOfEverything() {
        applicationGone = true;
        later(() -> {
            clients.forEach(Client::kill);
            closeEverything();
            if (tcp != null) {
                tcp.closeAll();
            }
        });
    }

    /** Records a call. What follows from it has it as its cause, but the next call does not. */
    public final EventId called(Origin origin, Event.Detail call) {
        waits.polled(true);
        return record(cause(), origin, call);
    }

    /** Records what the application has done, which need not be progress: it may be spinning. */
    final EventId record(EventId cause, Origin origin, Event.Detail detail) {
        return site.run().trace().record(cause, origin, detail);
    }

    /** Records something that an application can now poll. Returns false if that is one of the clients. */
    public final boolean arrived(Origin origin, Event.Detail item) {
        emit(origin, item);
        boolean claimed = false;
        for (int i = 0; i < clients.size(); i++) {
            claimed |= clients.get(i).claims(item);
        }
        if (!applicationGone && !claimed) {
            try {
                onArrival.accept(item);
            } catch (RuntimeException | Error thrown) {
                blameApplication(thrown);
            }
        }
        return !claimed;
    }

    @Override
    protected final String timerName() {
        return "a sleep, deadline or alarm";
    }

    protected final void ready() {
        for (int i = 0; i < clients.size(); i++) {
            clients.get(i).advance();
        }
        callBack(onReady);
    }

    private KernelTcp tcp() {
        if (tcp == null) {
            tcp = new KernelTcp(this);
        }
        return tcp;
    }

    private void callBack(Runnable action) {
        if (!applicationGone) {
            try {
                action.run();
                waits.advance();
            } catch (RuntimeException | Error thrown) {
                blameApplication(thrown);
            }
        }
    }

    private void blameApplication(Throwable thrown) {
        site.run().control().failInApplication(thrown);
        note(
                site.origin(),
                new HostEvent.Faulted("a callback threw " + thrown.getClass().getName(), List.of()));
    }

    private SimThread newThread(String name, boolean daemon, Task task) {
        checkCaller();
        if (applicationGone) {
            throw new IllegalStateException(
                    "the simulation has been torn down, so the thread " + name + " would never run");
        }
        return new SimThread(site.run(), this, name() + "." + name, daemon, task);
    }
}
