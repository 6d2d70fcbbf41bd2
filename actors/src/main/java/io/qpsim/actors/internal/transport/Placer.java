package io.qpsim.actors.internal.transport;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.queue.ReceiveQueue;
import io.qpsim.actors.internal.queue.Retirement;
import io.qpsim.codes.WcStatus;
import io.qpsim.streams.internal.codec.ib.Header;
import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.codec.ib.IbOpcode;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.verbs.Access;
import io.qpsim.verbs.MemoryKey;
import io.qpsim.verbs.WcOpcode;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Places the packets of Sends and Writes, one message at a time, for RC, XRC and UC. */
final class Placer {
    private final Context qp;
    private IbOpcode.@Nullable Kind open;
    private long placed;
    private long address;
    private int rkey;
    private long dmaLength;

    Placer(Context qp) {
        this.qp = qp;
    }

    boolean isInMessage() {
        return open != null;
    }

    /** First or Only must follow a finished message, and Middle or Last continue an open one of their kind. */
    boolean follows(IbOpcode opcode) {
        return opcode.kind() != IbOpcode.Kind.RESERVED && open == (opcode.isFirst() ? null : opcode.kind());
    }

    /** Gives up the open message. A Send's receive is used again, unless it is an SRQ's; a Write has filled none. */
    void abandon() {
        if (open == IbOpcode.Kind.SEND && qp.receives.isShared()) {
            qp.receives.failOldest(WcStatus.REM_ABORT_ERR);
        }
        open = null;
    }

    /** After a missing receive nothing has changed, so the same packet may come again. */
    @Nullable
    IbFault place(IbPacket packet) {
        IbOpcode opcode = packet.opcode();
        boolean send = opcode.kind() == IbOpcode.Kind.SEND;
        if (!send && !qp.accessor.rights().contains(Access.REMOTE_WRITE)) {
            return IbFault.BAD_OPCODE;
        }
        boolean usesReceive = send || opcode.has(Header.IMMDT);
        ReceiveQueue.Buffer buffer = usesReceive ? qp.receives.claim(0) : null;
        if (usesReceive && buffer == null) {
            return IbFault.NO_RECEIVE;
        }
        placed = opcode.isFirst() ? 0 : placed;
        IbFault fault = send ? placeSend(packet, requireNonNull(buffer)) : placeWrite(packet);
        if (fault != null) {
            return fault;
        }
        placed += packet.payloadLength();
        open = opcode.isLast() ? null : opcode.kind();
        if (buffer != null && opcode.isLast()) {
            qp.receives.retireOldest(completionOf(packet, buffer, placed, Optional.empty()));
        }
        return null;
    }

    static Retirement completionOf(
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

    private @Nullable IbFault placeSend(IbPacket packet, ReceiveQueue.Buffer buffer) {
        if (!packet.opcode().fits(packet.payloadLength(), qp.pathMtu)) {
            return IbFault.BAD_LENGTH;
        }
        if (placed + packet.payloadLength() > buffer.capacity) {
            return IbFault.RECEIVE_TOO_SMALL;
        }
        if (!qp.memory.scatter(qp.receives.domain(), buffer.wqe.request().sges(), placed, packet.payload())) {
            return IbFault.BAD_RECEIVE;
        }
        boolean refused = packet.has(IbField.INVALIDATE_R_KEY)
                && qp.refuses(qp.memory.invalidateForPeer(qp.accessor, packet.getInt(IbField.INVALIDATE_R_KEY), true));
        return refused ? IbFault.BAD_KEY_TO_INVALIDATE : null;
    }

    /** The first packet checks the key for the whole message, unless that is empty. */
    private @Nullable IbFault placeWrite(IbPacket packet) {
        IbOpcode opcode = packet.opcode();
        if (opcode.isFirst()) {
            address = packet.get(IbField.VA);
            rkey = packet.getInt(IbField.R_KEY);
            dmaLength = packet.get(IbField.DMA_LENGTH);
            if (dmaLength > 0
                    && qp.refuses(qp.memory.check(qp.accessor, Access.REMOTE_WRITE, rkey, address, dmaLength))) {
                return IbFault.BAD_R_KEY;
            }
        }
        long end = placed + packet.payloadLength();
        if (!opcode.fits(packet.payloadLength(), qp.pathMtu)
                || (opcode.isLast() ? end != dmaLength : end >= dmaLength)) {
            return IbFault.BAD_LENGTH;
        }
        return (end > placed && qp.refuses(qp.memory.place(qp.accessor, rkey, address + placed, packet.payload())))
                ? IbFault.BAD_R_KEY
                : null;
    }
}
