package io.qpsim.actors.internal.host;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.adapter.CmNews;
import io.qpsim.actors.internal.adapter.Offer;
import io.qpsim.actors.internal.adapter.Provider;
import io.qpsim.actors.internal.adapter.Request;
import io.qpsim.actors.internal.memory.Accessor;
import io.qpsim.actors.internal.memory.Checks;
import io.qpsim.codes.Errno;
import io.qpsim.codes.Transport;
import io.qpsim.streams.internal.model.Clock;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.Call;
import io.qpsim.verbs.CmChannel;
import io.qpsim.verbs.CmEventType;
import io.qpsim.verbs.CmId;
import io.qpsim.verbs.ConnectOptions;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.PortSpace;
import io.qpsim.verbs.QpAttribute;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.verbs.QpState;
import io.qpsim.verbs.QpType;
import io.qpsim.verbs.QueuePair;
import io.qpsim.verbs.VerbsException;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PortAddress;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An {@code rdma_cm_id}, with the states of Linux's {@code cma.c}. */
final class CmIdHandle extends Handle implements CmId {
    private enum State {
        IDLE,
        BOUND,
        RESOLVING,
        ADDRESS_RESOLVED,
        ROUTE_RESOLVED,
        LISTENING,
        CONNECTING,
        REMOVED
    }

    private static final Ipv4Address ANY = new Ipv4Address(0);

    private final PortSpace space;
    private final Memberships groups = new Memberships(host);
    private CmChannelHandle channel;
    private State state = State.IDLE;
    private PortAddress local = new PortAddress(ANY, 0);
    private Optional<PortAddress> peer = Optional.empty();
    private BoundPorts.@Nullable Binding binding;
    private @Nullable QpHandle qp;
    private @Nullable PortListener listener;
    private @Nullable CmConnection connection;
    private Clock.@Nullable Timer resolving;
    private boolean reusable;
    private OptionalInt tos = OptionalInt.empty();
    private QpAttributes ackTimeout = QpAttributes.NONE;

    CmIdHandle(CmChannelHandle channel, PortSpace space) {
        super(channel.host);
        this.channel = channel;
        this.space = space;
        channel.use(1);
        host.connections.ids.add(this);
    }

    @Override
    public void bind(PortAddress address) {
        require("bind", State.IDLE);
        Ipv4Address own = address.address();
        Checks.require(
                own.equals(ANY) || own.equals(host.address()) || isLoopback(own),
                Errno.EADDRNOTAVAIL,
                own + " is not this host's address");
        binding = host.connections.ports(space).bind(address.port(), own.equals(ANY), reusable);
        local = new PortAddress(own, binding.port);
        state = State.BOUND;
    }

    @Override
    public PortAddress local() {
        return local;
    }

    @Override
    public Optional<PortAddress> peer() {
        return peer;
    }

    @Override
    public Call listen(int backlog) {
        bindIfIdle();
        require("listen", State.BOUND);
        BoundPorts.Binding port = requireNonNull(binding);
        port.reusable = false;
        try {
            port.requireAlone();
        } catch (VerbsException shared) {
            port.reusable = reusable;
            throw shared;
        }
        PortListener opening = new PortListener(host, space, port.port, backlog, this::onRequest);
        listener = opening;
        state = State.LISTENING;
        opening.opened.then(errno -> state = errno != Errno.SUCCESS && state == State.LISTENING ? State.BOUND : state);
        return opening.opened;
    }

    @Override
    public void resolveAddress(PortAddress address, Duration timeout) {
        bindIfIdle();
        require("resolve_addr", State.BOUND);
        host.requireDevice();
        Ipv4Address target =
                address.address().equals(ANY) || isLoopback(address.address()) ? host.address() : address.address();
        peer = Optional.of(new PortAddress(target, address.port()));
        state = State.RESOLVING;
        resolving = host.asResultOf(
                called("resolve_addr of " + address),
                () -> host.resolver.knows(target)
                        ? host.soon(Duration.ZERO, () -> {
                            local = new PortAddress(host.address(), local.port());
                            onResolved(
                                    State.ADDRESS_RESOLVED,
                                    CmNews.Reported.of(CmEventType.ADDR_RESOLVED, Errno.SUCCESS));
                        })
                        : host.resolver.failAddress(
                                origin(), target, timeout, error -> onResolved(State.BOUND, error)));
    }

