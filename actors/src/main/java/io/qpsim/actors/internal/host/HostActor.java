package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.device.Adapter;
import io.qpsim.actors.internal.device.Device;
import io.qpsim.actors.internal.device.TidTable;
import io.qpsim.actors.internal.memory.HostMemory;
import io.qpsim.actors.internal.queue.Retirement;
import io.qpsim.actors.internal.runtime.SimActor;
import io.qpsim.actors.internal.runtime.Site;
import io.qpsim.actors.internal.terminate.Terminator;
import io.qpsim.codes.AsyncEventType;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.AsyncEvent;
import io.qpsim.verbs.CmEvent;
import io.qpsim.verbs.CompletionQueue;
import io.qpsim.verbs.Host;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.Invariant;
import io.qpsim.verbs.Listener;
import io.qpsim.verbs.ProtectionDomain;
import io.qpsim.verbs.QueuePair;
import io.qpsim.verbs.SharedReceiveQueue;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.PortAddress;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A host's top actor. It owns what the application sees, so a verbs call needs no lock and no answer to be refused. */
public final class HostActor extends NodeActor<Upcall> implements Host {
    private static final int DEFAULT_BACKLOG = 256;

    final Adapter adapter;
    final HostMemory memory;
    final CmEvents cmEvents = new CmEvents();
    final EphemeralPorts ports = new EphemeralPorts();
    /** What tear-down must close. */
    final Set<QpHandle> qps = new LinkedHashSet<>();

    final Set<ListenerHandle> listeners = new LinkedHashSet<>();
    final Set<RequestHandle> unanswered = new LinkedHashSet<>();
    private final ArrayDeque<AsyncEvent> asyncEvents = new ArrayDeque<>();
    private long qpsMade;

    public HostActor(Site site, DeviceProfile profile) {
        super(site);
        adapter = new Adapter(site, profile, self());
        memory = new HostMemory(
                site.dice("STags"),
                how -> site.run()
                        .trace()
                        .record(
                                EventId.NONE,
                                site.origin(),
                                new HostEvent.InvariantBroken(Invariant.MEMORY_ACCESS, how)));
        List.of(new Device(adapter), new TidTable(adapter), new Terminator(adapter))
                .forEach(this::spawn);
    }

    @Override
    public DeviceProfile profile() {
        return adapter.profile;
    }

    @Override
    public ProtectionDomain allocPd() {
        return new PdHandle(this);
    }

    @Override
    public CompletionQueue createCq(int depth) {
        Checks.requireWithin(depth, 1, profile().limits().cqDepth(), "a CQ's depth");
        return new CqHandle(this, depth);
    }

    @Override
    public Listener listen(int port, int backlog) {
        Checks.requireWithin(port, 1, 0xFFFF, "a port");
        Checks.requireWithin(backlog, 0, Integer.MAX_VALUE, "a backlog");
        ListenerHandle listener = new ListenerHandle(this, new PortAddress(address(), port));
        listener.open(backlog == 0 ? DEFAULT_BACKLOG : backlog);
        return listener;
    }

    @Override
    public Optional<CmEvent> pollCmEvent() {
        return cmEvents.poll();
    }

    @Override
    public Optional<AsyncEvent> pollAsyncEvent() {
        return Optional.ofNullable(asyncEvents.poll());
    }

    /** An {@code adapter_event} that waits for no packet has been armed. */
    public void raiseArmedEvents() {
        adapter.terminator.tell(new Terminator.EventArmed(), EventId.NONE);
    }

    @Override
    protected void handle(Upcall upcall) {
        if (upcall instanceof Upcall.Retired retired) {
            EventId cause = cause();
            for (Retirement work : retired.work()) {
                causedBy(cause);
                retired.qp().onRetired(work);
            }
        } else if (upcall instanceof Upcall.Returned returned) {
            returned.call().complete(returned.errno());
        } else if (upcall instanceof Upcall.QpChanged changed) {
            changed.qp().onChanged(changed.status());
        } else if (upcall instanceof Upcall.TerminatedInSetup terminated) {
            terminated.qp().onTerminatedInSetup(terminated.cause());
        } else if (upcall instanceof Upcall.Async async) {
            async.qp().onAsync(async.type());
        } else if (upcall instanceof Upcall.Destroyed destroyed) {
            destroyed.qp().onDestroyed();
        } else if (upcall instanceof Upcall.ConnectRequested requested) {
            requested.listener().onRequest(requested.request());
        } else if (upcall instanceof Upcall.Connection connection) {
            connection.qp().cmId.onEvent(connection);
        } else if (upcall instanceof Upcall.LetGo letGo) {
            letGo.qp().cmId.onLetGo(letGo.endpoint());
        } else if (upcall instanceof Upcall.PortFreed freed) {
            ports.free(freed.port());
        }
        ready();
    }

    @Override
    protected void closeEverything() {
        emit(site.origin(), new HostEvent.Called("tear-down"));
        List.copyOf(listeners).forEach(ListenerHandle::close);
        List.copyOf(unanswered).forEach(request -> request.reject(Bytes.EMPTY));
        List.copyOf(qps).forEach(QpHandle::destroy);
    }

    long nextQpNumber() {
        return ++qpsMade;
    }

    void raise(Origin origin, AsyncEventType type, Handle element) {
        AsyncEvent event = new Raised(type, element);
        asyncEvents.add(event);
        arrived(origin, event);
    }

    /** Spawns an actor as the consequence of a call. */
    void spawn(SimActor<?> actor, EventId call) {
        EventId before = cause();
        causedBy(call);
        spawn(actor);
        causedBy(before);
    }

    private record Raised(AsyncEventType type, Handle element) implements AsyncEvent {
        @Override
        public Optional<QueuePair> qp() {
            return as(QueuePair.class);
        }

        @Override
        public Optional<CompletionQueue> cq() {
            return as(CompletionQueue.class);
        }

        @Override
        public Optional<SharedReceiveQueue> srq() {
            return as(SharedReceiveQueue.class);
        }

        @Override
        public String describe() {
            return "async event " + type;
        }

        private <T> Optional<T> as(Class<T> kind) {
            return Optional.of(element).filter(kind::isInstance).map(kind::cast);
        }
    }
}
