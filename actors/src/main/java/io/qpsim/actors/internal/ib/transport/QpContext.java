package io.qpsim.actors.internal.ib.transport;

import io.qpsim.actors.internal.adapter.QpSetup;
import io.qpsim.actors.internal.adapter.SharedQueue;
import io.qpsim.actors.internal.adapter.WorkQueues;
import io.qpsim.actors.internal.memory.Accessor;
import io.qpsim.actors.internal.memory.HostMemory;
import io.qpsim.codes.Rule;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.config.internal.IbCondition;
import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.codec.ib.Service;
import io.qpsim.streams.internal.model.ProtocolFault;
import io.qpsim.streams.internal.port.Addresses;
import io.qpsim.trace.Event;
import io.qpsim.verbs.QpAddress;
import io.qpsim.verbs.QpAttribute;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.verbs.QpType;
import io.qpsim.wire.WireEvent;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The QP context: what the two halves of a QP share. */
@SuppressWarnings("EnumOrdinal") // Each packet reads settings, and a map would box them.
public final class QpContext {
    private static final int ATTRIBUTES = QpAttribute.values().length;
    /** Everything that the halves can do, besides sending and retiring. */
    public interface Outputs {
        /** Records a drop, or the reason for one. */
        void note(Event.Detail detail);

        /** The half that raises it stops until the QP has moved. */
        void fault(ProtocolFault fault);

        long now();

        void startTimer(long nanos);

        void stopTimer();

        /** How many times its ACK timeout the adapter waits. */
        int patience();

        DeviceProfile.Ib profile();
    }

    public final int qpn;
    public final QpType type;
    public final Service service;
    public final HostMemory memory;
    public final WorkQueues queues;
    public final Egress egress;
    public final Outputs out;
    private final Map<Integer, SharedQueue> xrcSrqs;
    private @Nullable SharedQueue xrcSrq;
    /** On an XRC target, it follows the SRQ that the latest request named. */
    private Accessor accessor;

    private Egress.Peer peer = new Egress.Peer(new QpAddress(Addresses.NOBODY, 0), null);
    private int pathMtu;
    private final int[] numbers = new int[ATTRIBUTES];

    public QpContext(QpSetup setup, WorkQueues queues, int pathMtu, Egress egress, Outputs out) {
        this.queues = queues;
        this.pathMtu = pathMtu;
        this.egress = egress;
        this.out = out;
        qpn = setup.number();
        type = setup.type();
        service = serviceOf(type);
        memory = setup.memory();
        accessor = setup.accessor();
        xrcSrqs = setup.xrcSrqs();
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
        for (QpAttribute attribute : changes.mask()) {
            numbers[attribute.ordinal()] = changes.get(attribute).orElse(0);
        }
        peer = new Egress.Peer(
                new QpAddress(changes.peer().orElse(peer.qp().host()), get(QpAttribute.DEST_QPN)),
                changes.peer().isPresent() ? changes.path().orElse(null) : peer.path());
        pathMtu = changes.get(QpAttribute.PATH_MTU).orElse(pathMtu);
        accessor =
                new Accessor(accessor.domain(), accessor.qp(), changes.access().orElse(accessor.rights()));
    }

    public int get(QpAttribute attribute) {
        return numbers[attribute.ordinal()];
    }

    public Egress.Peer peer() {
        return peer;
    }

    public Accessor accessor() {
        return accessor;
    }

    public int pathMtu() {
        return pathMtu;
    }

    /** A Read or a message of this length takes so many packets, and PSNs. */
    public int packetsOf(long length) {
        return (int) Math.max(1, (length + pathMtu - 1) / pathMtu);
    }

    public void drop(WireEvent.DropReason reason, Rule... rules) {
        out.note(new WireEvent.Dropped(reason, List.of(rules)));
    }

    public void flush() {
        queues.sends.flush();
        queues.receives.flush();
    }

    /** Turns to the SRQ that an XRC request names, unless it cannot be used. */
    public @Nullable ProtocolFault aimAt(IbPacket request, boolean inMessage) {
        if (service != Service.XRC) {
            return null;
        }
        int number = request.getInt(IbField.XRC_SRQ);
        SharedQueue named = xrcSrqs.get(number);
        if (named == null || (inMessage && named != xrcSrq)) {
            return ProtocolFault.of(IbCondition.BAD_XRC_SRQ)
                    .namely(named == null ? "this domain has no SRQ " + number : "the open message is another's");
        }
        if (named != xrcSrq) {
            xrcSrq = named;
            queues.receiveFrom(named);
            accessor = new Accessor(queues.receives.domain(), accessor.qp(), accessor.rights());
        }
        return null;
    }
}
