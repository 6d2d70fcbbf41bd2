package io.qpsim.actors.internal.ib.unreliable;

import io.qpsim.actors.internal.ib.transport.Placer;
import io.qpsim.actors.internal.ib.transport.QpContext;
import io.qpsim.actors.internal.ib.transport.Receiver;
import io.qpsim.config.internal.FaultKind;
import io.qpsim.config.internal.IbCondition;
import io.qpsim.config.internal.Rules;
import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.model.ProtocolFault;
import io.qpsim.streams.internal.port.IbPort;
import io.qpsim.verbs.HostEvent;
import io.qpsim.wire.WireEvent;
import java.util.List;

/** UC: a message that loses a packet is lost whole, and the next First or Only starts afresh. */
public final class UcResponder implements Receiver {
    private final QpContext qp;
    private final Placer placer;
    private int expected;
    private boolean failed;

    public UcResponder(QpContext qp) {
        this.qp = qp;
        placer = new Placer(qp);
    }

    @Override
    public void onRequest(IbPort.Incoming incoming) {
        IbPacket packet = incoming.packet();
        int psn = packet.getInt(IbField.PSN);
        if (failed) {
            qp.drop(WireEvent.DropReason.AFTER_ERROR);
            return;
        }
        if (packet.opcode().isFirst() || psn != expected) {
            placer.abandon();
        }
        expected = (psn + 1) & IbPacket.PSN_MASK;
        ProtocolFault found =
                placer.follows(packet.opcode()) ? placer.place(packet) : ProtocolFault.of(IbCondition.BAD_OPCODE);
        if (found == null) {
            return;
        }
        FaultKind fault = found.condition();
        failed = fault == IbCondition.BAD_RECEIVE;
        if (failed) {
            qp.out.fault(found);
        } else {
            if (fault != IbCondition.NO_RECEIVE && fault != IbCondition.BAD_OPCODE) {
                qp.out.note(new HostEvent.Faulted(found.describe(), List.of(Rules.UNR_2_UC_LOSES_MESSAGE)));
            }
            placer.abandon();
            qp.queues.receives.giveBack();
            qp.drop(
                    fault == IbCondition.NO_RECEIVE
                            ? WireEvent.DropReason.NO_RECEIVE
                            : fault == IbCondition.BAD_OPCODE
                                    ? WireEvent.DropReason.OUT_OF_SEQUENCE
                                    : WireEvent.DropReason.REFUSED,
                    Rules.UNR_2_UC_LOSES_MESSAGE);
        }
    }
}
