package io.qpsim.actors.internal.host;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.adapter.CmNews;
import io.qpsim.actors.internal.adapter.EndpointCommand;
import io.qpsim.actors.internal.adapter.Offer;
import io.qpsim.actors.internal.adapter.Provider;
import io.qpsim.actors.internal.adapter.ProviderActor;
import io.qpsim.actors.internal.adapter.QpCommand;
import io.qpsim.actors.internal.adapter.QpNews;
import io.qpsim.actors.internal.adapter.QpSetup;
import io.qpsim.actors.internal.adapter.QpView;
import io.qpsim.actors.internal.adapter.Retirement;
import io.qpsim.actors.internal.memory.Accessor;
import io.qpsim.actors.internal.memory.Checks;
import io.qpsim.codes.AsyncEventType;
import io.qpsim.codes.Errno;
import io.qpsim.codes.TerminateCause;
import io.qpsim.config.internal.Rules;
import io.qpsim.streams.internal.model.Recipient;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.Call;
import io.qpsim.verbs.CmEvent;
import io.qpsim.verbs.CmEventType;
import io.qpsim.verbs.CompletionQueue;
import io.qpsim.verbs.ConnectOptions;
import io.qpsim.verbs.Host;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.MemoryKey;
import io.qpsim.verbs.QpAddress;
import io.qpsim.verbs.QpAttribute;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.verbs.QpOptions;
import io.qpsim.verbs.QpState;
import io.qpsim.verbs.QpType;
import io.qpsim.verbs.QueuePair;
import io.qpsim.verbs.RecvRequest;
import io.qpsim.verbs.SendRequest;
import io.qpsim.verbs.Sge;
import io.qpsim.verbs.VerbsException;
import io.qpsim.verbs.Work;
import io.qpsim.verbs.WorkRequest;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.Gid;
import io.qpsim.wire.PortAddress;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A QP as its application sees it. */
final class QpHandle extends Handle implements QueuePair {
    private static final int DEFAULT_DEPTH = 8;
    final PdHandle pd;
    final int number;
    final QpSetup setup;
    final PostedWork work;
    final CqHandle sendCq;
    final CqHandle recvCq;
    final List<Gid> groups = new ArrayList<>(0);

    /** The depths that it brings to a connection, unless others are asked for. */
    int ird = Math.min(DEFAULT_DEPTH, host.profile().limits().ird());

    int ord = Math.min(DEFAULT_DEPTH, host.profile().limits().ord());

    /** That of its latest connection, unless the application has an id of its own. */
    @Nullable
    ShortcutId shortcut;

    private final String name;
    private final Recipient<QpCommand> actor;

    private final @Nullable SrqHandle srq;
    private final XrcDomainHandle.@Nullable Shared xrcDomain;
    private final QpType type;

    private final PendingCall destruction = new PendingCall(host);

    private Origin origin;
    private QpView status;
    private QpAttributes attributes = QpAttributes.NONE;

    /** Its latest. */
    private @Nullable CmConnection connection;
    /** An endpoint may still hold the QP for an instant after the next has been given it. */
    private int endpoints;

    /** The application has disconnected, and the QP has yet to say so. */
    private boolean leaving;

    /** It has been told of a CQ's overrun since it was last in INIT. */
    private boolean overrun;
    /** The references to an XRC target, besides the first. */
    private int shares;

