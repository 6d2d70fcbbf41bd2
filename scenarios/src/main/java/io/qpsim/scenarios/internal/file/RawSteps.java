package io.qpsim.scenarios.internal.file;

import static io.qpsim.scenarios.internal.file.CommonKeys.COUNT;
import static io.qpsim.scenarios.internal.file.CommonKeys.ERRNO;
import static io.qpsim.scenarios.internal.file.CommonKeys.NAME;
import static io.qpsim.scenarios.internal.file.CommonKeys.PORT;
import static io.qpsim.scenarios.internal.file.CommonKeys.SIZE;
import static io.qpsim.scenarios.internal.file.CommonKeys.TO;
import static io.qpsim.scenarios.internal.file.CommonKeys.WITHIN;
import static io.qpsim.scenarios.internal.file.Patterns.OP;
import static io.qpsim.scenarios.internal.file.Payloads.DATA;
import static io.qpsim.scenarios.internal.file.Payloads.HEX;
import static io.qpsim.scenarios.internal.file.Payloads.PRIVATE_DATA;
import static io.qpsim.scenarios.internal.file.Payloads.PRIVATE_SIZE;

import io.qpsim.scenarios.internal.run.Activity;
import io.qpsim.scenarios.internal.run.Application;
import io.qpsim.scenarios.internal.run.Heap;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Player;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.scenarios.internal.run.StepFailure;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.verbs.RawConnection;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Field;
import io.qpsim.wire.Fields;
import io.qpsim.wire.Op;
import io.qpsim.wire.Packet;
import io.qpsim.wire.PacketPattern;
import io.qpsim.wire.PortAddress;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** The steps of raw hosts. One that names no {@code connection} means the latest. */
final class RawSteps {
    private static final String LATEST = "";

    private static final Key<String> CONNECTION =
            Values.NAME.key("connection", "The name of a connection (the latest).");
    private static final Key<Bytes> ULPDU =
            Values.BYTES.key("ulpdu", "In hex, the bytes of one FPDU, or of one packet from its BTH on.");
    private static final Key<Integer> PIECES = Values.size(1, Integer.MAX_VALUE)
            .key("pieces", "The sizes of the TCP segments; the last repeats.")
            .list();
    private static final Key<Bytes> PAYLOAD = Patterns.key(Field.PAYLOAD);
    private static final List<Key<Bytes>> BARE_BYTES = List.of(ULPDU, HEX.readBy(Bytes::hex), DATA.readBy(Bytes::utf8));

    private RawSteps() {}

    static List<StepKind> kinds() {
        Form emit = Form.of(OP)
                .and(RawFields.FORM.keys())
                .and(DATA, HEX, PRIVATE_DATA, PRIVATE_SIZE, ULPDU, PIECES, COUNT, CONNECTION, ERRNO);
        return List.of(
                StepKind.raw(
                                "tcp_connect",
                                "open a TCP connection, and wait for the handshake.",
                                Form.of(TO.required(), PORT, NAME, ERRNO),
                                RawSteps::connect)
                        .withShorthand(TO)
                        .onIwarp(),
                StepKind.raw("tcp_listen", "listen for TCP connections.", Form.of(NAME, PORT, ERRNO), RawSteps::listen)
                        .onIwarp(),
                StepKind.raw("tcp_accept", "wait for a TCP connection.", Form.of(NAME, WITHIN), RawSteps::accept)
                        .onIwarp(),
                StepKind.raw(
                                "tcp_close",
                                "send a FIN.",
                                Form.of(CONNECTION),
                                keys -> onConnection(keys, RawConnection::close))
                        .onIwarp(),
                StepKind.raw(
                                "tcp_reset",
                                "send a reset.",
                                Form.of(CONNECTION),
                                keys -> onConnection(keys, RawConnection::reset))
                        .onIwarp(),
                StepKind.raw(
                                "emit",
                                "send a packet, with legal values in the fields that are left out.",
                                emit,
                                RawSteps::emit)
                        .withShorthand(OP),
                StepKind.raw(
                                "expect_packet",
                                "wait for the next packet, and check it.",
                                Patterns.FORM.and(COUNT, CONNECTION, WITHIN),
                                RawSteps::expectPacket)
                        .withShorthand(OP));
    }

