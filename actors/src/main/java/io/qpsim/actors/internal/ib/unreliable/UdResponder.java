package io.qpsim.actors.internal.ib.unreliable;

import io.qpsim.actors.internal.adapter.ReceiveQueue;
import io.qpsim.actors.internal.adapter.Retirement;
import io.qpsim.actors.internal.ib.transport.IbFaults;
import io.qpsim.actors.internal.ib.transport.Placer;
import io.qpsim.actors.internal.ib.transport.QpContext;
import io.qpsim.actors.internal.ib.transport.Receiver;
import io.qpsim.config.internal.IbCondition;
import io.qpsim.config.internal.Rules;
import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.codec.ib.IbOpcode;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.model.ProtocolFault;
import io.qpsim.streams.internal.port.IbPort;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.QpAddress;
import io.qpsim.verbs.QpAttribute;
import io.qpsim.verbs.Sge;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.WireEvent;
import java.util.List;
import java.util.Optional;

/** UD: each packet is a message, and goes behind 40 bytes that are kept for a GRH. */
public final class UdResponder implements Receiver {
    private final QpContext qp;
    private boolean failed;

    public UdResponder(QpContext qp) {
        this.qp = qp;
    }

    @Override
    public void onRequest(IbPort.Incoming incoming) {
        IbPacket packet = incoming.packet();
        if (failed || packet.opcode().kind() != IbOpcode.Kind.SEND || packet.payloadLength() > qp.pathMtu()) {
            qp.drop(WireEvent.DropReason.REFUSED, Rules.PKT_5_SILENT_DROP);
            return;
        }
        if (packet.getInt(IbField.Q_KEY) != qp.get(QpAttribute.QKEY)) {
            qp.drop(WireEvent.DropReason.WRONG_QKEY, Rules.UNR_3_UD_DROPS);
            return;
        }
        ReceiveQueue.Buffer buffer = qp.queues.receives.claim(0);
        int length = Retirement.Datagram.GRH_ROOM + packet.payloadLength();
        if (buffer != null && buffer.capacity < length) {
            String why =
                    "the receive has " + buffer.capacity + " bytes, but a UD receive needs 40 for the GRH before the "
                            + packet.payloadLength() + " of the message";
            if (qp.out.profile().longDatagramFails()) {
                failed = true;
                qp.out.fault(ProtocolFault.of(IbCondition.RECEIVE_TOO_SMALL).namely(why));
                return;
            }
            qp.out.note(new HostEvent.Faulted(why, List.of(Rules.UNR_3_UD_DROPS)));
        }
        if (buffer == null || buffer.capacity < length) {
            qp.queues.receives.giveBack();
            qp.drop(WireEvent.DropReason.NO_RECEIVE, Rules.UNR_3_UD_DROPS);
            return;
        }
        Bytes grh = incoming.globalHeader();
        List<Sge> sges = buffer.wqe.request().sges();
        failed = !qp.memory.scatter(qp.queues.receives.domain(), sges, 0, grh)
                || !qp.memory.scatter(
                        qp.queues.receives.domain(), sges, Retirement.Datagram.GRH_ROOM, packet.payload());
        if (failed) {
            qp.out.fault(IbFaults.ofReceive(qp, buffer));
        } else {
            qp.queues.receives.retireOldest(Placer.completionOf(
                    packet,
                    buffer,
                    length,
                    Optional.of(new Retirement.Datagram(
                            new QpAddress(incoming.from(), packet.getInt(IbField.SRC_QP)), grh))));
        }
    }
}
