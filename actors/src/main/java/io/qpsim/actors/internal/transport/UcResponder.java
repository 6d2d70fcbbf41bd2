package io.qpsim.actors.internal.transport;

import io.qpsim.config.internal.Rules;
import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.port.IbPort;
import io.qpsim.verbs.HostEvent;
import io.qpsim.wire.WireEvent;
import java.util.List;

/** UC: a message that loses a packet is lost whole, and the next First or Only starts afresh. */
public final class UcResponder implements Receiver {
    private final Context qp;
    private final Placer placer;
    private int expected;
    private boolean failed;

    public UcResponder(Context qp) {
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
        IbFault fault = placer.follows(packet.opcode()) ? placer.place(packet) : IbFault.BAD_OPCODE;
        failed = fault == IbFault.BAD_RECEIVE;
        if (failed) {
            qp.out.fault(IbFault.BAD_RECEIVE);
        } else if (fault != null) {
            if (fault != IbFault.NO_RECEIVE && fault != IbFault.BAD_OPCODE) {
                qp.out.note(new HostEvent.Faulted(qp.eventOf(fault).what(), List.of(Rules.UNR_2_UC_LOSES_MESSAGE)));
            }
            placer.abandon();
            qp.receives.giveBack();
            qp.drop(
                    fault == IbFault.NO_RECEIVE
                            ? WireEvent.DropReason.NO_RECEIVE
                            : fault == IbFault.BAD_OPCODE
                                    ? WireEvent.DropReason.OUT_OF_SEQUENCE
                                    : WireEvent.DropReason.REFUSED,
                    Rules.UNR_2_UC_LOSES_MESSAGE);
        }
    }
}