    /** Where the stand-in that has paired with a QP is kept. */
    static Ref<RawConnection> facing(Player player, Ref<Application.Qp> peer) {
        return new Ref<>(Kind.CONNECTION, player.name(), peer.host() + "\n" + peer.name());
    }

    private static Step connect(Keys keys) {
        Function<Player, PortAddress> peer = References.peer(keys);
        LiveLimits.checkReachable(keys);
        BiConsumer<Player, RawConnection> remember =
                remembering(keys, keys.optional(NAME).orElse(LATEST));
        return player -> {
            RawConnection connection = player.raw().connect(peer.apply(player));
            remember.accept(player, connection);
            return Activity.returnOf(
                    "tcp_connect", connection.opened(), () -> player.observedFailureOf(connection.id()));
        };
    }

    private static Step listen(Keys keys) {
        String name = keys.declareNamed(Kind.LISTENER, "listener").name();
        int port = keys.optional(PORT).orElse(Application.DEFAULT_PORT);
        return Step.instant(player -> listen(player, name, port));
    }

    private static void listen(Player player, String name, int port) {
        player.raw().listen(port);
        List.of(name, "")
                .forEach(known -> player.board()
                        .put(
                                new Ref<>(Kind.PORT, player.name(), known),
                                new PortAddress(player.raw().address(), port)));
    }

    private static Step accept(Keys keys) {
        BiConsumer<Player, RawConnection> remember =
                remembering(keys, keys.optional(NAME).orElse(LATEST));
        return player -> {
            if (player.board().find(new Ref<>(Kind.PORT, player.name(), "")).isEmpty()) {
                listen(player, "listener", Application.DEFAULT_PORT);
            }
            return Activity.each(
                    1, () -> "a TCP connection", player::accept, connection -> remember.accept(player, connection));
        };
    }

    static BiConsumer<Player, RawConnection> remembering(Keys keys, String given) {
        List<Ref<RawConnection>> names = Stream.of(LATEST, given)
                .map(name -> keys.declare(Kind.CONNECTION, name))
                .toList();
        return (player, connection) -> {
            player.keep(connection);
            names.forEach(name -> player.board().put(name, connection));
        };
    }

    static Function<Player, RawConnection> connection(Keys keys) {
        Ref<RawConnection> ref = keys.optionalRef(CONNECTION, Kind.CONNECTION)
                .orElse(new Ref<>(Kind.CONNECTION, keys.scope.host(), LATEST));
        return player -> player.board()
                .find(ref)
                .orElseThrow(() -> new StepFailure("the host has no connection; put "
                        + (keys.scope.isIwarp() ? "tcp_connect or tcp_accept" : "pair") + " first"));
    }

    private static Step onConnection(Keys keys, Consumer<RawConnection> action) {
        Function<Player, RawConnection> connection = connection(keys);
        return Step.instant(player -> action.accept(connection.apply(player)));
    }

    private static Step emit(Keys keys) {
        Function<Player, RawConnection> connectionOf = connection(keys);
        List<Integer> pieces = keys.each(PIECES);
        long count = keys.optional(COUNT).orElse(1L);
        BiConsumer<Player, RawConnection> emitOne = emitter(keys);
        return Step.instant(player -> {
            RawConnection connection = connectionOf.apply(player);
            connection.cutInto(pieces);
            for (long i = 0; i < count; i++) {
                player.countStep();
                Heap.check(i);
                emitOne.accept(player, connection);
            }
        });
    }

