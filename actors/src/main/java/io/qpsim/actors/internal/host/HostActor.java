package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.adapter.Provider;
import io.qpsim.actors.internal.adapter.QpCommand;
import io.qpsim.actors.internal.adapter.WorkOpcode;
import io.qpsim.actors.internal.memory.Checks;
import io.qpsim.actors.internal.memory.HostMemory;
import io.qpsim.actors.internal.runtime.SimActor;
import io.qpsim.actors.internal.runtime.Site;
import io.qpsim.codes.AsyncEventType;
import io.qpsim.codes.Errno;
import io.qpsim.codes.Transport;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.streams.internal.model.Clock.Timer;
import io.qpsim.streams.internal.model.Dice;
import io.qpsim.streams.internal.model.Recipient;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.AsyncEvent;
import io.qpsim.verbs.CmChannel;
import io.qpsim.verbs.CmEvent;
import io.qpsim.verbs.CmEventType;
import io.qpsim.verbs.Command;
import io.qpsim.verbs.CompletionChannel;
import io.qpsim.verbs.CompletionQueue;
import io.qpsim.verbs.DeviceAttributes;
import io.qpsim.verbs.Host;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.Invariant;
import io.qpsim.verbs.Listener;
import io.qpsim.verbs.PortAttributes;
import io.qpsim.verbs.PortSpace;
import io.qpsim.verbs.Program;
import io.qpsim.verbs.ProtectionDomain;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.verbs.QpState;
import io.qpsim.verbs.QueuePair;
import io.qpsim.verbs.SendRequest;
import io.qpsim.verbs.SharedReceiveQueue;
import io.qpsim.verbs.VerbsException;
import io.qpsim.verbs.XrcDomain;
import io.qpsim.wire.AddressVector;
import io.qpsim.wire.Fault;
import io.qpsim.wire.Ipv4Address;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A host's top actor. It owns what the application sees, so a verbs call needs no lock and no answer to be refused. */
public final class HostActor extends NodeActor<Upcall> implements Host {
    /** How long a removed adapter still sends, so that its peers are told. */
    private static final Duration TIME_TO_UNPLUG = Duration.ofMillis(1);

    private static final Duration PATIENCE_OF_AN_ACCEPTOR = Duration.ofMillis(1);

    public final Provider provider;
    final HostMemory memory;
    final CmEvents cmEvents = new CmEvents();
    final Connections connections = new Connections();
    final Resolver resolver = new Resolver(this);

    /** By number. */
    final Map<Integer, QpHandle> qps = new LinkedHashMap<>();
    /** By number, from 1. */
    final List<SrqHandle> srqs = new ArrayList<>();
    /** The receives of all SRQs that have not been retired, by their sequence numbers. */
    final Map<Long, SrqHandle> sharedReceives = new HashMap<>();

    final Map<String, XrcDomainHandle.Shared> xrcDomains = new HashMap<>();
    private @Nullable ProtectionDomain defaultPd;
    private final BiFunction<HostActor, Command, Program> launcher;
    private final DeviceProfile profile;
    private final Transport transport;
    private final ArrayDeque<AsyncEvent> asyncEvents = new ArrayDeque<>();
    /** QPs 0 and 1 are for management, and Linux keeps a few more back. */
    private int lastQpn = 0x10;

    final AdapterCosts costs;
    private final long mostDmaDelayNanos;
    private @Nullable Dice dmaDelays;
    private Consumer<Host> afterReboot = host -> {};

    /** What has put the adapter out of use, if anything has. */
    private Fault.Device.@Nullable Kind breakdown;

    /** The QPs whose failure DEVICE_FATAL or DEVICE_REMOVAL shows. */
    private final List<Origin> stoppedByBreakdown = new ArrayList<>(0);

    private int ownOutages;

