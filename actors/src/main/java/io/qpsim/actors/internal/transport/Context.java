package io.qpsim.actors.internal.transport;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.host.QpSetup;
import io.qpsim.actors.internal.memory.Accessor;
import io.qpsim.actors.internal.memory.HostMemory;
import io.qpsim.actors.internal.memory.Refusal;
import io.qpsim.actors.internal.queue.ReceiveQueue;
import io.qpsim.actors.internal.queue.Retirement;
import io.qpsim.actors.internal.queue.SendQueue;
import io.qpsim.actors.internal.queue.SharedQueue;
import io.qpsim.codes.Rule;
import io.qpsim.streams.internal.codec.ib.IbContent;
import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.codec.ib.Service;
import io.qpsim.trace.Event;
import io.qpsim.trace.EventId;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.QpAddress;
import io.qpsim.verbs.QpAttribute;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.verbs.QpType;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.WireEvent;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The QP context: what the two halves of a QP share. */
public final class Context {
    /**
     * A QP keeps no more than this in the port's queue, so that after a NAK little that is stale is still to go out.
     */
    private static final int MOST_IN_PORT = 16;

    /** Everything that the halves can do. */
    public interface Outputs {
        void transmit(QpAddress to, IbContent content, boolean again, EventId cause);

        /** Records a drop, or the reason for one. */
        void note(Event.Detail detail);

        /** The half that raises it stops until the QP has moved. */
        void fault(IbFault fault);

        void retire(Retirement retirement);

        void srqLimitReached(SharedQueue srq);

        void startTimer(long nanos);

        void stopTimer();
    }

    public final QpType type;
    public final Service service;
    public final Outputs out;
    public final SendQueue sends;
    /** On an XRC target, these two follow the SRQ that the latest request named. */
    public ReceiveQueue receives;

    Accessor accessor;
    public Ipv4Address peer = new Ipv4Address(0);
    public int destQpn;

    final int qpn;
    final HostMemory memory;
    int pathMtu;
    private final Map<Integer, SharedQueue> xrcSrqs;
    private @Nullable SharedQueue xrcSrq;
    private int namedSrq;
    /** What the latest check of a peer's key found. */
    private Optional<Refusal> refusal = Optional.empty();

    private QpAttributes attributes = QpAttributes.NONE;
    private long handedToPort;
    private long departed;

    public Context(int qpn, QpSetup setup, int pathMtu, Outputs out) {
        this.qpn = qpn;
        this.pathMtu = pathMtu;
        this.out = out;
        type = setup.type();
        service = serviceOf(type);
        memory = setup.memory();
        accessor = setup.accessor();
        xrcSrqs = setup.xrcSrqs();
        sends = new SendQueue(out::retire);
        receives = new ReceiveQueue(accessor.domain(), setup.srq(), out::srqLimitReached, out::retire);
    }

    public static Service serviceOf(QpType type) {
        return switch (type) {
            case RC -> Service.RC;
            case UC -> Service.UC;
            case UD -> Service.UD;
            case XRC_SEND, XRC_RECV -> Service.XRC;
        };
    }

    public void apply(QpAttributes changes) {
        attributes = attributes.and(changes);
        peer = changes.peer().orElse(peer);
        destQpn = changes.get(QpAttribute.DEST_QPN).orElse(destQpn);
        pathMtu = changes.get(QpAttribute.PATH_MTU).orElse(pathMtu);
        accessor =
                new Accessor(accessor.domain(), accessor.qp(), changes.access().orElse(accessor.rights()));
    }

    public int pathMtu() {
        return pathMtu;
    }

    public void onDeparted(int packets) {
        departed += packets;
    }

    public void drop(WireEvent.DropReason reason, Rule... rules) {
        out.note(new WireEvent.Dropped(reason, List.of(rules)));
    }

    public void flush() {
        flushSends();
        receives.flush();
    }

    public void flushSends() {
        sends.flush();
    }

    /** The event for a fault that has just been found, with the particulars that this QP knows. */
    public HostEvent.Faulted eventOf(IbFault fault) {
        String particulars = switch (fault) {
            case BAD_R_KEY, BAD_KEY_TO_INVALIDATE ->
                refusal.map(Refusal::describe).orElse("");
            case TOO_MANY_READS ->
                "it is " + get(QpAttribute.MAX_DEST_RD_ATOMIC) + ", and the peer's max_rd_atomic must be no higher";
            case RETRIES_USED_UP ->
                "retry_cnt is " + get(QpAttribute.RETRY_CNT) + " and timeout is " + get(QpAttribute.TIMEOUT);
            case BAD_LENGTH -> "this side's path_mtu is " + pathMtu + ", and the peer's must be the same";
            case BAD_XRC_SRQ ->
                xrcSrqs.containsKey(namedSrq) ? "the open message is another's" : "this domain has no SRQ " + namedSrq;
            case RNR_RETRIES_USED_UP -> "rnr_retry is " + get(QpAttribute.RNR_RETRY);
            case RECEIVE_TOO_SMALL -> "the receive has " + requireNonNull(receives.oldestClaimed()).capacity + " bytes";
            case BAD_RECEIVE ->
                memory.whyUnusable(
                        receives.domain(),
                        requireNonNull(receives.oldestClaimed()).wqe.request().sges(),
                        true);
            case BAD_L_KEY ->
                sends.oldest()
                        .map(request ->
                                memory.whyUnusable(accessor.domain(), request.sges(), Requests.fillsItsBuffer(request)))
                        .orElse("");
            default -> "";
        };
        return new HostEvent.Faulted(
                fault.meaning() + (particulars.isEmpty() ? "" : " (" + particulars + ")"), fault.rules());
    }

    int get(QpAttribute attribute) {
        return attributes.get(attribute).orElse(0);
    }

    /** A Read or a message of this length takes so many packets, and PSNs. */
    int packetsOf(long length) {
        return (int) Math.max(1, (length + pathMtu - 1) / pathMtu);
    }

    boolean refuses(Optional<Refusal> check) {
        refusal = check;
        return check.isPresent();
    }

    boolean hasRoom() {
        return handedToPort - departed < MOST_IN_PORT;
    }

    /** Returns a ticket for {@link #hasDeparted}. */
    long transmit(IbPacket.Builder packet, QpAddress to, int firstPsn, boolean again, EventId cause) {
        out.transmit(
                to,
                new IbContent(packet.set(IbField.DEST_QP, to.qpn()).build(), firstPsn, packet.buffer()),
                again,
                cause);
        return ++handedToPort;
    }

    long transmit(IbPacket.Builder packet, int firstPsn, boolean again, EventId cause) {
        return transmit(packet, new QpAddress(peer, destQpn), firstPsn, again, cause);
    }

    boolean hasDeparted(long ticket) {
        return ticket <= departed;
    }

    /** Turns to the SRQ that an XRC request names. False if it cannot be used. */
    boolean aimAt(IbPacket request, boolean inMessage) {
        if (service != Service.XRC) {
            return true;
        }
        namedSrq = request.getInt(IbField.XRC_SRQ);
        SharedQueue named = xrcSrqs.get(namedSrq);
        if (named == null || (inMessage && named != xrcSrq)) {
            return false;
        }
        if (named != xrcSrq) {
            xrcSrq = named;
            receives = new ReceiveQueue(accessor.domain(), named, out::srqLimitReached, out::retire);
            accessor = new Accessor(receives.domain(), accessor.qp(), accessor.rights());
        }
        return true;
    }
}
