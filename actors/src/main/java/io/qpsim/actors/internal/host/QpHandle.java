package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.memory.Accessor;
import io.qpsim.actors.internal.queue.Retirement;
import io.qpsim.actors.internal.queue.Wqe;
import io.qpsim.actors.internal.runtime.Address;
import io.qpsim.codes.AsyncEventType;
import io.qpsim.codes.Errno;
import io.qpsim.codes.TerminateCause;
import io.qpsim.codes.WcStatus;
import io.qpsim.codes.WorkQueue;
import io.qpsim.config.internal.Rules;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.Call;
import io.qpsim.verbs.CmEvent;
import io.qpsim.verbs.CompletionQueue;
import io.qpsim.verbs.ConnectOptions;
import io.qpsim.verbs.Host;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.Invariant;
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
import io.qpsim.wire.Bytes;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.PortAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A QP as its application sees it. Other actors use only what never changes. */
public final class QpHandle extends Handle implements QueuePair {
    final PdHandle pd;
    final int number;
    final CmId cmId;
    private final String name;
    private final Address<QpMessage> actor = new Address<>();
    private final CqHandle sendCq;
    private final CqHandle recvCq;
    private final @Nullable SrqHandle srq;
    private final XrcDomainHandle.@Nullable Shared xrcDomain;
    private final QpType type;
    private final Ledger sends;
    private final Ledger receives;
    private final PendingCall destruction = new PendingCall(host);
    private final OwnBuffers ownBuffers = new OwnBuffers();
    private Origin origin;
    private QpView status;
    /** The application has disconnected, and the QP has yet to say so. */
    private boolean leaving;

