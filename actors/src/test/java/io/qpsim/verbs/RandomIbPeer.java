package io.qpsim.verbs;

import io.qpsim.streams.internal.codec.ib.CmMessage;
import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.codec.ib.IbOpcode;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.codec.ib.IpCmHeader;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Field;
import io.qpsim.wire.Fields;
import io.qpsim.wire.Gid;
import io.qpsim.wire.Op;
import io.qpsim.wire.Packet;
import java.util.ArrayList;
import java.util.List;

/** A raw InfiniBand host whose packets are legal, nearly legal or noise. */
final class RandomIbPeer {
    private static final List<Field<Long>> NUMBERS = List.of(
            Field.OPCODE,
            Field.PSN,
            Field.PSN,
            Field.SYNDROME,
            Field.MSN,
            Field.RKEY,
            Field.VA,
            Field.DMA_LENGTH,
            Field.XRC_SRQ,
            Field.DEST_QP,
            Field.QKEY,
            Field.PKEY,
            Field.PAD,
            Field.TVER);

    private final RawHost raw;
    private final Choices choose;
    private final List<RemoteAddress> keys;
    private final List<RawQp> standIns = new ArrayList<>();

    /** The communication ids that the other side has used. */
    private final List<Long> ids = new ArrayList<>(List.of(0L));

    /** One packet in about this many is spoilt. */
    private final int patience;

    private int packetsLeft = 200;

    RandomIbPeer(RawHost raw, long seed, List<RemoteAddress> keys) {
        this.raw = raw;
        this.keys = keys;
        choose = new Choices(seed, raw.name());
        patience = choose.of(2, 6, 30);
    }

    QpAddress face(QueuePair qp, Pairing pairing) {
        standIns.add(raw.pair(
                new RawQp.Peer(qp.address(), qp.type(), pairing.firstPsn(), pairing.pathMtu(), Pairing.Q_KEY),
                pairing.firstPsn()));
        return standIns.get(standIns.size() - 1).address();
    }

    void start() {
        raw.onReady(() ->
                standIns.forEach(standIn -> End.drain(standIn::poll).forEach(packet -> answer(standIn, packet))));
        raw.execute(this::tick);
    }

    private void tick() {
        RawQp standIn = choose.of(standIns);
        for (int burst = choose.of(1, 1, 3, 10); burst > 0; burst--) {
            if (choose.oneIn(8)) {
                manage(standIn, choose.of(CmMessage.Kind.values()));
            } else if (choose.oneIn(2 * patience)) {
                noise(standIn);
            } else {
                request(standIn);
            }
        }
        if (packetsLeft > 0) {
            raw.after(choose.pause(), this::tick);
        }
    }

    private void answer(RawQp standIn, Packet packet) {
        switch (packet.op()) {
            case SEND, WRITE -> emit(standIn, choose.of(Op.ACK, Op.ACK, Op.ACK, Op.NAK, Op.RNR_NAK), Fields.NONE);
            case READ_REQUEST -> {
                for (int i = choose.of(1, 1, 3, 12); i > 0; i--) {
                    emit(standIn, Op.READ_RESPONSE, Fields.NONE);
                }
            }
            case ATOMIC_REQUEST -> emit(standIn, Op.ATOMIC_RESPONSE, Fields.NONE);
            case CM_REQ, CM_REP, CM_DREQ -> {
                packet.get(Field.PAYLOAD).filter(mad -> mad.length() == 256).ifPresent(mad -> ids.add(mad.u32(24)));
                manage(
                        standIn,
                        packet.op() == Op.CM_REQ
                                ? CmMessage.Kind.REP
                                : packet.op() == Op.CM_REP ? CmMessage.Kind.RTU : CmMessage.Kind.DREP);
            }
            default -> {}
        }
    }

    private void request(RawQp standIn) {
        Op op = choose.of(Op.SEND, Op.SEND, Op.WRITE, Op.WRITE, Op.READ_REQUEST, Op.ATOMIC_REQUEST);
        Fields fields = Fields.NONE;
        if (op != Op.SEND) {
            RemoteAddress target = choose.oneIn(patience)
                    ? choose.of(keys).at(choose.of(-8, 0, 1, 4088, 4092, 4096, RandomIbApplication.SIZE - 4))
                    : keys.get(choose.below(2));
            fields = fields.with(Field.VA, target.address())
                    .with(Field.RKEY, Integer.toUnsignedLong(target.rkey().bits()));
        }
        if (op == Op.ATOMIC_REQUEST) {
            fields = fields.with(choose.of(Field.ADD, Field.SWAP), choose.any());
        } else if (op == Op.READ_REQUEST) {
            fields = fields.with(Field.SIZE, choose.of(0L, 8L, 3000L));
        } else {
            boolean last = !choose.oneIn(5);
            fields = fields.with(Field.LAST, last)
                    .with(
                            Field.PAYLOAD,
                            choose.bytes(
                                    last
                                            ? choose.of(0, 1, 8, 256)
                                            : standIn.peer().pathMtu()));
            fields = (last && choose.oneIn(4)) ? fields.with(Field.IMM, 1L) : fields;
        }
        boolean xrc = standIn.peer().type() == QpType.XRC_RECV;
        emit(standIn, op, xrc ? fields.with(Field.XRC_SRQ, choose.oneIn(patience) ? 3L : 2L) : fields);
    }

