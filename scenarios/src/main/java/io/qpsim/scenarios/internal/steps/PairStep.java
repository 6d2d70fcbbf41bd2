package io.qpsim.scenarios.internal.steps;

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
import java.util.function.Function;

/** {@code pair}: the exchange of addresses that programs make themselves, without the connection manager. */
public sealed interface PairStep extends Step {
    int DEFAULT_QKEY = 0x11111111;

    /** A UD QP needs no peer, and a peer's UD QP may serve many. */
    record Pair(
            Ref<Application.Qp> own,
            Optional<Ref<Application.Qp>> with,
            Map<QpAttribute, Long> given,
            Optional<Integer> gidIndex)
            implements PairStep {
        @Override
        public Activity start(Player player) {
            Application.Qp qp = player.qp(own);
            QueuePair verbs = qp.verbs;
            int psn = number(given, QpAttribute.SQ_PSN, player.simulation().draw("PSNs of " + player.name(), 1 << 24));
            int mtu = number(
                    given, QpAttribute.PATH_MTU, player.application().host.pathMtu());
            RawQp.Peer ours = new RawQp.Peer(
                    verbs.address(), verbs.type(), psn, mtu, number(given, QpAttribute.QKEY, DEFAULT_QKEY));
            if (with.isEmpty() && verbs.type() != QpType.UD) {
                throw new StepFailure("pair needs the key 'with', unless its QP is UD");
            }
            Exchange exchange = new Exchange(player, own, with.orElse(own));
            exchange.offer(ours);
            return exchange.peersOffer(verbs.type() == QpType.UD, peer -> {
                qp.peer = with.map(named -> peer.address());
                QpAttributes psns = path(verbs, peer.address(), gidIndex)
                        .with(QpAttribute.SQ_PSN, psn)
                        .with(QpAttribute.RQ_PSN, peer.firstPsn());
                return Activity.returnOf("pair", verbs.pair(peer.address(), ResourceStep.ModifyQp.with(psns, given)))
                        .then(() -> exchange.finish(verbs.type() == QpType.UD));
            });
        }
    }

    /** With a QP that is not in the scenario, such as a live peer's, by what its owner has told us. */
    record ByNumber(QpAddress peer, Map<QpAttribute, Long> given, Ref<Application.Qp> own, Optional<Integer> gidIndex)
            implements PairStep {
        @Override
        public Activity start(Player player) {
            Application.Qp qp = player.qp(own);
            qp.peer = Optional.of(peer);
            return Activity.returnOf(
                    "pair", qp.verbs.pair(peer, ResourceStep.ModifyQp.with(path(qp.verbs, peer, gidIndex), given)));
        }
    }

    /** A raw host stands in for a QP. */
    record StandIn(Ref<Application.Qp> own, Ref<Application.Qp> with, Map<QpAttribute, Long> given)
            implements PairStep {
        @Override
        public Activity start(Player player) {
            Exchange exchange = new Exchange(player, own, with);
            return exchange.peersOffer(false, peer -> {
                int psn = number(given, QpAttribute.SQ_PSN, 0);
                RawQp standIn = player.raw().pair(peer, psn);
                RawStep.remember(player, own.as(Kind.CONNECTION), standIn);
                player.board().put(RawStep.facing(player, with), standIn);
                exchange.offer(new RawQp.Peer(standIn.address(), peer.type(), psn, peer.pathMtu(), peer.qkey()));
                return exchange.finish(false);
            });
        }
    }

    record StandInByNumber(QpAddress peer, Map<QpAttribute, Long> given, Ref<RawConnection> ref)
            implements PairStep, Instant {
        @Override
        public void run(Player player) {
            int mtu = number(given, QpAttribute.PATH_MTU, 1024);
            RawQp.Peer told = new RawQp.Peer(peer, QpType.RC, number(given, QpAttribute.RQ_PSN, 0), mtu, DEFAULT_QKEY);
            RawStep.remember(player, ref, player.raw().pair(told, number(given, QpAttribute.SQ_PSN, 0)));
        }
    }

    private static QpAttributes path(QueuePair qp, QpAddress peer, Optional<Integer> gidIndex) {
        return gidIndex.map(index -> QpAttributes.NONE.withPath(qp.host().pathTo(peer.host(), index)))
                .orElse(QpAttributes.NONE);
    }

    private static int number(Map<QpAttribute, Long> given, QpAttribute attribute, long otherwise) {
        return given.getOrDefault(attribute, otherwise).intValue();
    }

    /**
     * One meeting of two QPs on the board. Each meeting of the same two has a name of its own, so that they can pair
     * again after a reset.
     */
    final class Exchange {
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
            player.board().put(own.as(kind), value);
        }

        private <T> Ref<T> peers(Kind<T> kind, boolean toAnyone) {
            return toAnyone ? peer.as(kind) : slot(kind, peer, own, meeting);
        }

        private String awaited() {
            return peer.host() + "." + peer.name() + " to pair with " + own.host() + "." + own.name();
        }

        private static <T> Ref<T> slot(Kind<T> kind, Ref<?> from, Ref<?> to, int meeting) {
            return new Ref<>(kind, from.host(), from.name() + "\n" + to.host() + "\n" + to.name() + "\n" + meeting);
        }
    }
}
