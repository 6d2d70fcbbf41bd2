package io.qpsim.actors.internal.host;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.memory.Accessor;
import io.qpsim.actors.internal.qp.IwarpState;
import io.qpsim.actors.internal.qp.QpActor;
import io.qpsim.actors.internal.qp.QpStatus;
import io.qpsim.actors.internal.queue.Retirement;
import io.qpsim.actors.internal.queue.Wqe;
import io.qpsim.actors.internal.runtime.Address;
import io.qpsim.codes.AsyncEventType;
import io.qpsim.codes.Errno;
import io.qpsim.codes.Rule;
import io.qpsim.codes.TerminateCause;
import io.qpsim.codes.WcStatus;
import io.qpsim.codes.WorkQueue;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.Access;
import io.qpsim.verbs.Call;
import io.qpsim.verbs.CmEvent;
import io.qpsim.verbs.ConnectOptions;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.Invariant;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.verbs.QpOptions;
import io.qpsim.verbs.QpState;
import io.qpsim.verbs.QueuePair;
import io.qpsim.verbs.RecvRequest;
import io.qpsim.verbs.SendRequest;
import io.qpsim.verbs.VerbsException;
import io.qpsim.verbs.WorkRequest;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.PortAddress;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A QP as its application sees it. Other actors use only {@link #name} and {@link #actor}. */
public final class QpHandle extends Handle implements QueuePair {
    private static final Set<Access> EVERY_REMOTE_ACCESS =
            Set.of(Access.REMOTE_WRITE, Access.REMOTE_READ, Access.REMOTE_ATOMIC);

    final PdHandle pd;
    final long number;
    final CmId cmId;
    private final String name;
    private final Address<QpActor.Message> actor = new Address<>();
    private final CqHandle sendCq;
    private final CqHandle recvCq;
    private final @Nullable SrqHandle srq;
    private final Ledger sends;
    private final Ledger receives;
    private final PendingCall destruction = new PendingCall();
    private Origin origin;
    private QpStatus status = QpStatus.NEW;
    /** The application has disconnected, and the QP has yet to say so. */
    private boolean leaving;

    private long unpolled;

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
        number = host.nextQpNumber();
        origin = host.site().origin().withQp(name);
        cmId = new CmId(this);
    }

    void start() {
        host.qps.add(this);
        sendCq.qps.add(this);
        recvCq.qps.add(this);
        if (srq != null) {
            srq.use(1);
        }
        host.spawn(new QpActor(
                host.adapter,
                this,
                host.memory,
                new Accessor(pd.domain, number, EVERY_REMOTE_ACCESS),
                srq == null ? null : srq.queue));
    }

    public Address<QpActor.Message> actor() {
        return actor;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public QpState state() {
        return status.state().inVerbs();
    }

    @Override
    public Optional<ConnectionId> connection() {
        return Optional.ofNullable(origin.connection());
    }

    @Override
    public Optional<TerminateCause> terminateSent() {
        return status.sent();
    }

    @Override
    public Optional<TerminateCause> terminateReceived() {
        return status.received();
    }

    @Override
    public void post(SendRequest request) {
        requirePostable(request);
        DeviceProfile profile = host.profile();
        Checks.require(
                status.state() == IwarpState.RTS || profile.rdmap().sendBeforeRts(),
                Errno.EINVAL,
                "the QP is not connected");
        Bytes inline = SendChecks.check(request, profile) ? host.memory.copyInline(request.sges()) : null;
        Wqe<SendRequest> wqe =
                new Wqe<>(sends.post(), request, inline, host.called(origin, new HostEvent.Posted(request)));
        actor.tell(new QpActor.PostSend(wqe, status.flushes()), wqe.posted());
    }

    @Override
    public void post(RecvRequest request) {
        requirePostable(request);
        Checks.require(srq == null, Errno.EINVAL, "the QP takes its receives from an SRQ");
        Wqe<RecvRequest> wqe =
                new Wqe<>(receives.post(), request, null, host.called(origin, new HostEvent.Posted(request)));
        actor.tell(new QpActor.PostRecv(wqe, status.flushes()), wqe.posted());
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
    public Call modify(QpAttributes attributes) {
        requireAlive();
        attributes
                .ird()
                .ifPresent(ird ->
                        Checks.requireWithin(ird, 0, host.profile().limits().ird(), "IRD"));
        attributes
                .ord()
                .ifPresent(ord ->
                        Checks.requireWithin(ord, 0, host.profile().limits().ord(), "ORD"));
        boolean revives = status.state() == IwarpState.ERROR
                && attributes
                        .state()
                        .filter(state -> state.compareTo(QpState.INIT) <= 0)
                        .isPresent();
        Checks.require(
                !revives || unpolled + sends.outstanding() + receives.outstanding() == 0,
                Errno.EINVAL,
                "the QP leaves ERR only when its completions have been polled");
        PendingCall call = new PendingCall();
        call.then(errno -> {
            if (errno == Errno.SUCCESS) {
                cmId.onModified(attributes);
            }
        });
        actor.tell(
                new QpActor.Modify(attributes, call),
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
        markDestroyed();
        host.qps.remove(this);
        actor.tell(
                new QpActor.Modify(QpAttributes.NONE.withState(QpState.ERR), new PendingCall()), called("destroy_qp"));
        stopIfUnused();
        return destruction;
    }

    Origin origin() {
        return origin;
    }

    EventId called(String call) {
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
            host.tell(actor, new QpActor.Destroy());
        }
    }

    void onRetired(Retirement work) {
        long sequence = work.wqe().sequence();
        boolean send = work.queue() == WorkQueue.SEND;
        if (!(send ? sends.retire(sequence) : srq != null ? srq.retire(sequence) : receives.retire(sequence))) {
            broken(work.wqe().request() + " was retired twice or out of order");
        }
        boolean silent = work.status() == WcStatus.SUCCESS
                && work.wqe().request() instanceof SendRequest request
                && !request.has(SendRequest.Flag.SIGNALED);
        if (!silent && !isDestroyed()) {
            unpolled++;
            (send ? sendCq : recvCq).add(origin, new Completion(this, work));
        }
    }

    void onPolled(Retirement work) {
        unpolled--;
        (work.queue() == WorkQueue.SEND ? sends : receives).polled(work.wqe().sequence());
    }

    void onChanged(QpStatus next) {
        if (next.state() == IwarpState.IDLE) {
            cmId.onQpIdle();
        }
        leaving &= next.state() == IwarpState.RTS;
        status = next;
    }

    void onTerminatedInSetup(TerminateCause cause) {
        status = new QpStatus(status.state(), status.flushes(), Optional.of(cause), Optional.empty());
    }

    void onAsync(AsyncEventType type) {
        if (type == AsyncEventType.SRQ_LIMIT_REACHED) {
            host.raise(host.site().origin(), type, requireNonNull(srq));
        } else if (!isDestroyed()) {
            host.raise(origin, type, this);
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

    private void leave(boolean abrupt) {
        cmId.disconnect(abrupt);
        leaving = status.state() == IwarpState.RTS;
    }

    /** As on cxgb3 and nes, and unlike InfiniBand, a QP that is closing or has failed takes no work. */
    private void requirePostable(WorkRequest request) {
        requireAlive();
        if (leaving || status.state().compareTo(IwarpState.RTS) > 0) {
            host.called(
                    origin,
                    new HostEvent.Faulted("a post is refused after the connection's end", List.of(Rule.ddp(18))));
            throw new VerbsException(
                    Errno.EINVAL, leaving ? "the QP has been disconnected" : "the QP is in " + state());
        }
        Checks.requireWithin(request.sges().size(), 0, host.profile().limits().sge(), "the number of SGEs");
    }

    private void broken(String how) {
        host.emit(origin, new HostEvent.InvariantBroken(Invariant.RETIRED_ONCE, how));
    }

    @Override
    public String toString() {
        return origin.toString();
    }
}