    private long unpolled;
    private @Nullable Doorbell doorbell;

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
        sends = new Ledger(options.sendDepth());
        receives = new Ledger(options.recvDepth());
        type = options.type();
        xrcDomain = options.xrcDomain()
                .map(domain -> sibling(domain, XrcDomainHandle.class).shared)
                .orElse(null);
        Checks.require(type == QpType.RC || !host.isIwarp(), Errno.EOPNOTSUPP, "iWARP has only RC");
        Checks.require(
                (type == QpType.XRC_RECV) == (xrcDomain != null),
                Errno.EINVAL,
                "an XRC target, and no other QP, is in an XRC domain");
        Checks.require(
                srq == null || (srq.xrc == null && type != QpType.XRC_SEND && type != QpType.XRC_RECV),
                Errno.EINVAL,
                "XRC names its SRQ in each request");
        status = new QpView((options.startsInReset() && !host.isIwarp()) ? QpState.RESET : QpState.INIT);
        number = host.nextQpn();
        origin = host.site().origin().withQp(name);
        cmId = new CmId(this);
    }

    void start() {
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
        host.spawn(host.provider.newQp(
                this,
                new QpSetup(
                        type,
                        currentState(),
                        host.memory,
                        accessor(),
                        srq == null ? null : srq.queue,
                        xrcDomain == null ? Map.of() : xrcDomain.srqs)));
    }

    public Address<QpMessage> actor() {
        return actor;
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

    public boolean isOnSrq() {
        return srq != null;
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
        Bytes inline = request.has(SendRequest.Flag.INLINE) ? AtThePost.copyInline(host, request) : null;
        Wqe<SendRequest> wqe = new Wqe<>(
                sends.post(request.has(SendRequest.Flag.SIGNALED)),
                request,
                inline,
                host.called(origin, new HostEvent.Posted(request)),
                AtThePost.refusalOf(this, request),
                inline == null ? host.drawDmaDelay(request) : 0);
        RegionUsers.onPosted(this, wqe);
        ring(new QpMessage.PostSend(wqe, status.flushes()), wqe.posted());
    }

    @Override
    public void post(RecvRequest request) {
        requirePostable(request);
        Checks.require(srq == null, Errno.EINVAL, "the QP takes its receives from an SRQ");
        Wqe<RecvRequest> wqe =
                new Wqe<>(receives.post(true), request, null, host.called(origin, new HostEvent.Posted(request)));
        RegionUsers.onPosted(this, wqe);
        ring(new QpMessage.PostRecv(wqe, status.flushes()), wqe.posted());
    }

    @Override
    public long post(Work work) {
        host.checkCaller();
        return ownBuffers.post(pd, (OwnWork) work, request -> {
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
        return cmId.connect(peer, options);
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
        return cmId.poll();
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
        boolean revives = host.isIwarp()
                && status.state() == QpState.ERR
                && attributes
                        .state()
                        .filter(state -> state.compareTo(QpState.INIT) <= 0)
                        .isPresent();
        Checks.require(
                !revives || unpolled + sends.outstanding() + receives.outstanding() == 0,
                Errno.EINVAL,
                "the QP leaves ERR only when its completions have been polled");
        PendingCall call = new PendingCall(host);
        call.then(errno -> {
            if (errno == Errno.SUCCESS) {
                onModified(attributes);
            }
        });
        actor.tell(
                new QpMessage.Modify(attributes, call),
                called("modify_qp"
                        + attributes.state().map(state -> " to " + state).orElse("")));
        return call;
    }

    @Override
    public void setQuiesced(boolean quiesced) {
        cmId.quiesce(quiesced);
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
        actor.tell(QpMessage.Modify.to(host.isIwarp() ? QpState.ERR : QpState.RESET), call);
        cmId.abandon(call);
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

    /** A later post must not overtake the call by joining an earlier ring. */
    EventId called(String call) {
        doorbell = null;
        return host.called(origin, new HostEvent.Called(call));
    }

    void attachTo(ConnectionId connection) {
        origin = origin.withConnection(connection);
        if (unpolled == 0) {
            sends.forgetRetired();
        }
    }

    void stopIfUnused() {
        if (isDestroyed() && !cmId.isHeldByAnEndpoint()) {
            host.tell(actor, new QpMessage.Destroy());
        }
    }

    void onRetired(Retirement work, boolean silently) {
        long sequence = work.wqe().sequence();
        boolean send = work.queue() == WorkQueue.SEND;
        boolean shared = !send && (srq != null || xrcDomain != null);
        SrqHandle from = shared ? host.sharedReceives.remove(sequence) : null;
        Ledger ledger = send ? sends : receives;
        if (shared ? from == null : !ledger.retire(sequence)) {
            broken(work.wqe().request() + " was retired twice or out of order");
        }
        RegionUsers.onRetired(work.wqe());
        Bytes data = (from != null ? from.ownBuffers : ownBuffers).release(work);
        boolean unsignaled = work.status() == WcStatus.SUCCESS
                && work.wqe().request() instanceof SendRequest request
                && !request.has(SendRequest.Flag.SIGNALED);
        if (!silently && !unsignaled && !isDestroyed()) {
            unpolled++;
            CqHandle cq = send ? sendCq : (from != null && from.xrc != null) ? from.xrc.cq() : recvCq;
            cq.add(origin, new Completion(this, work, Optional.ofNullable(from), data));
        }
    }

    void onPolled(Retirement work) {
        unpolled--;
        (work.queue() == WorkQueue.SEND ? sends : receives).polled(work.wqe().sequence());
    }

    void onCqOverrun() {
        if (!overrun) {
            host.tell(actor, new QpMessage.CqOverflowed());
        }
        overrun = true;
    }

    void onChanged(QpView next) {
        overrun &= next.state() != QpState.INIT;
        if (next.state() == QpState.INIT && host.isIwarp()) {
            cmId.onQpIdle();
        }
        leaving &= next.state() == QpState.RTS;
        status = next;
    }

    void onTerminatedInSetup(TerminateCause cause) {
        status = new QpView(status.state(), status.flushes(), Optional.of(cause), Optional.empty());
    }

    void onAsync(AsyncEventType event) {
        if (!isDestroyed()) {
            host.raise(origin, event, this);
        }
    }

    void onDestroyed() {
        if (sends.outstanding() + receives.outstanding() > 0) {
            broken("the QP is gone, and " + (sends.outstanding() + receives.outstanding())
                    + " requests were never retired");
        }
        sendCq.qps.remove(this);
        recvCq.qps.remove(this);
        if (srq != null) {
            srq.use(-1);
        }
        pd.use(-1);
        destruction.complete(Errno.SUCCESS);
    }

    private void ring(QpMessage post, EventId posted) {
        if (doorbell == null || !doorbell.add(post)) {
            doorbell = new Doorbell(post);
            actor.tell(doorbell, posted);
        }
    }

    private void leave(boolean abrupt) {
        cmId.disconnect(abrupt);
        leaving = host.isIwarp() && status.state() == QpState.RTS;
    }

    private void onModified(QpAttributes attributes) {
        cmId.onModified(attributes);
        if (!host.isIwarp() && currentState() == QpState.RESET) {
            sends.forgetRetired();
            receives.forgetRetired();
        }
        if (!host.isIwarp() && attributes.peer().isPresent()) {
            attributes
                    .get(QpAttribute.DEST_QPN)
                    .ifPresent(qpn -> attachTo(Pairs.between(
                            address(), new QpAddress(attributes.peer().get(), qpn))));
        }
    }

    Accessor accessor() {
        return new Accessor(pd.domain, number, Accessor.EVERY_REMOTE_RIGHT);
    }

    /** As on cxgb3 and nes, and unlike InfiniBand, an iWARP QP that is closing or has failed takes no work. */
    private void requirePostable(WorkRequest request) {
        requireAlive(request);
        IssuedKey.requireNoStray(request, host);
        if (leaving || (host.isIwarp() && status.state().compareTo(QpState.RTS) > 0)) {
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

    private void broken(String how) {
        host.emit(origin, new HostEvent.InvariantBroken(Invariant.RETIRED_ONCE, how));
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