    private void emit(RawQp standIn, Op op, Fields fields) {
        if (packetsLeft-- <= 0) {
            return;
        }
        try {
            standIn.emit(op, choose.oneIn(patience) ? fields.with(choose.of(NUMBERS), number() & 0xFF) : fields);
        } catch (VerbsException noSuchField) {
            // This packet has no such field.
        }
    }

    /** Any opcode with any fields, at a PSN that has a chance; or such a packet cut short; or any bytes. */
    private void noise(RawQp standIn) {
        int size = choose.of(0, 0, 1, 8, 256, 1024, 1028);
        int service = choose.of(0x00, 0x00, 0x20, 0x60, 0xA0, choose.below(8) << 5);
        RemoteAddress target = choose.of(keys);
        IbPacket.Builder packet = IbPacket.builder(IbOpcode.of(service + choose.below(26)), size)
                .payload(choose.bytes(size))
                .set(IbField.DEST_QP, standIn.peer().address().qpn())
                .set(IbField.PSN, standIn.peer().firstPsn() + choose.below(choose.of(2, 8, 30)))
                .set(IbField.Q_KEY, Pairing.Q_KEY)
                .set(IbField.XRC_SRQ, 2)
                .set(IbField.VA, target.address())
                .set(IbField.R_KEY, target.rkey().bits())
                .set(IbField.INVALIDATE_R_KEY, target.rkey().bits())
                .set(IbField.DMA_LENGTH, size);
        for (int i = choose.below(3); i > 0; i--) {
            packet.set(choose.of(IbField.values()), number());
        }
        Bytes bytes = packet.build().bytes();
        packetsLeft--;
        if (choose.oneIn(10)) {
            standIn.emitBytes(choose.bytes(choose.below(100)));
        } else {
            standIn.emitUlpdu(choose.oneIn(5) ? bytes.slice(0, choose.below(bytes.length())) : bytes);
        }
    }

    /** A message to QP 1. Its ACK timeout is never 0, with which a request could rightly wait for ever. */
    private void manage(RawQp standIn, CmMessage.Kind kind) {
        if (packetsLeft-- <= 0) {
            return;
        }
        Gid own = Gid.of(standIn.address().host());
        CmMessage mad = CmMessage.of(
                        kind,
                        kind == CmMessage.Kind.REQ || kind == CmMessage.Kind.SIDR_REQ
                                ? new IpCmHeader(packetsLeft, own, own).encode()
                                : Bytes.EMPTY)
                .with(CmMessage.Part.LOCAL_ID, choose.below(4))
                .with(CmMessage.Part.REMOTE_ID, choose.oneIn(3) ? choose.of(ids) : ids.get(ids.size() - 1));
        if (kind == CmMessage.Kind.REQ) {
            mad = mad.with(CmMessage.Part.REQ_SERVICE_ID, 0x0106_0000L + End.PORT)
                    .with(CmMessage.Part.REQ_QPN, standIn.address().qpn())
                    .with(CmMessage.Part.REQ_MTU, 1 + choose.below(5))
                    .with(CmMessage.Part.REQ_RESPONDER_RESOURCES, 4);
        }
        while (choose.oneIn(patience)) {
            mad = mad.with(choose.of(CmMessage.Part.values()), number());
        }
        IbPacket.Builder packet = mad.with(CmMessage.Part.REQ_ACK_TIMEOUT, 1 + choose.below(31))
                .toPacket(0)
                .edit();
        if (choose.oneIn(4 * patience)) {
            packet.set(choose.of(IbField.values()), number());
        }
        standIn.emitUlpdu(packet.build().bytes());
    }

    private long number() {
        return choose.of(0L, 1L, -1L, 0x61L, 1L << 23, 1L << 31, (long) choose.below(32), choose.any());
    }
}
