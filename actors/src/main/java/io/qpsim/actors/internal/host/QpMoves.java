package io.qpsim.actors.internal.host;

import static io.qpsim.verbs.QpAttribute.ACCESS_FLAGS;
import static io.qpsim.verbs.QpAttribute.AV;
import static io.qpsim.verbs.QpAttribute.DEST_QPN;
import static io.qpsim.verbs.QpAttribute.MAX_DEST_RD_ATOMIC;
import static io.qpsim.verbs.QpAttribute.MAX_QP_RD_ATOMIC;
import static io.qpsim.verbs.QpAttribute.MIN_RNR_TIMER;
import static io.qpsim.verbs.QpAttribute.PATH_MTU;
import static io.qpsim.verbs.QpAttribute.PKEY_INDEX;
import static io.qpsim.verbs.QpAttribute.PORT;
import static io.qpsim.verbs.QpAttribute.QKEY;
import static io.qpsim.verbs.QpAttribute.RETRY_CNT;
import static io.qpsim.verbs.QpAttribute.RNR_RETRY;
import static io.qpsim.verbs.QpAttribute.RQ_PSN;
import static io.qpsim.verbs.QpAttribute.SQ_PSN;
import static io.qpsim.verbs.QpAttribute.TIMEOUT;

import io.qpsim.actors.internal.adapter.Provider;
import io.qpsim.actors.internal.memory.Accessor;
import io.qpsim.codes.Errno;
import io.qpsim.verbs.Call;
import io.qpsim.verbs.CmId;
import io.qpsim.verbs.QpAddress;
import io.qpsim.verbs.QpAttribute;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.verbs.QpState;
import io.qpsim.verbs.QpType;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The calls of {@code ibv_modify_qp} that take a QP to RTS. */
final class QpMoves {
    private static final int PAIRING_QKEY = 0x11111111;

    private QpMoves() {}

    /** Without the connection manager. */
    static Call pair(QpHandle qp, QpAddress peer, QpAttributes given) {
        qp.host.require(Provider.Feature.PAIRING);
        QpAttributes all = QpAttributes.NONE
                .withAccess(Accessor.EVERY_REMOTE_RIGHT)
                .withPeer(peer.host())
                .with(QKEY, PAIRING_QKEY)
                .with(PATH_MTU, qp.host.pathMtu())
                .with(SQ_PSN, 0)
                .with(RQ_PSN, given.get(SQ_PSN).orElse(0))
                .with(MAX_DEST_RD_ATOMIC, 8)
                .with(MAX_QP_RD_ATOMIC, 8)
                .with(MIN_RNR_TIMER, 12)
                .with(TIMEOUT, 14)
                .with(RETRY_CNT, 7)
                .with(RNR_RETRY, 7)
                .and(given)
                .with(DEST_QPN, peer.qpn());
        return inOrder(qp, toRts(qp.type(), all, qp.currentState() == QpState.RESET), qp::modify);
    }

    /** As {@code rdma_create_qp} takes a UD QP. One that is ready already stays as it is. */
    static PendingCall readyForDatagrams(QpHandle qp) {
        QpAttributes all = QpAttributes.NONE.with(QKEY, CmId.UDP_QKEY).with(SQ_PSN, 0);
        return inOrder(
                qp,
                qp.currentState() == QpState.RTS ? List.of() : toRts(QpType.UD, all, true),
                move -> qp.move(move, Optional.empty()));
    }

    static List<QpAttributes> toRts(QpType type, QpAttributes all, boolean throughInit) {
        return Stream.of(QpState.INIT, QpState.RTR, QpState.RTS)
                .skip(throughInit ? 0 : 1)
                .map(state -> to(state, type, all))
                .toList();
    }

    /** A move takes just the attributes that the QP's type requires of it. */
    static QpAttributes to(QpState state, QpType type, QpAttributes all) {
        Set<QpAttribute> mask = EnumSet.noneOf(QpAttribute.class);
        if (state == QpState.INIT) {
            mask.addAll(List.of(PORT, PKEY_INDEX, type == QpType.UD ? QKEY : ACCESS_FLAGS));
        } else if (state == QpState.RTR) {
            mask.addAll(type == QpType.UD ? List.of(QKEY) : List.of(AV, PATH_MTU, DEST_QPN, RQ_PSN));
            if (type == QpType.RC || type == QpType.XRC_RECV) {
                mask.addAll(List.of(MAX_DEST_RD_ATOMIC, MIN_RNR_TIMER));
            }
        } else {
            mask.addAll(type == QpType.XRC_RECV ? List.of(SQ_PSN, TIMEOUT) : List.of(SQ_PSN));
            if (type == QpType.RC || type == QpType.XRC_SEND) {
                mask.addAll(List.of(TIMEOUT, RETRY_CNT, RNR_RETRY, MAX_QP_RD_ATOMIC));
            }
        }
        return all.with(PORT, 1).with(PKEY_INDEX, 0).only(mask).withState(state);
    }

    /** Stops at the first that fails. Only the first may be refused at once. */
    static PendingCall inOrder(QpHandle qp, List<QpAttributes> moves, Function<QpAttributes, PendingCall> modify) {
        if (moves.isEmpty()) {
            return PendingCall.returned(qp.host, Errno.SUCCESS);
        }
        List<QpAttributes> rest = moves.subList(1, moves.size());
        return modify.apply(moves.get(0)).andThen(() -> inOrder(qp, rest, modify));
    }
}
