package io.qpsim.actors.internal.ib.unreliable;

import io.qpsim.actors.internal.adapter.Wqe;
import io.qpsim.actors.internal.ib.transport.Egress;
import io.qpsim.actors.internal.ib.transport.IbFaults;
import io.qpsim.actors.internal.ib.transport.QpContext;
import io.qpsim.actors.internal.ib.transport.Requests;
import io.qpsim.actors.internal.ib.transport.Sender;
import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.model.ProtocolFault;
import io.qpsim.verbs.Destination;
import io.qpsim.verbs.QpAddress;
import io.qpsim.verbs.QpAttribute;
import io.qpsim.verbs.SendRequest;
import org.jspecify.annotations.Nullable;

/** UC and UD: nothing is acknowledged, so a request completes once it is sent. */
public final class UnreliableSender implements Sender {
    private final QpContext qp;
    private final int firstPsn;
    private int sent;
    private int index;
    private boolean failed;

    public UnreliableSender(QpContext qp) {
        this.qp = qp;
        firstPsn = qp.get(QpAttribute.SQ_PSN);
    }

    /** The send queue has been flushed. */
    public void recover() {
        failed = false;
        index = 0;
    }

    @Override
    public boolean isIdle() {
        return index == 0;
    }

    @Override
    public void pump(boolean mayBegin) {
        for (Wqe<SendRequest> wqe = qp.queues.sends.next();
                wqe != null && !failed && qp.egress.hasRoom() && (mayBegin || index > 0);
                wqe = qp.queues.sends.next()) {
            ProtocolFault fault = index == 0 ? Requests.check(qp, wqe) : null;
            if (fault == null && !wqe.request().operation().isLocal()) {
                fault = send(wqe);
            }
            failed = fault != null;
            if (fault != null) {
                qp.out.fault(fault);
            } else if (++index == qp.packetsOf(wqe.request().length())) {
                index = 0;
                qp.queues.sends.finish(qp.queues.sends.advance());
            }
        }
    }

    private @Nullable ProtocolFault send(Wqe<SendRequest> wqe) {
        IbPacket.Builder packet = Requests.packet(qp, wqe, index);
        if (packet == null) {
            return IbFaults.ofLKey(qp, wqe.request());
        }
        packet.set(IbField.PSN, firstPsn + sent++);
        Destination destination = wqe.request().destination().orElse(null);
        Egress.Peer peer = qp.peer();
        if (destination instanceof Destination.Datagram to) {
            peer = new Egress.Peer(to.qp(), null);
            setDeth(packet, to.qkey());
        } else if (destination instanceof Destination.OnPath to) {
            peer = new Egress.Peer(new QpAddress(to.path().host(), to.qpn()), to.path());
            setDeth(packet, to.qkey());
        }
        qp.egress.send(packet, peer, firstPsn, false, wqe.posted());
        return null;
    }

    private void setDeth(IbPacket.Builder packet, int qkey) {
        packet.set(IbField.Q_KEY, qkey < 0 ? qp.get(QpAttribute.QKEY) : qkey).set(IbField.SRC_QP, qp.qpn);
    }
}
