package io.qpsim.actors.internal.ib.transport;

import io.qpsim.actors.internal.adapter.WorkOpcode;
import io.qpsim.actors.internal.adapter.Wqe;
import io.qpsim.config.internal.IbCondition;
import io.qpsim.streams.internal.codec.ib.Header;
import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.codec.ib.IbOpcode;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.model.ProtocolFault;
import io.qpsim.verbs.Destination;
import io.qpsim.verbs.Operation;
import io.qpsim.verbs.QpAttribute;
import io.qpsim.verbs.QpType;
import io.qpsim.verbs.SendRequest;
import org.jspecify.annotations.Nullable;

/** Checks work requests, and builds their packets. */
public final class Requests {
    private static final long MAX_MESSAGE = 1L << 31;

    private Requests() {}

    /**
     * What stops a request before its first packet. The sink of a Read or an atomic is checked when the response comes.
     */
    public static @Nullable ProtocolFault check(QpContext qp, Wqe<SendRequest> wqe) {
        SendRequest request = wqe.request();
        if (request.operation().isLocal()) {
            String refusal = wqe.finishLocal();
            return refusal == null
                    ? null
                    : ProtocolFault.of(
                                    request.operation() instanceof Operation.LocalInvalidate
                                            ? IbCondition.BAD_INVALIDATION
                                            : IbCondition.BAD_BIND)
                            .namely(refusal);
        }
        IbOpcode only = opcodeOf(qp, request.operation(), true, true);
        if (only.kind() == IbOpcode.Kind.RESERVED
                || (!only.carriesPayload() && qp.get(QpAttribute.MAX_QP_RD_ATOMIC) == 0)) {
            return ProtocolFault.of(IbCondition.UNSUPPORTED);
        }
        if (request.length() > (qp.type == QpType.UD ? qp.pathMtu() : MAX_MESSAGE)
                || (only.isAtomic() && request.length() != Long.BYTES)) {
            return ProtocolFault.of(IbCondition.BAD_MESSAGE_LENGTH);
        }
        return !only.carriesPayload()
                        || wqe.inline() != null
                        || qp.memory.isUsable(qp.accessor().domain(), request.sges(), false)
                ? null
                : IbFaults.ofLKey(qp, request);
    }

    /**
     * Packet {@code index} of a message; or for a Read, the request for its responses from that one on. Null if its
     * memory has gone.
     */
    public static IbPacket.@Nullable Builder packet(QpContext qp, Wqe<SendRequest> wqe, int index) {
        SendRequest request = wqe.request();
        Operation operation = request.operation();
        long offset = (long) index * qp.pathMtu();
        long left = request.length() - offset;
        IbOpcode opcode = opcodeOf(qp, operation, index == 0, left <= qp.pathMtu());
        int size = opcode.carriesPayload() ? (int) Math.min(left, qp.pathMtu()) : 0;
        IbPacket.Builder packet = IbPacket.builder(opcode, size);
        if (wqe.inline() != null) {
            packet.payload(wqe.inline().slice((int) offset, size));
        } else if (!qp.memory.gather(qp.accessor().domain(), request.sges(), offset, packet.payload(size))) {
            return null;
        }
        operation
                .target()
                .ifPresent(remote -> packet.set(IbField.VA, remote.address() + offset)
                        .set(IbField.R_KEY, remote.rkey().bits())
                        .set(IbField.DMA_LENGTH, left)
                        .set(IbField.ATOMIC_VA, remote.address())
                        .set(IbField.ATOMIC_R_KEY, remote.rkey().bits()));
        operation.immediate().ifPresent(imm -> packet.set(IbField.IMM, imm));
        setOperands(packet, operation);
        if (request.destination().orElse(null) instanceof Destination.XrcSrq srq) {
            packet.set(IbField.XRC_SRQ, srq.number());
        }
        return packet.set(
                IbField.SE,
                opcode.isLast() && WorkOpcode.of(operation).usesReceive && request.has(SendRequest.Flag.SOLICITED));
    }

    private static IbPacket.Builder setOperands(IbPacket.Builder packet, Operation operation) {
        return switch (WorkOpcode.of(operation)) {
            case SEND_WITH_INV ->
                packet.set(
                        IbField.INVALIDATE_R_KEY,
                        ((Operation.SendWithInvalidate) operation).rkey().bits());
            case FETCH_ADD -> packet.set(IbField.SWAP_OR_ADD, ((Operation.FetchAdd) operation).add());
            case CMP_SWAP -> {
                Operation.CmpSwap swap = (Operation.CmpSwap) operation;
                yield packet.set(IbField.SWAP_OR_ADD, swap.swap()).set(IbField.COMPARE, swap.compare());
            }
            case SEND, SEND_WITH_IMM, RDMA_WRITE, RDMA_WRITE_WITH_IMM, RDMA_READ, BIND_MW, LOCAL_INV -> packet;
        };
    }

    private static IbOpcode opcodeOf(QpContext qp, Operation operation, boolean first, boolean last) {
        IbOpcode.Kind kind = switch (WorkOpcode.of(operation)) {
            case SEND, SEND_WITH_IMM, SEND_WITH_INV -> IbOpcode.Kind.SEND;
            case RDMA_WRITE, RDMA_WRITE_WITH_IMM -> IbOpcode.Kind.WRITE;
            case RDMA_READ -> IbOpcode.Kind.READ_REQUEST;
            case FETCH_ADD -> IbOpcode.Kind.FETCH_ADD;
            case CMP_SWAP -> IbOpcode.Kind.COMPARE_SWAP;
            case BIND_MW, LOCAL_INV -> throw new IllegalArgumentException(operation + " has no packets");
        };
        return IbOpcode.of(
                qp.service,
                kind,
                first,
                last,
                operation.immediate().isPresent()
                        ? Header.IMMDT
                        : operation instanceof Operation.SendWithInvalidate ? Header.IETH : null);
    }
}
