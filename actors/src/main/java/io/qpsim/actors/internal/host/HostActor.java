package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.adapter.Checks;
import io.qpsim.actors.internal.adapter.EphemeralPorts;
import io.qpsim.actors.internal.adapter.Provider;
import io.qpsim.actors.internal.adapter.WorkOpcode;
import io.qpsim.actors.internal.memory.HostMemory;
import io.qpsim.actors.internal.runtime.SimActor;
import io.qpsim.actors.internal.runtime.Site;
import io.qpsim.codes.AsyncEventType;
import io.qpsim.codes.Errno;
import io.qpsim.codes.Transport;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.streams.internal.model.Dice;
import io.qpsim.streams.internal.model.Recipient;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.AsyncEvent;
import io.qpsim.verbs.CmEvent;
import io.qpsim.verbs.CompletionChannel;
import io.qpsim.verbs.CompletionQueue;
import io.qpsim.verbs.Host;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.Invariant;
import io.qpsim.verbs.Listener;
import io.qpsim.verbs.ProtectionDomain;
import io.qpsim.verbs.QueuePair;
import io.qpsim.verbs.SendRequest;
import io.qpsim.verbs.SharedReceiveQueue;
import io.qpsim.verbs.XrcDomain;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.PortAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A host's top actor. It owns what the application sees, so a verbs call needs no lock and no answer to be refused. */
public final class HostActor extends NodeActor<Upcall> implements Host {
    private static final int DEFAULT_BACKLOG = 256;

    public final Provider provider;
    final HostMemory memory;
    final CmEvents cmEvents = new CmEvents();
    final EphemeralPorts ports = new EphemeralPorts();
    /** What tear-down must close. */
    final Set<QpHandle> qps = new LinkedHashSet<>();

    final Set<ListenerHandle> listeners = new LinkedHashSet<>();
    final Set<CmId> unanswered = new LinkedHashSet<>();
    /** By number, from 1. */
    final List<SrqHandle> srqs = new ArrayList<>();
    /** The receives of all SRQs that have not been retired, by their sequence numbers. */
    final Map<Long, SrqHandle> sharedReceives = new HashMap<>();

    final Map<String, XrcDomainHandle.Shared> xrcDomains = new HashMap<>();
    private @Nullable ProtectionDomain defaultPd;
    private final DeviceProfile profile;
    private final Transport transport;
    private final ArrayDeque<AsyncEvent> asyncEvents = new ArrayDeque<>();
    /** QPs 0 and 1 are for management, and Linux keeps a few more back. */
    private int lastQpn = 0x10;

    private final long mostDmaDelayNanos;
    private @Nullable Dice dmaDelays;

    public HostActor(Site site, DeviceProfile profile, Transport transport, Provider provider) {
        super(site);
        this.provider = provider;
        this.profile = profile;
        this.transport = transport;
        mostDmaDelayNanos = site.run().options().dmaDelay().toNanos();

        memory = new HostMemory(
                site.dice("STags"),
                how -> site.run()
                        .trace()
                        .record(
                                EventId.NONE,
                                site.origin(),
                                new HostEvent.InvariantBroken(Invariant.MEMORY_ACCESS, how)));
        provider.deviceActors().forEach(this::spawn);
    }

    @Override
    public DeviceProfile profile() {
        return profile;
    }

    @Override
    public Transport transport() {
        return transport;
    }

    @Override
    public int pathMtu() {
        return provider.pathMtu();
    }

    @Override
    public XrcDomain openXrcDomain(String file, boolean exclusive) {
        require(Provider.Feature.XRC);
        return new XrcDomainHandle(this, file, exclusive);
    }

    @Override
    public ProtectionDomain defaultPd() {
        if (defaultPd == null) {
            defaultPd = allocPd();
        }
        return defaultPd;
    }

    @Override
    public ProtectionDomain allocPd() {
        return new PdHandle(this);
    }

    @Override
    public CompletionQueue createCq(int depth) {
        return new CqHandle(this, depth, null);
    }

    @Override
    public CompletionQueue createCq(int depth, CompletionChannel channel) {
        return new CqHandle(this, depth, channel);
    }

    @Override
    public CompletionChannel createCompletionChannel() {
        return new ChannelHandle(this);
    }

    @Override
    public Listener listen(int port, int backlog) {
        Checks.requireWithin(port, 1, 0xFFFF, "a port");
        Checks.requireWithin(backlog, 0, Integer.MAX_VALUE, "a backlog");
        return new ListenerHandle(this, new PortAddress(address(), port), backlog == 0 ? DEFAULT_BACKLOG : backlog);
    }

    @Override
    public Optional<CmEvent> pollCmEvent() {
        checkCaller();
        return polledCm(cmEvents.poll());
    }

    @Override
    public Optional<AsyncEvent> pollAsyncEvent() {
        checkCaller();
        Optional<AsyncEvent> oldest = polled(Optional.ofNullable(asyncEvents.poll()));
        oldest.filter(event -> event.type().isError()).ifPresent(error -> {
            error.qp().ifPresent(qp -> showed(((QpHandle) qp).origin(), error));
            error.cq().ifPresent(cq -> ((CqHandle) cq).qps.forEach(qp -> showed(qp.origin())));
        });
        return oldest;
    }

    @Override
    protected void handle(Upcall upcall) {
        if (upcall instanceof Upcall.OfQp about) {
            about.qp().onNews(about.news());
        } else if (upcall instanceof Upcall.OfId about) {
            about.id().onNews(about.news());
        } else if (upcall instanceof Upcall.Requested requested) {
            requested.listener().onRequest(requested.request());
        } else {
            Upcall.Returned returned = (Upcall.Returned) upcall;
            returned.call().complete(returned.errno());
        }
        ready();
    }

    @Override
    protected void closeEverything() {
        emit(site.origin(), new HostEvent.Called("tear-down"));
        List.copyOf(listeners).forEach(ListenerHandle::close);
        List.copyOf(unanswered).forEach(request -> request.reject(Bytes.EMPTY));
        List.copyOf(qps).forEach(QpHandle::destroyWhoeverShares);
    }

    /** Every poll for a connection event passes here. */
    Optional<CmEvent> polledCm(Optional<CmEvent> oldest) {
        oldest.filter(CmEvent::isError).ifPresent(error -> showed(site.origin().withConnection(error.connection())));
        return polled(oldest);
    }

    long drawDmaDelay(SendRequest request) {
        if (mostDmaDelayNanos == 0
                || request.length() == 0
                || WorkOpcode.of(request).buffer != WorkOpcode.Buffer.READ) {
            return 0;
        }
        dmaDelays = dmaDelays == null ? site.dice("DMA delays") : dmaDelays;
        return dmaDelays.below(mostDmaDelayNanos + 1);
    }

    int nextQpn() {
        Checks.require(lastQpn < 0xFF_FFFE, Errno.ENOMEM, "the adapter has no QP number left");
        return ++lastQpn;
    }

    void require(Provider.Feature feature) {
        Checks.require(provider.has(feature), Errno.EOPNOTSUPP, "the transport " + transport + " has no " + feature);
    }

    Recipient<Errno> replyTo(PendingCall call) {
        return self().via(errno -> new Upcall.Returned(call, errno));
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
