package io.qpsim.actors.internal.ib.transport;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.adapter.ReceiveQueue;
import io.qpsim.actors.internal.adapter.Retirement;
import io.qpsim.codes.WcStatus;
import io.qpsim.config.internal.IbCondition;
import io.qpsim.streams.internal.codec.ib.Header;
import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.codec.ib.IbOpcode;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.model.ProtocolFault;
import io.qpsim.verbs.Access;
import io.qpsim.verbs.MemoryKey;
import io.qpsim.verbs.WcOpcode;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Places the packets of Sends and Writes, one message at a time, for RC, XRC and UC. */
public final class Placer {
    private final QpContext qp;
    private IbOpcode.@Nullable Kind open;
    private long placed;
    private long address;
    private int rkey;
    private long dmaLength;

    public Placer(QpContext qp) {
        this.qp = qp;
    }

    public boolean isInMessage() {
        return open != null;
    }

    /** First or Only must follow a finished message, and Middle or Last continue an open one of their kind. */
    public boolean follows(IbOpcode opcode) {
        return opcode.kind() != IbOpcode.Kind.RESERVED && open == (opcode.isFirst() ? null : opcode.kind());
    }

    /** Gives up the open message. A Send's receive is used again, unless it is an SRQ's; a Write has filled none. */
    public void abandon() {
        if (open == IbOpcode.Kind.SEND && qp.queues.receives.isShared()) {
            qp.queues.receives.failOldest(WcStatus.REM_ABORT_ERR);
        }
        open = null;
    }

    /** After a missing receive nothing has changed, so the same packet may come again. */
    public @Nullable ProtocolFault place(IbPacket packet) {
        IbOpcode opcode = packet.opcode();
        boolean send = opcode.kind() == IbOpcode.Kind.SEND;
        if (!send && !qp.accessor().rights().contains(Access.REMOTE_WRITE)) {
            return ProtocolFault.of(IbCondition.BAD_OPCODE);
        }
        boolean usesReceive = send || opcode.has(Header.IMMDT);
        ReceiveQueue.Buffer buffer = usesReceive ? qp.queues.receives.claim(0) : null;
        if (usesReceive && buffer == null) {
            return ProtocolFault.of(IbCondition.NO_RECEIVE);
        }
        placed = opcode.isFirst() ? 0 : placed;
        ProtocolFault fault = send ? placeSend(packet, requireNonNull(buffer)) : placeWrite(packet);
        if (fault != null) {
            return fault;
        }
        placed += packet.payloadLength();
        open = opcode.isLast() ? null : opcode.kind();
        if (buffer != null && opcode.isLast()) {
            qp.queues.receives.retireOldest(completionOf(packet, buffer, placed, Optional.empty()));
        }
        return null;
    }

    public static Retirement completionOf(
            IbPacket last, ReceiveQueue.Buffer buffer, long length, Optional<Retirement.Datagram> datagram) {
        return new Retirement(
                buffer.wqe,
                WcStatus.SUCCESS,
                last.opcode().kind() == IbOpcode.Kind.SEND ? WcOpcode.RECV : WcOpcode.RECV_RDMA_WITH_IMM,
                length,
                last.has(IbField.IMM) ? OptionalLong.of(last.get(IbField.IMM)) : OptionalLong.empty(),
                last.has(IbField.INVALIDATE_R_KEY)
                        ? Optional.of(new MemoryKey(last.getInt(IbField.INVALIDATE_R_KEY)))
                        : Optional.empty(),
                last.isSet(IbField.SE),
                datagram);
    }

    private @Nullable ProtocolFault placeSend(IbPacket packet, ReceiveQueue.Buffer buffer) {
        if (!packet.opcode().fits(packet.payloadLength(), qp.pathMtu())) {
            return IbFaults.ofLength(qp);
        }
        if (placed + packet.payloadLength() > buffer.capacity) {
            return ProtocolFault.of(IbCondition.RECEIVE_TOO_SMALL)
                    .namely("the receive has " + buffer.capacity + " bytes");
        }
        if (!qp.memory.scatter(qp.queues.receives.domain(), buffer.wqe.request().sges(), placed, packet.payload())) {
            return IbFaults.ofReceive(qp, buffer);
        }
        if (!packet.has(IbField.INVALIDATE_R_KEY)) {
            return null;
        }
        return qp.memory
                .invalidateForPeer(qp.accessor(), packet.getInt(IbField.INVALIDATE_R_KEY), true, false)
                .map(refusal ->
                        ProtocolFault.of(IbCondition.BAD_KEY_TO_INVALIDATE).namely(refusal.describeKey()))
                .orElse(null);
    }

    /** The first packet checks the key for the whole message, unless that is empty. */
    private @Nullable ProtocolFault placeWrite(IbPacket packet) {
        IbOpcode opcode = packet.opcode();
        if (opcode.isFirst()) {
            address = packet.get(IbField.VA);
            rkey = packet.getInt(IbField.R_KEY);
            dmaLength = packet.get(IbField.DMA_LENGTH);
            ProtocolFault refused = dmaLength == 0
                    ? null
                    : IbFaults.ofRKey(qp.memory.check(qp.accessor(), Access.REMOTE_WRITE, rkey, address, dmaLength));
            if (refused != null) {
                return refused;
            }
        }
        long end = placed + packet.payloadLength();
        if (!opcode.fits(packet.payloadLength(), qp.pathMtu())
                || (opcode.isLast() ? end != dmaLength : end >= dmaLength)) {
            return IbFaults.ofLength(qp);
        }
        return end == placed
                ? null
                : IbFaults.ofRKey(qp.memory.place(qp.accessor(), rkey, address + placed, packet.payload()));
    }
}
