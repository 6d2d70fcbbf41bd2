package io.qpsim.verbs;

import io.qpsim.wire.Bytes;
import io.qpsim.wire.Field;
import io.qpsim.wire.Fields;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.Op;
import io.qpsim.wire.Packet;
import io.qpsim.wire.PortAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Opens and takes connections, and on each sends legal traffic with some share of anything else. */
final class RandomRawPeer {
    private static final List<Op> FPDUS =
            Stream.of(Op.values()).filter(Op::isFpdu).toList();

    private final RawHost host;
    private final Choices choose;
    private final List<RemoteAddress> keys;
    private final List<Talk> talks = new ArrayList<>();

    RandomRawPeer(RawHost host, long seed, List<RemoteAddress> keys) {
        this.host = host;
        this.keys = keys;
        choose = new Choices(seed, host.name());
    }

    void start(Ipv4Address other) {
        host.listen(End.PORT);
        host.onReady(this::onReady);
        for (int i = choose.below(4); i > 0; i--) {
            host.after(
                    choose.pause().plusNanos(1),
                    () -> talks.add(new Talk(host.connect(new PortAddress(other, End.PORT)), true)));
        }
    }

    private void onReady() {
        host.accept().ifPresent(connection -> talks.add(new Talk(connection, false)));
        talks.forEach(Talk::listen);
    }

    private final class Talk {
        private final RawConnection connection;
        private final boolean initiator;
        private final int patience = choose.of(2, 8, 30);
        private final ArrayDeque<Op> owed = new ArrayDeque<>();
        private boolean sentFrame;
        private boolean gotFrame;
        private int stepsLeft = 40;

        Talk(RawConnection connection, boolean initiator) {
            this.connection = connection;
            this.initiator = initiator;
            host.after(choose.pause(), this::tick);
        }

        void listen() {
            for (Packet packet : End.drain(connection::poll)) {
                gotFrame |= packet.op().isStartupFrame();
                switch (packet.op()) {
                    case READ_REQUEST -> owed.add(Op.READ_RESPONSE);
                    case ATOMIC_REQUEST -> owed.add(Op.ATOMIC_RESPONSE);
                    case FIN -> {
                        if (choose.oneIn(2)) {
                            connection.close();
                        }
                    }
                    default -> {}
                }
                if (choose.oneIn(2)) {
                    step();
                }
            }
        }

        private void tick() {
            step();
            if (stepsLeft > 0) {
                host.after(choose.pause(), this::tick);
            }
        }

        private void step() {
            if (stepsLeft-- <= 0) {
                return;
            }
            connection.cutInto(choose.oneIn(3) ? List.of(1 + choose.below(20), 1 + choose.below(20), 900) : List.of());
            try {
                if (choose.oneIn(patience)) {
                    misbehave();
                } else if (connection.opened().result().isPresent() || !initiator) {
                    behave(Fields.NONE);
                }
            } catch (VerbsException refused) {
                // The packet has no such field.
            }
        }

        private void behave(Fields changes) {
            if (!sentFrame && (initiator || gotFrame)) {
                Fields frame = Fields.NONE
                        .with(Field.MARKERS, choose.oneIn(2))
                        .with(Field.CRC, choose.oneIn(2))
                        .with(Field.SIZE, choose.of(0L, 7L, 500L));
                emit(
                        initiator ? Op.MPA_REQUEST : Op.MPA_REPLY,
                        initiator && choose.oneIn(2) ? frame.with(Field.PEER_TO_PEER, choose.oneIn(2)) : frame,
                        changes);
                sentFrame = true;
            } else if (!owed.isEmpty()) {
                emit(owed.remove(), Fields.NONE, changes);
            } else if (sentFrame && gotFrame) {
                Op op = choose.of(Op.WRITE, Op.WRITE, Op.READ_REQUEST, Op.READ_REQUEST, Op.SEND, Op.ATOMIC_REQUEST);
                emit(op, aim(op, keys.get(0)), changes);
            }
        }

        private void misbehave() {
            Op op = choose.of(FPDUS);
            switch (choose.below(12)) {
                case 0 -> connection.close();
                case 1 -> connection.reset();
                case 2 -> connection.emitBytes(choose.bytes(choose.of(1, 19, 20, 600)));
                case 3 -> connection.emitUlpdu(choose.bytes(choose.below(60)));
                case 4 ->
                    connection.emitUlpdu(Bytes.wrap(
                                    new byte[] {choose.of((byte) 0x41, (byte) 0xC1), (byte) (0x40 + choose.below(16))})
                            .concat(choose.bytes(choose.below(60))));
                case 5 -> emit(choose.of(Op.MPA_REQUEST, Op.MPA_REPLY), Fields.NONE, Fields.NONE);
                case 6 -> emit(op, Fields.NONE, choose.oneIn(2) ? Fields.NONE : mutation(choose));
                case 7 ->
                    emit(op, aim(op, choose.of(keys).at(choose.of(0, -1, RandomApplication.SIZE - 4))), Fields.NONE);
                default -> behave(mutation(choose));
            }
        }

        private Fields aim(Op op, RemoteAddress target) {
            Fields fields = op == Op.ATOMIC_REQUEST
                    ? Fields.NONE.with(Field.ADD, 1L)
                    : Fields.NONE.with(Field.SIZE, choose.of(0L, 8L, 8L, 2000L, 40_000L));
            return op == Op.SEND
                    ? fields
                    : fields.with(
                                    Field.STAG,
                                    Integer.toUnsignedLong(target.rkey().bits()))
                            .with(Field.TAGGED_OFFSET, target.address());
        }

        private void emit(Op op, Fields legal, Fields changes) {
            Fields fields = legal;
            for (Field<?> field : changes.names()) {
                fields = with(fields, field, changes.get(field).orElseThrow());
            }
            connection.emit(op, fields);
        }
    }

    /** One field, at a value that is likely to be on a boundary. */
    static Fields mutation(Choices choose) {
        if (choose.oneIn(3)) {
            return Fields.NONE.with(
                    choose.of(
                            Field.LAST,
                            Field.LAST,
                            Field.TAGGED,
                            Field.CRC,
                            Field.REJECT,
                            Field.ENHANCED,
                            Field.PEER_TO_PEER),
                    choose.oneIn(2));
        }
        Field<Long> field = choose.of(
                Field.OPCODE,
                Field.DDP_VERSION,
                Field.RDMAP_VERSION,
                Field.QN,
                Field.MSN,
                Field.MO,
                Field.STAG,
                Field.TAGGED_OFFSET,
                Field.SINK_OFFSET,
                Field.SIZE,
                Field.ATOMIC_OPCODE,
                Field.REQUEST_ID,
                Field.REVISION,
                Field.IRD,
                Field.ORD);
        long value =
                choose.oneIn(2) ? choose.below(10) : choose.of(-1L, 0x7FFF_FFFFL, 0x8000_0000L, 513L, choose.any());
        return Fields.NONE.with(field, field.equals(Field.TAGGED_OFFSET) ? value : value & 0xFFFF_FFFFL);
    }

    private static <T> Fields with(Fields fields, Field<T> field, Object value) {
        return fields.with(field, field.cast(value));
    }
}