    private static BiConsumer<Player, RawConnection> emitter(Keys keys) {
        if (!keys.has(OP) && !keys.has(Patterns.key(Field.OPCODE))) {
            Key<Bytes> key = keys.oneOf(BARE_BYTES).orElseThrow(() -> keys.error("emit needs an op, or bytes as hex"));
            RawFields.FORM.keys().stream().filter(keys::has).findFirst().ifPresent(field -> {
                throw keys.error(field, "a field needs an op");
            });
            if (keys.scope.symbols().live && !keys.scope.isIwarp() && !key.equals(ULPDU)) {
                throw keys.error(
                        key,
                        "on live RoCE the kernel writes a frame's headers; give the bytes from the BTH on, as ulpdu");
            }
            Bytes bytes = keys.get(key);
            return key.equals(ULPDU)
                    ? (player, connection) -> connection.emitUlpdu(bytes)
                    : (player, connection) -> connection.emitBytes(bytes);
        }
        keys.atMostOne(OP, ULPDU);
        Op op = keys.optional(OP).orElse(Op.UNKNOWN);
        if (op == Op.FIN || op == Op.RST) {
            return op == Op.FIN
                    ? (player, connection) -> connection.close()
                    : (player, connection) -> connection.reset();
        }
        boolean onInfiniband = (op.isFpdu() && op != Op.TERMINATE && op != Op.IMMEDIATE)
                || op == Op.ACK
                || op == Op.NAK
                || op == Op.RNR_NAK;
        if (keys.scope.isIwarp() ? !(op.isFpdu() || op.isStartupFrame()) : !onInfiniband) {
            throw keys.error(OP, "a raw host cannot emit " + op + " on " + keys.scope.transport());
        }
        if (op != Op.READ_REQUEST) {
            keys.atMostOne(PAYLOAD, DATA, HEX, PRIVATE_DATA, PRIVATE_SIZE, SIZE);
        }
        Function<Player, Fields> fields = RawFields.read(keys, op != Op.SEND);
        Fields payload = Payloads.small(keys, List.of(DATA, HEX, PRIVATE_DATA, PRIVATE_SIZE))
                .map(bytes -> Fields.NONE.with(Field.PAYLOAD, bytes))
                .orElse(Fields.NONE);
        return (player, connection) -> connection.emit(op, fields.apply(player).and(payload));
    }

    private static Step expectPacket(Keys keys) {
        Function<Player, RawConnection> connectionOf = connection(keys);
        Optional<Template> template = Template.withHoles(keys, List.of(PAYLOAD, DATA));
        PacketPattern pattern = Patterns.read(keys, template.isEmpty());
        Possible.checkOp(keys, OP);
        PacketFields.check(keys, pattern);
        List<Op> ops = keys.anyOf(OP);
        if (ops.equals(List.of(Op.SYN)) || ops.equals(List.of(Op.SYN_ACK))) {
            throw keys.error(OP, "tcp_connect and tcp_accept take the handshake; expect it under expect.wire");
        }
        long count = keys.optional(COUNT).orElse(1L);
        Ref<RawConnection> latest = new Ref<>(Kind.CONNECTION, keys.scope.host(), LATEST);
        Function<Player, Optional<Packet>> poll = player -> {
            // On InfiniBand a packet can come with no connection before it.
            if (!keys.scope.isIwarp() && player.board().find(latest).isEmpty()) {
                return player.accept().flatMap(unasked -> {
                    player.keep(unasked);
                    player.board().put(latest, unasked);
                    return unasked.poll();
                });
            }
            return connectionOf.apply(player).poll();
        };
        return player -> Activity.each(count, () -> "a packet " + pattern, () -> poll.apply(player), packet -> {
            if (!pattern.matches(packet)) {
                throw new StepFailure("expected a packet " + pattern + ", but got "
                        + (pattern.matchesKind(packet) ? String.join(", ", pattern.differences(packet)) + " in " : "")
                        + packet.describe());
            }
            template.ifPresent(
                    wanted -> wanted.require(player, packet.get(Field.PAYLOAD).orElse(Bytes.EMPTY)));
            if (packet.isError()) {
                player.observedFailureOf(packet.connection());
            }
        });
    }
}
