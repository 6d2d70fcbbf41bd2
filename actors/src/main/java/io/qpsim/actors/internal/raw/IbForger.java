package io.qpsim.actors.internal.raw;

import io.qpsim.actors.internal.ib.transport.QpContext;
import io.qpsim.codes.Errno;
import io.qpsim.streams.internal.codec.ib.CmMessage;
import io.qpsim.streams.internal.codec.ib.Header;
import io.qpsim.streams.internal.codec.ib.IbContent;
import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.codec.ib.IbOpcode;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.codec.ib.Syndrome;
import io.qpsim.streams.internal.codec.iwarp.AtomicRequest;
import io.qpsim.verbs.RawQp;
import io.qpsim.verbs.VerbsException;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Field;
import io.qpsim.wire.Fields;
import io.qpsim.wire.Op;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds a raw host's InfiniBand packets: first a legal one, from what has gone before, and then the caller's fields
 * over it.
 */
final class IbForger {
    private static final int MAX_SIZE = 60_000;
    private static final List<Field<?>> OF_SHAPE =
            List.of(Field.PAYLOAD, Field.CRC, Field.FIRST, Field.LAST, Field.OPCODE);

    private final int qpn;
    private final int firstPsn;
    private final RawQp.Peer peer;
    private long nextPsn;
    private boolean inMessage;
    /** The peer's latest request that the script has looked at, and how many packets of its response have gone. */
    private @Nullable IbPacket request;

    private int answered;
    private int msn;

    IbForger(int qpn, int firstPsn, RawQp.Peer peer) {
        this.qpn = qpn;
        this.firstPsn = firstPsn;
        this.peer = peer;
    }

    /** Our requests and the peer's responses carry our PSNs. */
    IbContent label(IbPacket packet, boolean ours) {
        return new IbContent(
                packet,
                CmMessage.in(packet).isPresent()
                        ? 0
                        : ours == packet.opcode().isResponse() ? peer.firstPsn() : firstPsn);
    }

    void saw(IbPacket packet) {
        if (packet.opcode().isRequest()) {
            boolean fresh = request == null || IbPacket.distance(request.get(IbField.PSN), packet.get(IbField.PSN)) > 0;
            msn += (fresh && packet.opcode().isLast()) ? 1 : 0;
            request = packet;
            answered = 0;
        }
    }

    /** A packet out of sequence leaves the next legal PSN as it was. */
    void sent(IbContent content) {
        IbOpcode opcode = content.packet().opcode();
        if (opcode.isResponse()) {
            answered += opcode.kind() == IbOpcode.Kind.READ_RESPONSE ? 1 : 0;
        } else if (content.get(Field.PSN).equals(Optional.of(nextPsn & IbPacket.PSN_MASK))) {
            long length = opcode.kind() == IbOpcode.Kind.READ_REQUEST
                    ? content.get(Field.DMA_LENGTH).orElse(0L)
                    : 0;
            nextPsn += Math.max(1, (length + peer.pathMtu() - 1) / peer.pathMtu());
            inMessage = !opcode.isLast();
        }
    }

