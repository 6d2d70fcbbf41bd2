package io.qpsim.scenarios.internal.file;

import static io.qpsim.scenarios.internal.file.CommonKeys.ERRNO;
import static io.qpsim.scenarios.internal.file.CommonKeys.QP;
import static io.qpsim.scenarios.internal.file.ModifyStep.AH_ATTR;
import static io.qpsim.scenarios.internal.file.ModifyStep.MAX_DEST_RD_ATOMIC;
import static io.qpsim.scenarios.internal.file.ModifyStep.MAX_RD_ATOMIC;
import static io.qpsim.scenarios.internal.file.ModifyStep.MIN_RNR_TIMER;
import static io.qpsim.scenarios.internal.file.ModifyStep.PATH_MTU;
import static io.qpsim.scenarios.internal.file.ModifyStep.QKEY;
import static io.qpsim.scenarios.internal.file.ModifyStep.RETRY_CNT;
import static io.qpsim.scenarios.internal.file.ModifyStep.RNR_RETRY;
import static io.qpsim.scenarios.internal.file.ModifyStep.RQ_PSN;
import static io.qpsim.scenarios.internal.file.ModifyStep.SQ_PSN;
import static io.qpsim.scenarios.internal.file.ModifyStep.TIMEOUT;

import io.qpsim.scenarios.internal.run.Activity;
import io.qpsim.scenarios.internal.run.Application;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Player;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.scenarios.internal.run.StepFailure;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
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

    private static final Key<String> WITH =
            Values.TEXT.key("with", "The peer's QP, such as server.qp; or a host, for its default QP.");
    private static final Key<Long> DEST_QP_NUM =
            Values.number(0, 0xFF_FFFF).key("dest_qp_num", "The number of a QP outside the scenario.");

    private PairSteps() {}

    static StepKind kind() {
        Form form = Form.of(WITH, AH_ATTR, DEST_QP_NUM, RQ_PSN, QP, TIMEOUT, RETRY_CNT, RNR_RETRY, MIN_RNR_TIMER)
                .and(MAX_RD_ATOMIC, MAX_DEST_RD_ATOMIC, PATH_MTU, SQ_PSN, QKEY, ERRNO);
        return StepKind.common(
                        "pair",
                        "Bring a QP and its peer to RTS without the connection manager.",
                        form,
                        keys -> keys.has(AH_ATTR) || keys.has(DEST_QP_NUM)
                                ? pairByNumber(keys)
                                : keys.scope.isRaw() ? standIn(keys) : pair(keys))
                .withShorthand(WITH)
                .onInfiniband();
    }

    /** A UD QP needs no peer, and a peer's UD QP may serve many. */
    private static Step pair(Keys keys) {
        Ref<Application.Qp> own = keys.qp();
        Optional<Ref<Application.Qp>> with = keys.optional(WITH, text -> References.peerQp(keys, text));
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
        Ref<Application.Qp> own = keys.declare(Kind.QP, keys.optional(QP).orElse("qp"));
        Ref<Application.Qp> with = keys.get(WITH, text -> References.peerQp(keys, text));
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
        keys.atMostOne(WITH, AH_ATTR);
        QpAddress peer = new QpAddress(
                keys.get(AH_ATTR, text -> References.address(keys, text)),
                keys.get(DEST_QP_NUM).intValue());
        Map<QpAttribute, Long> given = ModifyStep.numbers(keys);
        if (keys.scope.isRaw()) {
            BiConsumer<Player, RawConnection> remember =
                    RawSteps.remembering(keys, keys.optional(QP).orElse("qp"));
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

    /**
     * One meeting of two QPs on the board. Each meeting of the same two has a name of its own, so that they can pair
     * again after a reset.
     */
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