    @Override
    public void resolveRoute(Duration timeout) {
        require("resolve_route", State.ADDRESS_RESOLVED);
        Checks.require(timeout.compareTo(Duration.ZERO) > 0, Errno.EINVAL, "the timeout must be above 0");
        Ipv4Address target = peer.orElseThrow().address();
        Consumer<CmNews.Reported> failed = error -> onResolved(State.ADDRESS_RESOLVED, error);
        state = State.RESOLVING;
        resolving = host.asResultOf(called("resolve_route"), () -> {
            if (host.transport() == Transport.IB && !host.port().isActive()) {
                CmNews.Reported error = CmNews.Reported.of(CmEventType.ROUTE_ERROR, Errno.ETIMEDOUT);
                return host.resolver.fail(origin(), error, "the subnet manager does not answer", timeout, failed);
            }
            CmNews.Reported found = CmNews.Reported.of(CmEventType.ROUTE_RESOLVED, Errno.SUCCESS);
            return host.resolver.hasRoute(target)
                    ? host.soon(Duration.ZERO, () -> onResolved(State.ROUTE_RESOLVED, found))
                    : host.resolver.failRoute(origin(), target, failed);
        });
    }

    @Override
    public Call attach(QueuePair queuePair) {
        requireAlive("create_qp");
        QpHandle given = sibling(queuePair, QpHandle.class);
        Checks.require(attached().isEmpty(), Errno.EINVAL, "the id has a QP");
        QpAttributes init = initQpAttributes(QpState.INIT, given.type());
        qp = given;
        return given.type() == QpType.UD ? QpMoves.readyForDatagrams(given) : given.move(init, Optional.empty());
    }

    @Override
    public Call connect(ConnectOptions options) {
        return connect(attachedSide(), options);
    }

    @Override
    public Call connect(int qpn, ConnectOptions options) {
        return connect(sideOf(qpn), options);
    }

    @Override
    public Call accept(ConnectOptions options) {
        return connection("accept").accept(attachedSide(), options);
    }

    @Override
    public Call accept(int qpn, ConnectOptions options) {
        return connection("accept").accept(sideOf(qpn), options);
    }

    @Override
    public Call reject(Bytes privateData) {
        return connection("reject").reject(privateData);
    }

    @Override
    public QpAttributes initQpAttributes(QpState target, QpType type) {
        requireAlive("init_qp_attr");
        Checks.require(hasDevice(), Errno.EINVAL, "the id has no device yet; bind it, or resolve an address");
        Checks.require(
                target == QpState.INIT || target == QpState.RTR || target == QpState.RTS,
                Errno.EINVAL,
                "an id gives attributes for INIT, RTR and RTS");
        if (host.provider.movesConnectedQps()) {
            return target == QpState.RTS
                    ? QpAttributes.NONE.with(QpAttribute.PORT, 1)
                    : QpMoves.to(QpState.INIT, type, QpAttributes.NONE.withAccess(Accessor.EVERY_REMOTE_RIGHT))
                            .withState(target);
        }
        if (connection != null && type != QpType.UD) {
            return connection.attributesFor(target, type);
        }
        Checks.require(
                target == QpState.INIT || type == QpType.UD,
                Errno.EINVAL,
                "the id has no peer to take attributes from");
        return QpMoves.to(
                target,
                type,
                QpAttributes.NONE
                        .withAccess(Set.of())
                        .with(QpAttribute.QKEY, UDP_QKEY)
                        .with(QpAttribute.SQ_PSN, 0));
    }

    @Override
    public void establish() {
        CmConnection own = connection("establish");
        Checks.require(attached().isEmpty(), Errno.EINVAL, "an id with a QP establishes by itself");
        own.establish(called("establish"));
    }

    @Override
    public void notifyEstablished() {
        connection("notify").notifyEstablished(called("notify"));
    }

    @Override
    public void disconnect() {
        CmConnection own = connection("disconnect");
        attached().ifPresent(QpHandle::onLeaving);
        own.disconnect(
                false, attached().map(moved -> moved.called("disconnect")).orElseGet(() -> called("disconnect")));
    }

    @Override
    public void setTos(int value) {
        requireAlive();
        Checks.requireWithin(value, 0, 0xFF, "the TOS");
        tos = OptionalInt.of(value);
    }

    @Override
    public void setAckTimeout(int exponent) {
        requireAlive();
        Checks.require(space != PortSpace.UDP, Errno.EINVAL, "datagrams have no ACK timeout");
        ackTimeout = QpAttributes.NONE.with(QpAttribute.TIMEOUT, exponent);
        if (connection != null) {
            connection.override(ackTimeout);
        }
    }

    @Override
    public void setReuseAddress(boolean reuse) {
        requireAlive();
        Checks.require(
                state == State.IDLE || (reuse && state != State.LISTENING), Errno.EINVAL, "the id is bound or listens");
        reusable = reuse;
        if (binding != null) {
            binding.reusable = reuse;
        }
    }

