package io.qpsim.actors.internal.ib.transport;

import io.qpsim.streams.internal.codec.ib.IbContent;
import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.model.Credit;
import io.qpsim.trace.EventId;
import io.qpsim.verbs.QpAddress;
import io.qpsim.wire.AddressVector;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A QP's way to its port. {@code pace} says whether congestion control lets a packet go now. */
public record Egress(Credit credit, BooleanSupplier pace, Port port) {
    /**
     * A QP keeps no more than this in the port's queue, so that after a NAK little that is stale is still to go out.
     */
    private static final int MOST_IN_PORT = 16;

    /** With no path, packets take the usual one. */
    public record Peer(QpAddress qp, @Nullable AddressVector path) {}

    public interface Port {
        void transmit(Peer to, IbContent content, boolean again, EventId cause, Credit.Ticket ticket);
    }

    public boolean hasRoom() {
        return credit.hasRoom(MOST_IN_PORT, 0) && pace.getAsBoolean();
    }

    public Credit.Ticket send(IbPacket.Builder packet, Peer to, int firstPsn, boolean again, EventId cause) {
        Credit.Ticket ticket = credit.takeOne();
        port.transmit(
                to,
                new IbContent(packet.set(IbField.DEST_QP, to.qp.qpn()).build(), firstPsn, packet.buffer()),
                again,
                cause,
                ticket);
        return ticket;
    }
}