    /**
     * {@code unread} has the packets that the script has not looked at; the first request is answered if it has looked
     * at none.
     */
    IbContent packet(Op op, Fields fields, Stream<IbPacket> unread) {
        if (request == null) {
            unread.filter(packet -> packet.opcode().isRequest()).findFirst().ifPresent(this::saw);
        }
        long left = (request != null && request.has(IbField.DMA_LENGTH))
                ? Math.max(0, request.get(IbField.DMA_LENGTH) - (long) answered * peer.pathMtu())
                : 0;
        IbOpcode opcode = fields.get(Field.OPCODE)
                .map(number -> IbOpcode.of(number.intValue()))
                .orElseGet(() -> opcodeOf(op, fields, left));
        boolean read = opcode.kind() == IbOpcode.Kind.READ_REQUEST;
        long defaultSize = !opcode.isLast()
                ? peer.pathMtu()
                : opcode.kind() == IbOpcode.Kind.READ_RESPONSE
                        ? Math.min(left, peer.pathMtu())
                        : opcode.isFirst() ? 0 : 1;
        Bytes payload =
                Forger.payload(read ? fields.only(field -> !field.equals(Field.SIZE)) : fields, defaultSize, MAX_SIZE);
        long responsePsn = request == null
                ? peer.firstPsn()
                : request.get(IbField.PSN) + (opcode.kind() == IbOpcode.Kind.READ_RESPONSE ? answered : 0);
        IbContent legal = label(
                IbPacket.builder(opcode, payload.length())
                        .payload(payload)
                        .set(IbField.DEST_QP, peer.address().qpn())
                        .set(IbField.PSN, opcode.isResponse() ? responsePsn : firstPsn + nextPsn)
                        .set(IbField.ACK_REQ, opcode.service().isReliable() && opcode.isRequest() && opcode.isLast())
                        .set(IbField.Q_KEY, peer.qkey())
                        .set(IbField.SRC_QP, qpn)
                        .set(IbField.DMA_LENGTH, payload.length() + (opcode.isLast() ? 0 : 1))
                        .set(
                                IbField.SYNDROME,
                                (op == Op.NAK
                                                ? Syndrome.SEQUENCE_ERROR
                                                : op == Op.RNR_NAK ? Syndrome.rnrNak(1) : Syndrome.ACK_WITHOUT_CREDITS)
                                        .bits())
                        .set(IbField.MSN, msn)
                        .build(),
                true);
        Fields rest = fields.only(field -> !OF_SHAPE.contains(field) && (read || !field.equals(Field.SIZE)));
        // Key and address come as a pair, of which a Send has a use only for the key.
        Fields placed = rest.only(field -> !field.equals(Field.VA) || opcode.kind() != IbOpcode.Kind.SEND);
        placed.names().stream().filter(field -> !legal.has(field)).findFirst().ifPresent(field -> {
            throw new VerbsException(Errno.EINVAL, opcode + " has no field " + field);
        });
        IbContent content = label(legal.with(placed).orElseThrow(), true);
        sent(content);
        return content;
    }

    private IbOpcode opcodeOf(Op op, Fields fields, long leftOfRead) {
        IbOpcode.Kind kind = switch (op) {
            case SEND -> IbOpcode.Kind.SEND;
            case WRITE -> IbOpcode.Kind.WRITE;
            case READ_REQUEST -> IbOpcode.Kind.READ_REQUEST;
            case READ_RESPONSE -> IbOpcode.Kind.READ_RESPONSE;
            case ATOMIC_REQUEST ->
                switch (AtomicRequest.Kind.namedBy(fields)) {
                    case FETCH_ADD -> IbOpcode.Kind.FETCH_ADD;
                    case CMP_SWAP -> IbOpcode.Kind.COMPARE_SWAP;
                    case RESERVED -> IbOpcode.Kind.RESERVED;
                };
            case ATOMIC_RESPONSE -> IbOpcode.Kind.ATOMIC_ACKNOWLEDGE;
            case ACK, NAK, RNR_NAK -> IbOpcode.Kind.ACKNOWLEDGE;
            case UNKNOWN -> IbOpcode.Kind.RESERVED;
            case IMMEDIATE,
                    TERMINATE,
                    MPA_REQUEST,
                    MPA_REPLY,
                    SYN,
                    SYN_ACK,
                    FIN,
                    RST,
                    TCP_ACK,
                    TCP_DATA,
                    CM_REQ,
                    CM_MRA,
                    CM_REJ,
                    CM_REP,
                    CM_RTU,
                    CM_DREQ,
                    CM_DREP,
                    CM_SIDR_REQ,
                    CM_SIDR_REP,
                    PAUSE,
                    CNP -> throw new VerbsException(Errno.EINVAL, "a raw host on InfiniBand or RoCE cannot emit " + op);
        };
        boolean response = kind == IbOpcode.Kind.READ_RESPONSE;
        Header extra = fields.get(Field.IMM).isPresent()
                ? Header.IMMDT
                : fields.get(Field.RKEY).isPresent() ? Header.IETH : null;
        return IbOpcode.of(
                QpContext.serviceOf(peer.type()),
                kind,
                fields.get(Field.FIRST).orElse(response ? answered == 0 : !inMessage),
                fields.get(Field.LAST).orElse(!response || leftOfRead <= peer.pathMtu()),
                extra);
    }
}