    QpHandle(PdHandle pd, String name, QpOptions options) {
        super(pd.host);
        this.pd = pd;
        this.name = name;
        host.requireDevice();
        Checks.requireWithin(options.sendDepth(), 0, host.profile().limits().queueDepth(), "the send queue's depth");
        Checks.requireWithin(options.recvDepth(), 0, host.profile().limits().queueDepth(), "the receive queue's depth");
        sendCq = sibling(options.sendCq(), CqHandle.class);
        recvCq = sibling(options.recvCq(), CqHandle.class);
        srq = options.srq().map(shared -> sibling(shared, SrqHandle.class)).orElse(null);
        work = new PostedWork(this, options);
        type = options.type();
        xrcDomain = options.xrcDomain()
                .map(domain -> sibling(domain, XrcDomainHandle.class).shared)
                .orElse(null);
        if (type != QpType.RC) {
            host.require(
                    type == QpType.UC || type == QpType.UD
                            ? Provider.Feature.UNRELIABLE_SERVICES
                            : Provider.Feature.XRC);
        }
        Checks.require(
                (type == QpType.XRC_RECV) == (xrcDomain != null),
                Errno.EINVAL,
                "an XRC target, and no other QP, is in an XRC domain");
        Checks.require(
                srq == null || (srq.xrc == null && type != QpType.XRC_SEND && type != QpType.XRC_RECV),
                Errno.EINVAL,
                "XRC names its SRQ in each request");
        status = new QpView(host.provider.firstState(options));
        number = host.nextQpn();
        origin = host.site().origin().withQp(name);
        setup = new QpSetup(
                number,
                name,
                type,
                status.state(),
                host.memory,
                accessor(),
                srq == null ? null : srq.queue,
                xrcDomain == null ? Map.of() : xrcDomain.srqs,
                (news, cause) -> host.self().tell(new Upcall.OfQp(this, news), cause));
        ProviderActor<QpCommand, ?> made = host.provider.newQp(setup);
        actor = made.address.commands;
        host.spawn(made);
        host.qps.put(number, this);
        if (xrcDomain == null) {
            sendCq.qps.add(this);
            recvCq.qps.add(this);
        } else {
            xrcDomain.targets.put(number, this);
        }
        if (srq != null) {
            srq.use(1);
        }
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public QpState state() {
        host.looked();
        if (status.state() == QpState.ERR || status.state() == QpState.SQE) {
            host.showed(origin);
        }
        return status.state();
    }

    /** For qpsim's own checks, which show the application nothing. */
    QpState currentState() {
        return status.state();
    }

    @Override
    public QpType type() {
        return type;
    }

    @Override
    public QpAddress address() {
        return new QpAddress(host.address(), number);
    }

    @Override
    public Optional<ConnectionId> connection() {
        return Optional.ofNullable(origin.connection());
    }

    @Override
    public Optional<TerminateCause> terminateSent() {
        status.sent().ifPresent(cause -> host.showed(origin));
        return status.sent();
    }

    @Override
    public Optional<TerminateCause> terminateReceived() {
        status.received().ifPresent(cause -> host.showed(origin));
        return status.received();
    }

    @Override
    public void post(SendRequest request) {
        postSend(request, null);
    }

    @Override
    public void post(SendRequest request, Bytes inline) {
        Checks.require(request.sges().isEmpty(), Errno.EINVAL, "a request has SGEs or inline bytes, not both");
        Set<SendRequest.Flag> flags = EnumSet.of(SendRequest.Flag.INLINE);
        flags.addAll(request.flags());
        SendRequest sized = new SendRequest(
                request.wrId(),
                request.operation(),
                List.of(new Sge(0, inline.length(), new MemoryKey(0))),
                flags,
                request.destination());
        postSend(sized, inline);
    }

    private void postSend(SendRequest request, @Nullable Bytes inline) {
        requirePostable(request);
        try {
            checkPost(request);
            work.post(request, inline, status.flushes());
        } catch (VerbsException refusal) {
            throw failed(request, refusal);
        }
    }

    @Override
    public void post(RecvRequest request) {
        requirePostable(request);
        try {
            checkPost(request);
            Checks.require(srq == null, Errno.EINVAL, "the QP takes its receives from an SRQ");
            work.post(request, status.flushes());
        } catch (VerbsException refusal) {
            throw failed(request, refusal);
        }
    }

    @Override
    public long post(Work own) {
        host.checkCaller();
        return work.ownBuffers().post(pd, (OwnWork) own, request -> {
            if (request instanceof SendRequest send) {
                post(send);
            } else {
                post((RecvRequest) request);
            }
        });
    }

    @Override
    public Host host() {
        return host;
    }

    @Override
    public CompletionQueue sendCq() {
        return sendCq;
    }

    @Override
    public CompletionQueue recvCq() {
        return recvCq;
    }

    @Override
    public Call connect(PortAddress peer, ConnectOptions options) {
        return ShortcutId.connect(this, peer, options);
    }

    @Override
    public QpAttributes attributes() {
        requireAlive("query_qp");
        return QpAttributes.NONE
                .withAccess(Accessor.EVERY_REMOTE_RIGHT)
                .with(QpAttribute.MAX_DEST_RD_ATOMIC, ird)
                .with(QpAttribute.MAX_QP_RD_ATOMIC, ord)
                .only(host.provider.movesConnectedQps() ? List.of(QpAttribute.values()) : List.of())
                .and(attributes)
                .and(status.agreed().map(Offer::asDepths).orElse(QpAttributes.NONE))
                .withState(state());
    }

    @Override
    public void attach(Gid group) {
        requireAlive("attach_mcast");
        Checks.require(!host.site().run().isLive(), Errno.EOPNOTSUPP, "a live host has no multicast");
        Checks.require(
                type == QpType.UD && group.isMulticast(), Errno.EINVAL, "only a UD QP attaches, to a multicast GID");
        if (!groups.contains(group)) {
            groups.add(group);
        }
        host.provider.setAttached(number, group, true);
    }

    @Override
    public void detach(Gid group) {
        requireAlive("detach_mcast");
        Checks.require(groups.remove(group), Errno.EINVAL, "the QP is not attached to the group");
        host.provider.setAttached(number, group, false);
    }

    @Override
    public void disconnect() {
        leave(false);
    }

    @Override
    public void abort() {
        leave(true);
    }

    @Override
    public Optional<CmEvent> pollCmEvent() {
        host.checkCaller();
        return host.polledCm(shortcut == null ? Optional.empty() : host.cmEvents.poll(shortcut.events));
    }

    @Override
    public Call pair(QpAddress peer, QpAttributes given) {
        return QpMoves.pair(this, peer, given);
    }

    @Override
    public PendingCall modify(QpAttributes changes) {
        requireAlive("modify_qp");
        if (changes.state().orElse(QpState.RTS) != QpState.ERR) {
            host.requireDevice();
        }
        try {
            check(changes);
        } catch (VerbsException refusal) {
            throw failed("modify_qp", refusal);
        }
        Optional<ConnectionId> of = Connections.peerIn(changes).map(host.connections.byPeerQp::get);
        return send(
                changes,
                of,
                called("modify_qp"
                        + changes.state().map(state -> " to " + state).orElse("")),
                () -> {
                    ird = changes.get(QpAttribute.MAX_DEST_RD_ATOMIC).orElse(ird);
                    ord = changes.get(QpAttribute.MAX_QP_RD_ATOMIC).orElse(ord);
                });
    }

    /** A move that is not the application's own call. */
    PendingCall move(QpAttributes changes, Optional<ConnectionId> of) {
        Checks.require(!isDestroyed(), Errno.EINVAL, "the QP has been destroyed");
        check(changes);
        work.onOtherCall();
        return send(changes, of, host.cause(), () -> {});
    }

    /** What a disconnect does to a QP on InfiniBand, whether or not the peer has disconnected first. */
    void disconnectAlone(EventId call) {
        if (!isDestroyed()) {
            send(QpAttributes.NONE.withState(QpState.ERR), Optional.empty(), call, () -> {});
        }
    }

    private void check(QpAttributes changes) {
        new Offer(
                        Bytes.EMPTY,
                        changes.get(QpAttribute.MAX_DEST_RD_ATOMIC).orElse(0),
                        changes.get(QpAttribute.MAX_QP_RD_ATOMIC).orElse(0))
                .requireWithin(host.profile());
        if (!host.provider.movesConnectedQps()) {
            changes.path().ifPresent(path -> AhHandle.check(host, path));
        }
        host.provider.checkModify(status.state(), changes, work.isEmpty());
    }

    private PendingCall send(QpAttributes changes, Optional<ConnectionId> of, EventId cause, Runnable onSuccess) {
        PendingCall call = new PendingCall(host);
        call.then(errno -> {
            if (errno == Errno.SUCCESS) {
                onSuccess.run();
                onModified(changes);
            }
        });
        actor.tell(new QpCommand.Modify(changes, of, host.replyTo(call)), cause);
        return call;
    }

    @Override
    public void setQuiesced(boolean quiesced) {
        requireAlive();
        host.require(Provider.Feature.QUIESCING);
        Checks.require(connection != null && connection.isEstablished(), Errno.ENOTCONN, "the QP is not connected");
        requireNonNull(connection).tell(new EndpointCommand.Quiesce(quiesced), called(quiesced ? "quiesce" : "resume"));
    }

    @Override
    public Call destroy() {
        requireAlive("destroy_qp");
        if (shares > 0) {
            shares--;
            return () -> Optional.of(Errno.SUCCESS);
        }
        Checks.require(groups.isEmpty(), Errno.EBUSY, "the QP is attached to a multicast group");
        markDestroyed();
        host.qps.remove(number);
        work.onEmptied();
        if (xrcDomain != null) {
            xrcDomain.targets.remove(number);
        }
        EventId call = called("destroy_qp");
        destroyedBy(call);
        actor.tell(QpCommand.Notice.CLOSED, call);
        if (shortcut != null) {
            shortcut.onQpDestroyed(call);
        }
        stopIfUnused();
        return destruction;
    }

    void destroyWhoeverUses() {
        shares = 0;
        List.copyOf(groups).forEach(this::detach);
        destroy();
    }

    QueuePair share() {
        shares++;
        return this;
    }

    @Override
    Origin origin() {
        return origin;
    }

    EventId called(String call) {
        work.onOtherCall();
        return host.called(origin, new HostEvent.Called(call));
    }

    void tell(QpCommand command, EventId cause) {
        actor.tell(command, cause);
    }

    boolean isUnconnected() {
        return type == QpType.UD || connection == null || !connection.isOpen();
    }

    void requireUnconnected() {
        requireAlive();
        Checks.require(isUnconnected(), Errno.EINVAL, "the QP has a connection already");
    }

    OptionalInt given(QpAttribute attribute) {
        return attributes.get(attribute);
    }

    /** Events of an earlier connection stay in the host's queue only. */
    void attach(CmConnection next) {
        connection = next;
        shortcut = shortcut != null && shortcut.connection == next ? shortcut : null;
        attachTo(next.id);
    }

    void countEndpoint(int change) {
        endpoints += change;
        stopIfUnused();
    }

    /** DEVICE_REMOVAL or ADDR_CHANGE. */
    void onDeviceEvent(CmEventType event) {
        if (shortcut != null && shortcut.connection.isOpen()) {
            shortcut.deliver(CmNews.Reported.of(event, Errno.SUCCESS));
            if (event == CmEventType.DEVICE_REMOVAL) {
                shortcut.connection.abandon(host.cause());
            }
        }
    }

    /** The application is disconnecting it. */
    void onLeaving() {
        leaving = !host.provider.takesWorkAfterTheEnd() && status.state() == QpState.RTS;
    }

    void onNews(QpNews news) {
        if (news instanceof QpNews.Retired retired) {
            EventId cause = host.cause();
            for (Retirement next : retired.work()) {
                host.causedBy(cause);
                work.onRetired(next, retired.silently());
            }
        } else if (news instanceof QpNews.Changed changed) {
            onChanged(changed.view());
        } else if (news instanceof QpNews.Paired paired) {
            attachTo(paired.connection());
        } else if (news instanceof QpNews.Async async) {
            if (!isDestroyed()) {
                host.raise(origin, async.type(), this);
            }
        } else if (news instanceof QpNews.SrqLimitReached reached) {
            host.raise(host.site().origin(), AsyncEventType.SRQ_LIMIT_REACHED, host.srqs.get(reached.number() - 1));
        } else {
            onDestroyed();
        }
    }

    private void attachTo(ConnectionId id) {
        origin = origin.withConnection(id);
        work.onNewConnection();
    }

    private void stopIfUnused() {
        if (isDestroyed() && endpoints == 0) {
            host.tell(actor, QpCommand.Notice.RELEASED);
        }
    }

    void onCqOverrun() {
        if (!overrun) {
            host.tell(actor, QpCommand.Notice.CQ_OVERFLOWED);
        }
        overrun = true;
    }

    private void onChanged(QpView next) {
        overrun &= next.state() != QpState.INIT;
        if (next.isFree() && connection != null) {
            connection.onQpFree();
        }
        leaving &= next.state() == QpState.RTS;
        status = next;
    }

    void onTerminatedInSetup(TerminateCause cause) {
        status = new QpView(
                status.state(), status.flushes(), Optional.of(cause), Optional.empty(), false, status.agreed());
    }

    private void onDestroyed() {
        work.onDestroyed();
        sendCq.qps.remove(this);
        recvCq.qps.remove(this);
        if (srq != null) {
            srq.use(-1);
        }
        pd.use(-1);
        destruction.complete(Errno.SUCCESS);
    }

    private void leave(boolean abrupt) {
        requireAlive("disconnect");
        Checks.require(origin.connection() != null, Errno.EINVAL, "the QP has never been connected");
        EventId call = called(abrupt ? "disconnect abruptly" : "disconnect");
        if (shortcut == null && !host.provider.movesConnectedQps()) {
            disconnectAlone(call);
        }
        if (connection != null) {
            connection.disconnect(abrupt, call);
        }
        onLeaving();
    }

    private void onModified(QpAttributes changes) {
        boolean isReset = changes.state().equals(Optional.of(QpState.RESET));
        attributes = isReset
                ? QpAttributes.NONE
                : attributes.and(changes).only(EnumSet.complementOf(EnumSet.of(QpAttribute.CUR_STATE)));
        if (currentState() == QpState.RESET) {
            work.onReset();
        }
    }

    Accessor accessor() {
        return new Accessor(pd.domain, number, Accessor.EVERY_REMOTE_RIGHT);
    }

    private void requirePostable(WorkRequest request) {
        requireAlive(request);
        IssuedKey.requireNoStray(request, host);
        Checks.require(!host.isRemoved(), Errno.EIO, "the adapter has been removed");
        if (leaving || (!host.provider.takesWorkAfterTheEnd() && status.state().compareTo(QpState.RTS) > 0)) {
            host.called(
                    origin,
                    new HostEvent.Faulted(
                            "a post is refused after the connection's end", List.of(Rules.DDP_18_NOTHING_AFTER_CLOSE)));
            throw new VerbsException(
                    Errno.EINVAL, leaving ? "the QP has been disconnected" : "the QP is in " + state());
        }
    }

    private void checkPost(WorkRequest request) {
        Checks.requireWithin(request.sges().size(), 0, host.profile().limits().sge(), "the number of SGEs");
        host.provider.checkPost(request, type, currentState());
    }

    @Override
    public String toString() {
        return origin.toString();
    }

    @Override
    String kind() {
        return "QP " + name;
    }
}
