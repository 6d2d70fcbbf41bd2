package io.qpsim.actors.internal.host;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.adapter.Checks;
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
import io.qpsim.codes.AsyncEventType;
import io.qpsim.codes.Errno;
import io.qpsim.codes.TerminateCause;
import io.qpsim.config.internal.Rules;
import io.qpsim.streams.internal.model.Recipient;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.Call;
import io.qpsim.verbs.CmEvent;
import io.qpsim.verbs.CompletionQueue;
import io.qpsim.verbs.ConnectOptions;
import io.qpsim.verbs.Host;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.QpAddress;
import io.qpsim.verbs.QpAttribute;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.verbs.QpOptions;
import io.qpsim.verbs.QpState;
import io.qpsim.verbs.QpType;
import io.qpsim.verbs.QueuePair;
import io.qpsim.verbs.RecvRequest;
import io.qpsim.verbs.SendRequest;
import io.qpsim.verbs.VerbsException;
import io.qpsim.verbs.Work;
import io.qpsim.verbs.WorkRequest;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.PortAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
    private final String name;
    private final Recipient<QpCommand> actor;

    private final @Nullable SrqHandle srq;
    private final XrcDomainHandle.@Nullable Shared xrcDomain;
    private final QpType type;

    private final PendingCall destruction = new PendingCall(host);

    private Origin origin;
    private QpView status;
    /** That of its latest connection. */
    private @Nullable CmId id;
    /** An endpoint may still hold the QP for an instant after the next has been given it. */
    private int endpoints;

    private int ird = Math.min(DEFAULT_DEPTH, host.profile().limits().ird());
    private int ord = Math.min(DEFAULT_DEPTH, host.profile().limits().ord());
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
                host.self().via(news -> new Upcall.OfQp(this, news)));
        ProviderActor<QpCommand, ?> made = host.provider.newQp(setup);
        actor = made.address.commands;
        host.spawn(made);
        host.qps.add(this);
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
        requirePostable(request);
        work.post(request, status.flushes());
    }

    @Override
    public void post(RecvRequest request) {
        requirePostable(request);
        Checks.require(srq == null, Errno.EINVAL, "the QP takes its receives from an SRQ");
        work.post(request, status.flushes());
    }

    @Override
    public long post(Work own) {
        host.checkCaller();
        return work.ownBuffers.post(pd, (OwnWork) own, request -> {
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
        return CmId.connect(this, peer, options);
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
        return host.polledCm(id == null ? Optional.empty() : host.cmEvents.poll(id.events));
    }

    @Override
    public Call pair(QpAddress peer, QpAttributes attributes) {
        return PairMoves.start(this, peer, attributes);
    }

    @Override
    public PendingCall modify(QpAttributes attributes) {
        requireAlive("modify_qp");
        attributes
                .get(QpAttribute.MAX_DEST_RD_ATOMIC)
                .ifPresent(ird ->
                        Checks.requireWithin(ird, 0, host.profile().limits().ird(), "IRD"));
        attributes
                .get(QpAttribute.MAX_QP_RD_ATOMIC)
                .ifPresent(ord ->
                        Checks.requireWithin(ord, 0, host.profile().limits().ord(), "ORD"));
        host.provider.checkModify(status.state(), attributes, work.isEmpty());
        PendingCall call = new PendingCall(host);
        call.then(errno -> {
            if (errno == Errno.SUCCESS) {
                onModified(attributes);
            }
        });
        actor.tell(
                new QpCommand.Modify(attributes, host.replyTo(call)),
                called("modify_qp"
                        + attributes.state().map(state -> " to " + state).orElse("")));
        return call;
    }

    @Override
    public void setQuiesced(boolean quiesced) {
        requireAlive();
        host.require(Provider.Feature.QUIESCING);
        Checks.require(id != null && id.isConnected(), Errno.ENOTCONN, "the QP is not connected");
        requireNonNull(id).tell(new EndpointCommand.Quiesce(quiesced), called(quiesced ? "quiesce" : "resume"));
    }

    @Override
    public Call destroy() {
        requireAlive("destroy_qp");
        if (shares > 0) {
            shares--;
            return () -> Optional.of(Errno.SUCCESS);
        }
        markDestroyed();
        host.qps.remove(this);
        if (xrcDomain != null) {
            xrcDomain.targets.remove(number);
        }
        EventId call = called("destroy_qp");
        destroyedBy(call);
        actor.tell(QpCommand.Notice.CLOSED, call);
        if (id != null) {
            id.tell(new EndpointCommand.Abandon(), call);
        }
        stopIfUnused();
        return destruction;
    }

    void destroyWhoeverShares() {
        shares = 0;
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

    /** What it would bring to a new connection. */
    Offer offer(ConnectOptions options, int roomForPrivateData) {
        requireAlive();
        Checks.require(id == null || !id.hasEndpoint(), Errno.EINVAL, "the QP has a connection already");
        Checks.requireWithin(options.privateData().length(), 0, roomForPrivateData, "the size of private data");
        return new Offer(
                options.privateData(), options.ird().orElse(ird), options.ord().orElse(ord));
    }

    /** Events of an earlier connection stay in the host's queue only. */
    void attach(CmId next, ConnectionId connection) {
        id = next;
        endpoints++;
        attachTo(connection);
    }

    void onLetGo() {
        endpoints--;
        stopIfUnused();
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

    private void attachTo(ConnectionId connection) {
        origin = origin.withConnection(connection);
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
        if (next.isFree() && id != null) {
            id.onQpFree();
        }
        leaving &= next.state() == QpState.RTS;
        status = next;
    }

    void onTerminatedInSetup(TerminateCause cause) {
        status = new QpView(status.state(), status.flushes(), Optional.of(cause), Optional.empty(), false);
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
        if (id == null) {
            actor.tell(QpCommand.Notice.DISCONNECTED, call);
        } else {
            id.disconnect(abrupt, call);
        }
        leaving = !host.provider.takesWorkAfterTheEnd() && status.state() == QpState.RTS;
    }

    private void onModified(QpAttributes attributes) {
        ird = attributes.get(QpAttribute.MAX_DEST_RD_ATOMIC).orElse(ird);
        ord = attributes.get(QpAttribute.MAX_QP_RD_ATOMIC).orElse(ord);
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
        if (leaving || (!host.provider.takesWorkAfterTheEnd() && status.state().compareTo(QpState.RTS) > 0)) {
            host.called(
                    origin,
                    new HostEvent.Faulted(
                            "a post is refused after the connection's end", List.of(Rules.DDP_18_NOTHING_AFTER_CLOSE)));
            throw new VerbsException(
                    Errno.EINVAL, leaving ? "the QP has been disconnected" : "the QP is in " + state());
        }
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
