package io.qpsim.scenarios.internal.format;

import static io.qpsim.wire.Field.*;

import io.qpsim.codes.Transport;
import io.qpsim.wire.Field;
import io.qpsim.wire.Op;
import io.qpsim.wire.PacketPattern;
import java.util.List;
import java.util.stream.Stream;

/** The fields that each kind of packet may have. A pattern that asks for another can match nothing. */
final class PacketFields {
    private static final List<Field<?>> FPDU =
            List.of(OPCODE, LAST, TAGGED, DDP_VERSION, RDMAP_VERSION, SIZE, PAYLOAD, STAG, TAGGED_OFFSET, QN, MSN, MO);
    private static final List<Field<?>> STARTUP = List.of(
            CRC,
            MARKERS,
            REJECT,
            REVISION,
            ENHANCED,
            SIZE,
            PAYLOAD,
            IRD,
            ORD,
            PEER_TO_PEER,
            RTR_SEND,
            RTR_WRITE,
            RTR_READ);
    private static final List<Field<?>> BTH =
            List.of(OPCODE, FIRST, LAST, PSN, DEST_QP, ACK_REQ, SOLICITED, PKEY, PAD, TVER, SIZE, PAYLOAD);

    /** These exist on iWARP, though they have no field. */
    private static final List<Op> TCP = List.of(Op.SYN, Op.SYN_ACK, Op.FIN, Op.RST, Op.TCP_ACK, Op.TCP_DATA);

    private PacketFields() {}

    /** Refuses a field that none of the pattern's kinds of packet has. */
    static void check(Keys keys, PacketPattern pattern) {
        List<Op> ops = pattern.ops().isEmpty() ? List.of(Op.values()) : pattern.ops();
        Transport transport = keys.scope.transport();

        if (!keys.symbols.namesItsTransport || ops.stream().noneMatch(op -> exists(op, transport))) {
            return;
        }
        for (Field<?> field : pattern.fields().keySet()) {
            if (ops.stream().noneMatch(op -> of(op, transport).contains(field))) {
                throw keys.error(
                        Patterns.key(field),
                        "this can match nothing, for no " + (ops.size() == 1 ? ops.get(0) : "such packet")
                                + " has the field " + field + " on " + transport
                                + "; remove it, or mark the pattern with only");
            }
        }
    }

    static boolean exists(Op op, Transport transport) {
        if (transport == Transport.IB && (op == Op.PAUSE || op == Op.CNP)) {
            return false;
        }
        return transport != Transport.IWARP
                ? !onInfiniband(op).isEmpty()
                : TCP.contains(op) || !onIwarp(op).isEmpty();
    }

    /** A raw host may set any FPDU's tagged flag. */
    private static List<Field<?>> of(Op op, Transport transport) {
        List<Field<?>> fields = transport == Transport.IWARP ? onIwarp(op) : onInfiniband(op);
        return transport == Transport.IB || op == Op.PAUSE ? fields : join(fields, Field.ECN);
    }

    private static List<Field<?>> onIwarp(Op op) {
        return switch (op) {
            case SEND, WRITE, READ_RESPONSE, UNKNOWN -> FPDU;
            case IMMEDIATE -> join(FPDU, IMM);
            case READ_REQUEST -> join(FPDU, SINK_STAG, SINK_OFFSET);
            case ATOMIC_REQUEST ->
                join(FPDU, ATOMIC_OPCODE, REQUEST_ID, ADD, ADD_MASK, SWAP, SWAP_MASK, COMPARE, COMPARE_MASK);
            case ATOMIC_RESPONSE -> join(FPDU, REQUEST_ID, VALUE);
            case TERMINATE -> join(FPDU, CAUSE, HDRCT);
            case MPA_REQUEST, MPA_REPLY -> STARTUP;
            case SYN, SYN_ACK, FIN, RST, TCP_ACK, TCP_DATA, CNP -> List.of();
            case PAUSE -> List.of(Field.QUANTA);
            case ACK,
                    NAK,
                    RNR_NAK,
                    CM_REQ,
                    CM_MRA,
                    CM_REJ,
                    CM_REP,
                    CM_RTU,
                    CM_DREQ,
                    CM_DREP,
                    CM_SIDR_REQ,
                    CM_SIDR_REP -> List.of();
        };
    }

    private static List<Field<?>> onInfiniband(Op op) {
        return switch (op) {
            case SEND -> join(BTH, XRC_SRQ, QKEY, SRC_QP, IMM, RKEY);
            case WRITE, READ_REQUEST -> join(BTH, XRC_SRQ, VA, RKEY, DMA_LENGTH, IMM);
            case ATOMIC_REQUEST -> join(BTH, XRC_SRQ, VA, RKEY, ADD, SWAP, COMPARE);
            case ACK, NAK, RNR_NAK, READ_RESPONSE -> join(BTH, SYNDROME, MSN);
            case ATOMIC_RESPONSE -> join(BTH, SYNDROME, MSN, VALUE);
            case CM_REQ, CM_MRA, CM_REP, CM_RTU, CM_DREQ, CM_DREP, CM_SIDR_REQ, CM_SIDR_REP -> join(BTH, QKEY, SRC_QP);
            case CM_REJ -> join(BTH, QKEY, SRC_QP, REASON);
            case CNP -> BTH;
            case PAUSE -> List.of(Field.QUANTA);
            case UNKNOWN -> join(BTH, XRC_SRQ, QKEY, SRC_QP);
            case IMMEDIATE, TERMINATE, MPA_REQUEST, MPA_REPLY, SYN, SYN_ACK, FIN, RST, TCP_ACK, TCP_DATA -> List.of();
        };
    }

    private static List<Field<?>> join(List<Field<?>> common, Field<?>... more) {
        return Stream.concat(common.stream(), Stream.of(more)).toList();
    }
}