    public HostActor(
            Site site,
            DeviceProfile profile,
            Transport transport,
            Provider provider,
            BiFunction<HostActor, Command, Program> launcher) {
        super(site);
        this.launcher = launcher;
        this.provider = provider;
        this.profile = profile;
        this.transport = transport;
        costs = new AdapterCosts(profile.costs());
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
    public DeviceAttributes device() {
        return new HostDevice(this);
    }

    @Override
    public PortAttributes port() {
        return new HostDevice(this);
    }

    @Override
    public AddressVector pathTo(Ipv4Address peer) {
        require(Provider.Feature.PAIRING);
        return provider.addresses().pathTo(peer);
    }

    @Override
    public AddressVector pathTo(Ipv4Address peer, int gidIndex) {
        require(Provider.Feature.PAIRING);
        Checks.requireWithin(gidIndex, 0, port().gids().size() - 1, "the index of a GID");
        return provider.addresses().pathTo(peer, gidIndex);
    }

    @Override
    public void addNeighbour(Ipv4Address address) {
        checkCaller();
        resolver.addNeighbour(address);
    }

    @Override
    public CmChannel createCmChannel() {
        return new CmChannelHandle(this);
    }

    @Override
    public void onReboot(Consumer<Host> application) {
        checkCaller();
        afterReboot = application;
    }

    /** A host that comes back from a crash has a working adapter, whatever had happened to this one's. */
    public void releasePort() {
        for (; ownOutages > 0; ownOutages--) {
            site.port().endOutage();
        }
    }

    @Override
    public Program exec(Command command) {
        checkCaller();
        Checks.require(!isTornDown(), Errno.EINVAL, "the simulation has been torn down");
        return launcher.apply(this, command);
    }

    public boolean hasXrcDomain(String file) {
        return xrcDomains.containsKey(file);
    }

    /** Fails with ENOMEM unless the QP's send queue can take this many more requests. */
    public void requireRoom(QueuePair qp, long requests) {
        own(qp, QpHandle.class).work.requireRoom(requests);
    }

    /** Takes the QP's completions out of its CQs. */
    public void purgeCompletions(QueuePair qp) {
        own(qp, QpHandle.class).work.purge();
    }

    /** A program has accepted with this QP. See {@code programs_may_speak_first} in the standard profile. */
    public void letSpeakFirst(int qpn) {
        QpHandle qp = qps.get(qpn);
        if (qp != null && transport == Transport.IWARP && profile.mpa().programsMaySpeakFirst()) {
            soon(PATIENCE_OF_AN_ACCEPTOR, () -> {
                if (!qp.isDestroyed()) {
                    qp.tell(QpCommand.Notice.MAY_SPEAK_FIRST, cause());
                }
            });
        }
    }

    /** Starts the application of the host that has crashed in this one's place. */
    public void succeed(HostActor crashed) {
        afterReboot = crashed.afterReboot;
        execute(() -> afterReboot.accept(this));
    }

    /** Any thread may call this. */
    public void onPortChange(boolean up, EventId cause) {
        inNextTurn(cause, () -> {
            if (breakdown == null) {
                raise(site.origin(), up ? AsyncEventType.PORT_ACTIVE : AsyncEventType.PORT_ERR, null);
            }
        });
    }

    /** Any thread may call this. */
    public void onDeviceFault(Fault.Device.Kind kind, EventId cause) {
        inNextTurn(cause, () -> {
            if (kind != Fault.Device.Kind.FATAL) {
                tellEveryId(kind == Fault.Device.Kind.REMOVAL ? CmEventType.DEVICE_REMOVAL : CmEventType.ADDR_CHANGE);
            }
            if (kind != Fault.Device.Kind.FAILOVER && breakdown != Fault.Device.Kind.REMOVAL) {
                breakDown(kind);
            }
        });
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
        return listen(PortSpace.TCP, port, backlog);
    }

    @Override
    public Listener listen(PortSpace space, int port, int backlog) {
        return new ListenerHandle(this, space, port, backlog);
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
            if (error.type() == AsyncEventType.DEVICE_FATAL) {
                stoppedByBreakdown.forEach(this::showed);
            }
            error.qp().ifPresent(qp -> showed(((QpHandle) qp).origin(), error));
            error.cq().ifPresent(cq -> ((CqHandle) cq).qps.forEach(qp -> showed(qp.origin())));
        });
        return oldest;
    }

    @Override
    protected void handle(Upcall upcall) {
        if (upcall instanceof Upcall.OfQp about) {
            about.qp().onNews(about.news());
        } else if (upcall instanceof Upcall.OfConnection about) {
            about.connection().onNews(about.news());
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
        connections.closeAll();
        List.copyOf(qps.values()).forEach(QpHandle::destroyWhoeverUses);
    }

    /** The application's object as one of ours. */
    <H extends Handle> H own(Object other, Class<H> kind) {
        Checks.require(kind.isInstance(other), Errno.EINVAL, "the object was not made by a host");
        H handle = kind.cast(other);
        if (handle.host != this) {
            throw new VerbsException(
                    Errno.EINVAL,
                    "the " + handle.kind() + " belongs to "
                            + (handle.host.site.run() == site.run()
                                    ? handle.host.name().equals(name())
                                            ? name() + " before its crash"
                                            : handle.host.name() + ", not to " + name()
                                    : "another simulation"));
        }
        handle.requireAlive();
        return handle;
    }

    void requireDevice() {
        Checks.require(breakdown == null, Errno.EIO, "the adapter has failed or been removed");
    }

    boolean isRemoved() {
        return breakdown == Fault.Device.Kind.REMOVAL;
    }

    /** A timer of the kernel's, after which the application may find something new. */
    Timer soon(Duration delay, Runnable action) {
        Timer timer = timer(() -> {
            action.run();
            ready();
        });
        timer.startAt(now() + delay.toNanos());
        return timer;
    }

    /** What the action starts has this call as its cause. */
    <T> T asResultOf(EventId call, Supplier<T> action) {
        EventId before = cause();
        causedBy(call);
        T result = action.get();
        causedBy(before);
        return result;
    }

    private void inNextTurn(EventId cause, Runnable action) {
        later(() -> {
            causedBy(cause);
            action.run();
            ready();
        });
    }

    private void tellEveryId(CmEventType type) {
        List.copyOf(connections.ids).forEach(id -> id.onDeviceEvent(type));
        qps.values().forEach(qp -> qp.onDeviceEvent(type));
    }

    private void silencePort() {
        ownOutages++;
        site.port().beginOutage();
    }

    private void breakDown(Fault.Device.Kind kind) {
        breakdown = kind;
        raise(site.origin(), AsyncEventType.DEVICE_FATAL, null);
        if (kind == Fault.Device.Kind.FATAL) {
            silencePort();
        } else {
            soon(TIME_TO_UNPLUG, this::silencePort);
        }
        for (QpHandle qp : qps.values()) {
            if (qp.currentState() == QpState.RTR || qp.currentState() == QpState.RTS) {
                emit(qp.origin(), new HostEvent.ConnectionFailed("its adapter is out of use"));
                stoppedByBreakdown.add(qp.origin());
            }
            qp.move(QpAttributes.NONE.withState(QpState.ERR), Optional.empty());
        }
    }

    /** Every poll for a connection event passes here. */
    Optional<CmEvent> polledCm(Optional<CmEvent> oldest) {
        oldest.filter(CmEvent::isError).ifPresent(error -> showed(site.origin().withConnection(error.connection())));
        oldest.filter(event -> event.type() == CmEventType.DEVICE_REMOVAL)
                .ifPresent(removal -> stoppedByBreakdown.forEach(this::showed));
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

    void raise(Origin origin, AsyncEventType type, @Nullable Handle element) {
        AsyncEvent event = new Raised(type, element);
        asyncEvents.add(event);
        if (!arrived(origin, event)) {
            asyncEvents.removeLast();
        }
    }

    /** Spawns an actor as the consequence of a call. */
    void spawn(SimActor<?> actor, EventId call) {
        EventId before = cause();
        causedBy(call);
        spawn(actor);
        causedBy(before);
    }

    private record Raised(AsyncEventType type, @Nullable Handle element) implements AsyncEvent {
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
            return Optional.ofNullable(element).filter(kind::isInstance).map(kind::cast);
        }
    }
}