    @Override
    public void migrate(CmChannel target) {
        requireAlive("migrate_id");
        CmChannelHandle next = sibling(target, CmChannelHandle.class);
        for (CmChannelHandle.Waiting event : channel.takeAll(this)) {
            next.add(event);
            childOf(event).ifPresent(child -> child.migrate(next));
        }
        channel.use(-1);
        next.use(1);
        channel = next;
        host.soon(Duration.ZERO, () -> {});
    }

    @Override
    public void join(Ipv4Address group, boolean sendOnly) {
        requireAlive("join_multicast");
        host.require(Provider.Feature.UNRELIABLE_SERVICES);
        Checks.require(
                hasDevice() && space != PortSpace.TCP && (state == State.BOUND || state == State.ADDRESS_RESOLVED),
                Errno.EINVAL,
                "only a datagram id that is bound to the device, and has no route, can join a group");
        CmNews.Reported answer = groups.join(group);
        host.asResultOf(
                called("join_multicast " + group),
                () -> host.soon(
                        Duration.ZERO, () -> queue(eventOf(answer), waiting -> onJoined(waiting, group, sendOnly))));
    }

    @Override
    public void leave(Ipv4Address group) {
        requireAlive("leave_multicast");
        groups.leave(group);
    }

    @Override
    public void destroy() {
        markDestroyed();
        EventId call = called("destroy_id");
        destroyedBy(call);
        channel.takeAll(this).forEach(event -> childOf(event).ifPresent(CmIdHandle::destroy));
        letGo(call);
        channel.use(-1);
        host.connections.ids.remove(this);
    }

    /** DEVICE_REMOVAL or ADDR_CHANGE. An id on 0.0.0.0 is on no device. */
    void onDeviceEvent(CmEventType type) {
        if (hasDevice() && state != State.REMOVED && !isDestroyed()) {
            queue(eventOf(CmNews.Reported.of(type, Errno.SUCCESS)), null);
            if (type == CmEventType.DEVICE_REMOVAL) {
                letGo(host.cause());
                state = State.REMOVED;
            }
        }
    }

    @Override
    Origin origin() {
        return connection != null ? connection.origin() : host.site().origin().withConnection(connectionId());
    }

    @Override
    String kind() {
        return "connection id";
    }

    private Call connect(CmConnection.Side side, ConnectOptions given) {
        require("connect", State.ROUTE_RESOLVED);
        if (space != PortSpace.TCP) {
            host.require(Provider.Feature.UNRELIABLE_SERVICES);
        }
        ConnectOptions options = tos.isPresent() ? given.withTos(tos.getAsInt()) : given;
        OptionalInt timeout = ackTimeout.get(QpAttribute.TIMEOUT);
        options = timeout.isPresent() ? options.withTimeout(timeout.getAsInt()) : options;
        QpType type = side.qp() != null ? side.qp().type() : space == PortSpace.UDP ? QpType.UD : QpType.RC;
        Checks.require(
                space == PortSpace.IB || (space == PortSpace.UDP) == (type == QpType.UD),
                Errno.EINVAL,
                "UD QPs, and no others, are for the UDP port space");
        PortAddress target = peer.orElseThrow();
        Offer offer = CmConnection.checkConnect(host, side, type, target, options);
        CmConnection opening = new CmConnection(host, connectionId(), this::onEvent);
        connection = opening;
        state = State.CONNECTING;
        opening.claim(side);
        String call = "connect to " + target;
        return opening.connect(
                space,
                local,
                target,
                offer,
                options,
                side.qp() != null ? side.qp().called(call) : called(call),
                () -> {});
    }

    private void onRequest(Request request) {
        CmIdHandle child = new CmIdHandle(channel, space);
        ConnectionId ends = request.connection();
        child.local = new PortAddress(host.address(), local.port());
        child.peer = Optional.of(ends.low().equals(child.local) ? ends.high() : ends.low());
        child.state = State.CONNECTING;
        child.connection = new CmConnection(host, request, child::onEvent);
        PortListener from = requireNonNull(listener);
        queue(
                new CmEventEntry(
                        CmEventEntry.reportOf(request), ends, Optional.empty(), Optional.of(child), Optional.of(this)),
                waiting -> {
                    from.onDelivered();
                    waiting.ready();
                });
    }

