package io.qpsim.scenarios.internal.file;

import io.qpsim.config.internal.Units;
import io.qpsim.scenarios.internal.run.Activity;
import io.qpsim.scenarios.internal.run.Application;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Player;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.scenarios.internal.run.StepFailure;
import io.qpsim.verbs.QpAddress;
import io.qpsim.verbs.QpAttribute;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.verbs.QpType;
import io.qpsim.verbs.QueuePair;
import io.qpsim.verbs.RawConnection;
import io.qpsim.verbs.RawQp;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** {@code pair}: the exchange of addresses that programs make themselves, without the connection manager. */
final class PairSteps {
    private static final long DEFAULT_QKEY = 0x11111111;

    private PairSteps() {}

    static StepKind kind() {
        return StepKind.of(
                        "pair",
                        StepKind.Hosts.ALL,
                        "with ah_attr dest_qp_num rq_psn qp timeout retry_cnt rnr_retry min_rnr_timer max_rd_atomic max_dest_rd_atomic path_mtu sq_psn qkey errno",
                        keys -> keys.has("ah_attr") || keys.has("dest_qp_num")
                                ? pairByNumber(keys)
                                : keys.scope.isRaw() ? standIn(keys) : pair(keys))
                .withShorthand("with")
                .onInfiniband();
    }

    /** A UD QP needs no peer, and a peer's UD QP may serve many. */
    private static Step pair(Keys keys) {
        Ref<Application.Qp> own = keys.qp();
        Optional<Ref<Application.Qp>> with = keys.optional("with", text -> References.peerQp(keys, text));
        Map<QpAttribute, Long> given = ModifyStep.numbers(keys);
        return player -> {
            Application.Qp qp = player.application().qp(own);
            QueuePair verbs = qp.verbs;
            int psn = (int) (long) given.getOrDefault(
                    QpAttribute.SQ_PSN, player.simulation().draw("PSNs of " + player.name(), 1 << 24));
            RawQp.Peer ours = new RawQp.Peer(
                    verbs.address(),
                    verbs.type(),
                    psn,
                    (int) (long) given.getOrDefault(QpAttribute.PATH_MTU, (long)
                            player.application().host.pathMtu()),
                    (int) (long) given.getOrDefault(QpAttribute.QKEY, DEFAULT_QKEY));
            if (with.isEmpty() && verbs.type() != QpType.UD) {
                throw new StepFailure("pair needs the key 'with', unless its QP is UD");
            }
            Exchange exchange = new Exchange(player, own, with.orElse(own));
            exchange.offer(ours);
            return exchange.peersOffer(verbs.type() == QpType.UD, peer -> {
                qp.peer = with.map(named -> peer.address());
                QpAttributes psns =
                        QpAttributes.NONE.with(QpAttribute.SQ_PSN, psn).with(QpAttribute.RQ_PSN, peer.firstPsn());
                return Activity.returnOf("pair", verbs.pair(peer.address(), psns.and(attributes(given))))
                        .then(() -> exchange.finish(verbs.type() == QpType.UD));
            });
        };
    }

    private static Step standIn(Keys keys) {
        Ref<Application.Qp> own =
                keys.declare(Kind.QP, keys.optional("qp", String::strip).orElse("qp"));
        Ref<Application.Qp> with = keys.get("with", text -> References.peerQp(keys, text));
        Map<QpAttribute, Long> given = ModifyStep.numbers(keys);
        BiConsumer<Player, RawConnection> remember = RawSteps.remembering(keys, own.name());
        return player -> {
            Exchange exchange = new Exchange(player, own, with);
            return exchange.peersOffer(false, peer -> {
                int psn = (int) (long) given.getOrDefault(QpAttribute.SQ_PSN, 0L);
                RawQp standIn = player.raw().pair(peer, psn);
                remember.accept(player, standIn);
                player.board().put(RawSteps.facing(player, with), standIn);
                exchange.offer(new RawQp.Peer(standIn.address(), peer.type(), psn, peer.pathMtu(), peer.qkey()));
                return exchange.finish(false);
            });
        };
    }

    /** A QP that is not in the scenario, such as a live peer's, by what its owner has told us. */
    private static Step pairByNumber(Keys keys) {
        keys.oneOf("with", "ah_attr");
        QpAddress peer = new QpAddress(
                keys.get("ah_attr", text -> References.address(keys, text)),
                keys.get("dest_qp_num", text -> (int) Units.number(text, 0, 0xFF_FFFF)));
        Map<QpAttribute, Long> given = ModifyStep.numbers(keys);
        if (keys.scope.isRaw()) {
            BiConsumer<Player, RawConnection> remember = RawSteps.remembering(
                    keys, keys.optional("qp", String::strip).orElse("qp"));
            RawQp.Peer told = new RawQp.Peer(
                    peer,
                    QpType.RC,
                    given.getOrDefault(QpAttribute.RQ_PSN, 0L).intValue(),
                    given.getOrDefault(QpAttribute.PATH_MTU, 1024L).intValue(),
                    (int) DEFAULT_QKEY);
            return Step.instant(player -> remember.accept(
                    player,
                    player.raw()
                            .pair(
                                    told,
                                    given.getOrDefault(QpAttribute.SQ_PSN, 0L).intValue())));
        }
        Ref<Application.Qp> own = keys.qp();
        return player -> {
            Application.Qp qp = player.application().qp(own);
            qp.peer = Optional.of(peer);
            return Activity.returnOf("pair", qp.verbs.pair(peer, attributes(given)));
        };
    }

    private static QpAttributes attributes(Map<QpAttribute, Long> numbers) {
        return numbers.entrySet().stream()
                .map(number -> QpAttributes.NONE.with(number.getKey(), number.getValue()))
                .reduce(QpAttributes.NONE, QpAttributes::and);
    }

    /** One meeting of two QPs on the board. Each meeting of the same two has a name of its own, so that they can pair again after a reset. */
    private static final class Exchange {
        private final Player player;
        private final Ref<Application.Qp> own;
        private final Ref<Application.Qp> peer;
        private final int meeting;

        Exchange(Player player, Ref<Application.Qp> own, Ref<Application.Qp> peer) {
            this.player = player;
            this.own = own;
            this.peer = peer;
            int count = 0;
            while (player.board().find(slot(Kind.OFFER, own, peer, count)).isPresent()) {
                count++;
            }
            meeting = count;
        }

        void offer(RawQp.Peer ours) {
            publish(Kind.OFFER, ours);
        }

        Activity peersOffer(boolean toAnyone, Function<RawQp.Peer, Activity> then) {
            return player.await(peers(Kind.OFFER, toAnyone), this::awaited, then);
        }

        Activity finish(boolean toAnyone) {
            publish(Kind.READY, true);
            return player.await(peers(Kind.READY, toAnyone), this::awaited, ready -> Activity.DONE);
        }

        private <T> void publish(Kind<T> kind, T value) {
            player.board().put(slot(kind, own, peer, meeting), value);
            player.board().put(new Ref<>(kind, own.host(), own.name()), value);
        }

        private <T> Ref<T> peers(Kind<T> kind, boolean toAnyone) {
            return toAnyone ? new Ref<>(kind, peer.host(), peer.name()) : slot(kind, peer, own, meeting);
        }

        private String awaited() {
            return peer.host() + "." + peer.name() + " to pair with " + own.host() + "." + own.name();
        }

        private static <T> Ref<T> slot(Kind<T> kind, Ref<?> from, Ref<?> to, int meeting) {
            return new Ref<>(kind, from.host(), from.name() + "\n" + to.host() + "\n" + to.name() + "\n" + meeting);
        }
    }
}
