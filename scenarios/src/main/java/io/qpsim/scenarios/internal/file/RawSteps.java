package io.qpsim.scenarios.internal.file;

import io.qpsim.config.internal.Units;
import io.qpsim.scenarios.internal.run.Activity;
import io.qpsim.scenarios.internal.run.Application;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Player;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.scenarios.internal.run.StepFailure;
import io.qpsim.verbs.MemoryKey;
import io.qpsim.verbs.RawConnection;
import io.qpsim.verbs.RemoteAddress;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Field;
import io.qpsim.wire.Fields;
import io.qpsim.wire.Op;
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
                raw("tcp_connect", "to port name errno", RawSteps::connect).withShorthand("to"),
                raw("tcp_listen", "name port errno", RawSteps::listen),
                raw("tcp_accept", "name within", RawSteps::accept),
                raw("tcp_close", "connection", keys -> onConnection(keys, RawConnection::close)),
                raw("tcp_reset", "connection", keys -> onConnection(keys, RawConnection::reset)),
                raw(
                                "emit",
                                "op " + Patterns.FIELDS
                                        + " remote invalidate data hex private_data private_size ulpdu pieces count connection errno",
                                RawSteps::emit)
                        .withUnbuilt(Patterns.UNBUILT)
                        .withShorthand("op"),
                raw("expect_packet", Patterns.KEYS + " count connection within", RawSteps::expectPacket)
                        .withUnbuilt(Patterns.UNBUILT)
                        .withShorthand("op"),
                StepKind.unbuilt("play", "script to set packets"));
    }

    private static StepKind raw(String name, String keys, Function<Keys, Step> reader) {
        return StepKind.of(name, StepKind.Hosts.RAW, keys, reader);
    }

    private static Step connect(Keys keys) {
        Function<Player, PortAddress> peer = References.peer(keys);
        BiConsumer<Player, RawConnection> remember = remembering(keys);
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
        BiConsumer<Player, RawConnection> remember = remembering(keys);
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

    private static BiConsumer<Player, RawConnection> remembering(Keys keys) {
        List<Ref<RawConnection>> names = Stream.concat(Stream.of(LATEST), keys.optional("name", String::strip).stream())
                .map(name -> keys.declare(Kind.CONNECTION, name))
                .toList();
        return (player, connection) -> names.forEach(name -> player.board().put(name, connection));
    }

    private static Function<Player, RawConnection> connection(Keys keys) {
        Ref<RawConnection> ref = keys.optionalRef("connection", Kind.CONNECTION)
                .orElse(new Ref<>(Kind.CONNECTION, keys.scope.host(), LATEST));
        return player -> player.board()
                .find(ref)
                .orElseThrow(
                        () -> new StepFailure("the host has no TCP connection; put tcp_connect or tcp_accept first"));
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
            Stream.concat(Keys.list(Patterns.FIELDS).stream(), Stream.of("remote", "invalidate"))
                    .filter(keys::has)
                    .findFirst()
                    .ifPresent(field -> {
                        throw keys.error(field, "a field needs an op");
                    });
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
        if (!op.isFpdu() && !op.isStartupFrame()) {
            throw keys.error("op", "TCP itself sends " + op + "; use tcp_connect or tcp_accept");
        }
        if (op != Op.READ_REQUEST) {
            keys.oneOf("payload", "data", "hex", "private_data", "private_size", "size");
        }
        Fields given = Patterns.fields(keys);
        Fields fields = Payloads.small(keys, "data", "hex", "private_data", "private_size")
                .map(payload -> given.with(Field.PAYLOAD, payload))
                .orElse(given);
        Optional<Function<Player, RemoteAddress>> remote =
                keys.optional("remote", text -> References.remote(keys, text));
        Optional<Function<Player, MemoryKey>> key = keys.optional("invalidate", text -> References.key(keys, text))
                .or(() -> remote.map(address -> address.andThen(RemoteAddress::rkey)));
        return (player, connection) -> {
            Fields keyed = unlessGiven(
                    fields,
                    Field.STAG,
                    key.map(stag -> Integer.toUnsignedLong(stag.apply(player).bits())));
            connection.emit(
                    op,
                    unlessGiven(
                            keyed,
                            Field.TAGGED_OFFSET,
                            remote.filter(address -> op != Op.SEND)
                                    .map(address -> address.apply(player).address())));
        };
    }

    private static Fields unlessGiven(Fields fields, Field<Long> field, Optional<Long> value) {
        return fields.get(field)
                .or(() -> value)
                .map(chosen -> fields.with(field, chosen))
                .orElse(fields);
    }

    private static Step expectPacket(Keys keys) {
        Function<Player, RawConnection> connectionOf = connection(keys);
        PacketPattern pattern = Patterns.read(keys);
        List<Op> ops = keys.anyOf("op", Words::op);
        if (ops.equals(List.of(Op.SYN)) || ops.equals(List.of(Op.SYN_ACK))) {
            throw keys.error("op", "tcp_connect and tcp_accept take the handshake; expect it under expect.wire");
        }
        long count = keys.optional("count", Words::count).orElse(1L);
        return player -> Activity.each(count, () -> "a packet " + pattern, connectionOf.apply(player)::poll, packet -> {
            if (!pattern.matches(packet)) {
                throw new StepFailure("expected a packet " + pattern + ", but got "
                        + (pattern.matchesKind(packet) ? String.join(", ", pattern.differences(packet)) + " in " : "")
                        + packet.describe());
            }
            if (packet.op() == Op.TERMINATE || packet.op() == Op.RST) {
                player.observedFailureOf(packet.connection());
            }
        });
    }
}