    private void onEvent(CmNews.Reported event) {
        CmConnection own = requireNonNull(connection);
        if (state == State.REMOVED) {
            return;
        }
        queue(
                eventOf(event),
                !own.movesQpOn(event)
                        ? null
                        : waiting -> own.moveQpOn(event, moved -> {
                            if (moved.isEmpty()) {
                                waiting.drop();
                            } else if (moved.get().type() != event.type()) {
                                waiting.event = waiting.event.as(moved.get());
                                host.arrived(origin(), waiting.event);
                            }
                            waiting.ready();
                        }));
    }

    private void onResolved(State next, CmNews.Reported event) {
        state = next;
        queue(eventOf(event), null);
    }

    private void onJoined(CmChannelHandle.Waiting waiting, Ipv4Address group, boolean sendOnly) {
        if (!groups.has(group)) {
            waiting.drop();
        } else if (!sendOnly && !waiting.event.isError() && attached().isPresent()) {
            Errno errno = groups.attach(group, attached().get());
            if (errno != Errno.SUCCESS) {
                waiting.event = waiting.event.as(waiting.event.reported().as(CmEventType.MULTICAST_ERROR, errno));
            }
        }
        waiting.ready();
    }

    private void queue(CmEventEntry event, @Nullable Consumer<CmChannelHandle.Waiting> effect) {
        if (!isDestroyed()) {
            CmChannelHandle.Waiting waiting = new CmChannelHandle.Waiting(this, event);
            waiting.effect = effect;
            channel.add(waiting);
            host.arrived(origin().withConnection(event.connection()), event);
        }
    }

    private void letGo(EventId call) {
        if (resolving != null) {
            resolving.stop();
        }
        if (state == State.LISTENING) {
            requireNonNull(listener).close(new PendingCall(host));
        }
        if (connection != null) {
            connection.abandon(call);
        }
        if (binding != null) {
            binding.release();
        }
    }

    private CmEventEntry eventOf(CmNews.Reported event) {
        return new CmEventEntry(event, connectionId(), Optional.empty(), Optional.of(this), Optional.empty());
    }

    private static Optional<CmIdHandle> childOf(CmChannelHandle.Waiting waiting) {
        return waiting.event.listener().flatMap(parent -> waiting.event.id()).map(CmIdHandle.class::cast);
    }

    private ConnectionId connectionId() {
        return new ConnectionId(new PortAddress(host.address(), local.port()), peer.orElse(new PortAddress(ANY, 0)));
    }

    private Optional<QpHandle> attached() {
        return Optional.ofNullable(qp).filter(own -> !own.isDestroyed());
    }

    private CmConnection.Side attachedSide() {
        requireAlive();
        return CmConnection.Side.of(
                attached()
                        .orElseThrow(() ->
                                new VerbsException(Errno.EINVAL, "the id has no QP; attach one, or give a number")),
                CmConnection.Mover.ID);
    }

    private CmConnection.Side sideOf(int qpn) {
        requireAlive();
        Checks.requireWithin(qpn, 0, 0xFF_FFFF, "a QP number");
        QpHandle named = host.qps.get(qpn);
        // On InfiniBand a number is only passed on, and one QP may stand for many connections.
        boolean isFree = named != null && (host.provider.movesConnectedQps() || named.isUnconnected());
        return new CmConnection.Side(qpn, isFree ? named : null, CmConnection.Mover.APPLICATION);
    }

    private CmConnection connection(String call) {
        require(call, State.CONNECTING);
        return requireNonNull(connection);
    }

    private boolean hasDevice() {
        return !local.address().equals(ANY) && !isLoopback(local.address());
    }

    private void bindIfIdle() {
        if (state == State.IDLE) {
            bind(local);
        }
    }

    private void require(String call, State needed) {
        requireAlive(call);
        Checks.require(state != State.REMOVED, Errno.ENODEV, "the id's device has been removed");
        if (state != needed) {
            throw new VerbsException(
                    Errno.EINVAL, call + " needs an id that is " + words(needed) + ", and this one is " + words(state));
        }
    }

    private static String words(State state) {
        return switch (state) {
            case IDLE -> "not bound";
            case BOUND -> "only bound";
            case RESOLVING -> "still resolving";
            case ADDRESS_RESOLVED -> "resolved as far as its address";
            case ROUTE_RESOLVED -> "resolved as far as its route";
            case LISTENING -> "listening";
            case CONNECTING -> "connecting or connected";
            case REMOVED -> "without a device";
        };
    }

    private static boolean isLoopback(Ipv4Address address) {
        return address.bits() >>> 24 == 127;
    }

    private EventId called(String call) {
        return host.called(peer.isEmpty() ? host.site().origin() : origin(), new HostEvent.Called(call));
    }
}
