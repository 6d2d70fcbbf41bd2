package io.qpsim.scenarios.internal.file;

import io.qpsim.config.internal.Units;
import io.qpsim.scenarios.internal.run.Activity;
import io.qpsim.scenarios.internal.run.Application;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Player;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.Runner;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.scenarios.internal.run.StepFailure;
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

    private RawSteps() {}

    static List<StepKind> kinds() {
        return List.of(
                raw("tcp_connect", "to port name errno", RawSteps::connect)
                        .withShorthand("to")
                        .onIwarp(),
                raw("tcp_listen", "name port errno", RawSteps::listen).onIwarp(),
                raw("tcp_accept", "name within", RawSteps::accept).onIwarp(),
                raw("tcp_close", "connection", keys -> onConnection(keys, RawConnection::close))
                        .onIwarp(),
                raw("tcp_reset", "connection", keys -> onConnection(keys, RawConnection::reset))
                        .onIwarp(),
                raw(
                                "emit",
                                "op " + RawFields.KEYS
                                        + " data hex private_data private_size ulpdu pieces count connection errno",
                                RawSteps::emit)
                        .withShorthand("op"),
                raw("expect_packet", Patterns.KEYS + " count connection within", RawSteps::expectPacket)
                        .withShorthand("op"));
    }

    /** Where the stand-in that has paired with a QP is kept. */
    static Ref<RawConnection> facing(Player player, Ref<Application.Qp> peer) {
        return new Ref<>(Kind.CONNECTION, player.name(), peer.host() + "\n" + peer.name());
    }

    private static StepKind raw(String name, String keys, Function<Keys, Step> reader) {
        return StepKind.of(name, StepKind.Hosts.RAW, keys, reader);
    }

    private static Step connect(Keys keys) {
        Function<Player, PortAddress> peer = References.peer(keys);
        LiveLimits.checkReachable(keys, "to");
        BiConsumer<Player, RawConnection> remember =
                remembering(keys, keys.optional("name", String::strip).orElse(LATEST));
        return player -> {
            RawConnection connection = player.raw().connect(peer.apply(player));
            remember.accept(player, connection);
            return Activity.returnOf(
                    "tcp_connect", connection.opened(), () -> player.observedFailureOf(connection.id()));
        };
    }

    private static Step listen(Keys keys) {
        String name = keys.declare(
                        Kind.LISTENER, keys.optional("name", String::strip).orElse("listener"))
                .name();
        int port = keys.optional("port", Words::port).orElse(Application.DEFAULT_PORT);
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
                remembering(keys, keys.optional("name", String::strip).orElse(LATEST));
        return player -> {
            if (player.board().find(new Ref<>(Kind.PORT, player.name(), "")).isEmpty()) {
                listen(player, "listener", Application.DEFAULT_PORT);
            }
            return Activity.each(
                    1,
                    () -> "a TCP connection",
                    player.raw()::accept,
                    connection -> remember.accept(player, connection));
        };
    }

    static BiConsumer<Player, RawConnection> remembering(Keys keys, String given) {
        List<Ref<RawConnection>> names = Stream.of(LATEST, given)
                .map(name -> keys.declare(Kind.CONNECTION, name))
                .toList();
        return (player, connection) -> names.forEach(name -> player.board().put(name, connection));
    }

    static Function<Player, RawConnection> connection(Keys keys) {
        Ref<RawConnection> ref = keys.optionalRef("connection", Kind.CONNECTION)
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
        List<Integer> pieces = keys.each("pieces", text -> (int) Units.size(text, 1, Integer.MAX_VALUE));
        long count = keys.optional("count", Words::count).orElse(1L);
        BiConsumer<Player, RawConnection> emitOne = emitter(keys);
        return Step.instant(player -> {
            RawConnection connection = connectionOf.apply(player);
            connection.cutInto(pieces);
            for (long i = 0; i < count; i++) {
                player.countStep();
                emitOne.accept(player, connection);
            }
        });
    }

    private static BiConsumer<Player, RawConnection> emitter(Keys keys) {
        if (!keys.has("op") && !keys.has("opcode")) {
            String key = keys.oneOf("ulpdu", "hex", "data")
                    .orElseThrow(() -> keys.error("", "emit needs an op, or bytes as hex"));
            Keys.list(RawFields.KEYS).stream().filter(keys::has).findFirst().ifPresent(field -> {
                throw keys.error(field, "a field needs an op");
            });
            if (keys.scope.symbols().live && !keys.scope.isIwarp() && !key.equals("ulpdu")) {
                throw keys.error(
                        key,
                        "on live RoCE the kernel writes a frame's headers; give the bytes from the BTH on, as ulpdu");
            }
            Bytes bytes = keys.get(key, key.equals("data") ? Bytes::utf8 : Bytes::hex);
            return key.equals("ulpdu")
                    ? (player, connection) -> connection.emitUlpdu(bytes)
                    : (player, connection) -> connection.emitBytes(bytes);
        }
        keys.oneOf("op", "ulpdu");
        Op op = keys.optional("op", Words::op).orElse(Op.UNKNOWN);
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
            throw keys.error("op", "a raw host cannot emit " + op + " on " + keys.scope.transport());
        }
        if (op != Op.READ_REQUEST) {
            keys.oneOf("payload", "data", "hex", "private_data", "private_size", "size");
        }
        Function<Player, Fields> fields = RawFields.read(keys, op != Op.SEND);
        Fields payload = Payloads.small(keys, "data", "hex", "private_data", "private_size")
                .map(bytes -> Fields.NONE.with(Field.PAYLOAD, bytes))
                .orElse(Fields.NONE);
        return (player, connection) -> connection.emit(op, fields.apply(player).and(payload));
    }

    private static Step expectPacket(Keys keys) {
        Function<Player, RawConnection> connectionOf = connection(keys);
        Optional<Template> template = Template.withHoles(keys, "payload", "data");
        PacketPattern pattern = Patterns.read(keys, template.isEmpty());
        List<Op> ops = keys.anyOf("op", Words::op);
        if (ops.equals(List.of(Op.SYN)) || ops.equals(List.of(Op.SYN_ACK))) {
            throw keys.error("op", "tcp_connect and tcp_accept take the handshake; expect it under expect.wire");
        }
        long count = keys.optional("count", Words::count).orElse(1L);
        Ref<RawConnection> latest = new Ref<>(Kind.CONNECTION, keys.scope.host(), LATEST);
        Function<Player, Optional<Packet>> poll = player -> {
            // On InfiniBand a packet can come with no connection before it.
            if (!keys.scope.isIwarp() && player.board().find(latest).isEmpty()) {
                return player.raw().accept().flatMap(unasked -> {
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
            if (Runner.OPS_OF_FAILURE.contains(packet.op())) {
                player.observedFailureOf(packet.connection());
            }
        });
    }
}
