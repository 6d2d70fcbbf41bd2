package io.qpsim.scenarios.internal.steps;

import io.qpsim.codes.Transport;
import io.qpsim.scenarios.internal.run.Activity;
import io.qpsim.scenarios.internal.run.Application;
import io.qpsim.scenarios.internal.run.Heap;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Player;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.scenarios.internal.run.StepFailure;
import io.qpsim.verbs.QpAddress;
import io.qpsim.verbs.QpType;
import io.qpsim.verbs.RawConnection;
import io.qpsim.verbs.RawQp;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Field;
import io.qpsim.wire.Fields;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.Op;
import io.qpsim.wire.Packet;
import io.qpsim.wire.PacketPattern;
import io.qpsim.wire.PacketScript;
import io.qpsim.wire.PortAddress;
import java.util.List;
import java.util.Optional;

/** The steps of raw hosts. */
public sealed interface RawStep extends Step {
    /** The name under which a host also keeps its latest connection. */
    String LATEST = "";

    record Connect(Operand<PortAddress> peer, Ref<RawConnection> ref) implements RawStep {
        @Override
        public Activity start(Player player) {
            RawConnection connection = remember(player, ref, player.raw().connect(peer.in(player)));
            return Activity.returnOf(
                    "tcp_connect", connection.opened(), () -> player.observedFailureOf(connection.id()));
        }
    }

    record Listen(String name, int port) implements RawStep, Instant {
        @Override
        public void run(Player player) {
            player.raw().listen(port);
            PortAddress address = new PortAddress(player.raw().address(), port);
            List.of(name, "").forEach(known -> player.board().put(new Ref<>(Kind.PORT, player.name(), known), address));
        }
    }

    record Accept(Ref<RawConnection> ref) implements RawStep {
        @Override
        public Activity start(Player player) {
            if (player.board().find(new Ref<>(Kind.PORT, player.name(), "")).isEmpty()) {
                new Listen("listener", Application.DEFAULT_PORT).run(player);
            }
            return Activity.each(1, () -> "a TCP connection", player::accept, opened -> remember(player, ref, opened));
        }
    }

    record Close(Ref<RawConnection> ref, boolean withReset) implements RawStep, Instant {
        @Override
        public void run(Player player) {
            if (withReset) {
                connection(player, ref).reset();
            } else {
                connection(player, ref).close();
            }
        }
    }

    /** {@code each} sends one packet. */
    record Emit(Ref<RawConnection> ref, List<Integer> pieces, long count, Instant each) implements RawStep, Instant {
        @Override
        public void run(Player player) {
            connection(player, ref).cutInto(pieces);
            for (long i = 0; i < count; i++) {
                player.countStep();
                Heap.check(i);
                each.run(player);
            }
        }
    }

    record SendPacket(Ref<RawConnection> ref, Op op, Operand<Fields> fields, Fields payload)
            implements RawStep, Instant {
        @Override
        public void run(Player player) {
            connection(player, ref).emit(op, fields.in(player).and(payload));
        }
    }

    record SendBytes(Ref<RawConnection> ref, Bytes bytes, boolean isUlpdu) implements RawStep, Instant {
        @Override
        public void run(Player player) {
            if (isUlpdu) {
                connection(player, ref).emitUlpdu(bytes);
            } else {
                connection(player, ref).emitBytes(bytes);
            }
        }
    }

    record ExpectPacket(Ref<RawConnection> ref, PacketPattern pattern, Optional<Template> template, long count)
            implements RawStep {
        @Override
        public Activity start(Player player) {
            return Activity.each(count, () -> "a packet " + pattern, () -> poll(player), packet -> {
                if (!pattern.matches(packet)) {
                    throw new StepFailure("expected a packet " + pattern + ", but got "
                            + (pattern.matchesKind(packet)
                                    ? String.join(", ", pattern.differences(packet)) + " in "
                                    : "")
                            + packet.describe());
                }
                template.ifPresent(wanted ->
                        wanted.require(player, packet.get(Field.PAYLOAD).orElse(Bytes.EMPTY)));
                if (packet.isError()) {
                    player.observedFailureOf(packet.connection());
                }
            });
        }

        /** On InfiniBand a packet can come with no connection before it. */
        private Optional<Packet> poll(Player player) {
            if (!isOnIwarp(player) && player.board().find(latest(player)).isEmpty()) {
                return player.accept()
                        .flatMap(unasked ->
                                remember(player, latest(player), unasked).poll());
            }
            return connection(player, ref).poll();
        }
    }

    /** With no target, the packets go on the latest connection. */
    record Play(List<PacketScript.Entry> packets, Operand<Fields> set, Optional<Target> target)
            implements RawStep, Instant {
        @Override
        public void run(Player player) {
            RawQp standIn = target.isEmpty()
                    ? (RawQp) connection(player, latest(player))
                    : target.get().standIn(player);
            // At a host, the script's own DestQP stands, unless we have paired with a QP there.
            int qpn = target.flatMap(Target::qp)
                    .map(qp -> qp.in(player))
                    .orElse(standIn.peer().address())
                    .qpn();
            Fields aimed = (qpn == 0 ? Fields.NONE : Fields.NONE.with(Field.DEST_QP, (long) qpn)).and(set.in(player));
            // A packet that ends as bad is dropped like one with a bad CRC.
            packets.forEach(entry -> standIn.play(entry.bytes(), aimed, entry.badIcrc() || entry.endsBad()));
        }
    }

    /** A host, or one of its QPs. */
    record Target(Optional<Operand<QpAddress>> qp, Ref<Application.Qp> named, Ipv4Address host) {
        /** The one that has paired with it, or else a new one. */
        RawQp standIn(Player player) {
            return (RawQp) player.board().find(facing(player, named)).orElseGet(() -> {
                QpAddress peer = qp.map(given -> given.in(player)).orElse(new QpAddress(host, 0));
                return remember(
                        player, latest(player), player.raw().pair(new RawQp.Peer(peer, QpType.UD, 0, 4096, 0), 0));
            });
        }
    }

    /** Where the stand-in that has paired with a QP is kept. */
    static Ref<RawConnection> facing(Player player, Ref<Application.Qp> peer) {
        return new Ref<>(Kind.CONNECTION, player.name(), peer.host() + "\n" + peer.name());
    }

    static RawConnection remember(Player player, Ref<RawConnection> ref, RawConnection connection) {
        player.keep(connection);
        player.board().put(latest(player), connection);
        player.board().put(ref, connection);
        return connection;
    }

    private static RawConnection connection(Player player, Ref<RawConnection> ref) {
        return player.board()
                .find(ref)
                .orElseThrow(() -> new StepFailure("the host has no connection; put "
                        + (isOnIwarp(player) ? "tcp_connect or tcp_accept" : "pair") + " first"));
    }

    private static Ref<RawConnection> latest(Player player) {
        return new Ref<>(Kind.CONNECTION, player.name(), LATEST);
    }

    private static boolean isOnIwarp(Player player) {
        return player.simulation().transport() == Transport.IWARP;
    }
}
