package io.qpsim.actors.internal.host;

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
import io.qpsim.verbs.QpAddress;
import io.qpsim.verbs.QpAttribute;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.verbs.QpState;
import io.qpsim.verbs.QpType;
import java.util.List;

/** The calls of {@code ibv_modify_qp} that take a QP to RTS without the connection manager. */
final class PairMoves {
    private static final int DEFAULT_QKEY = 0x11111111;

    private final QpHandle qp;
    private final QpAttributes given;
    private final PendingCall call;

    private PairMoves(QpHandle qp, QpAttributes given) {
        this.qp = qp;
        this.given = given;
        call = new PendingCall(qp.host);
    }

    static Call start(QpHandle qp, QpAddress peer, QpAttributes given) {
        qp.host.require(Provider.Feature.PAIRING);
        PairMoves pairing = new PairMoves(qp, given);
        List<QpAttributes> moves = pairing.moves(peer);
        pairing.make(moves.subList(qp.currentState() == QpState.RESET ? 0 : 1, moves.size()));
        return pairing.call;
    }

    private void make(List<QpAttributes> moves) {
        qp.modify(moves.get(0)).then(errno -> {
            if (errno != Errno.SUCCESS || moves.size() == 1) {
                call.complete(errno);
            } else if (qp.isDestroyed()) {
                call.complete(Errno.EINVAL);
            } else {
                make(moves.subList(1, moves.size()));
            }
        });
    }

    /** Each move takes just the attributes that the QP's type requires of it. */
    private List<QpAttributes> moves(QpAddress peer) {
        QpType type = qp.type();
        QpAttributes own = type == QpType.UD
                ? chosen(QKEY, DEFAULT_QKEY)
                : QpAttributes.NONE.withAccess(given.access().orElse(Accessor.EVERY_REMOTE_RIGHT));
        QpAttributes rtr = type == QpType.UD
                ? own
                : chosen(PATH_MTU, qp.host.pathMtu())
                        .and(chosen(RQ_PSN, given.get(SQ_PSN).orElse(0)))
                        .with(DEST_QPN, peer.qpn())
                        .withPeer(peer.host());
        QpAttributes rts = chosen(SQ_PSN, 0);
        if (type == QpType.RC || type == QpType.XRC_RECV) {
            rtr = rtr.and(chosen(MAX_DEST_RD_ATOMIC, 8)).and(chosen(MIN_RNR_TIMER, 12));
            rts = rts.and(chosen(TIMEOUT, 14));
        }
        if (type == QpType.RC || type == QpType.XRC_SEND) {
            rts = rts.and(chosen(TIMEOUT, 14))
                    .and(chosen(RETRY_CNT, 7))
                    .and(chosen(RNR_RETRY, 7))
                    .and(chosen(MAX_QP_RD_ATOMIC, 8));
        }
        return List.of(
                own.withState(QpState.INIT).with(PORT, 1).with(PKEY_INDEX, 0),
                rtr.withState(QpState.RTR),
                rts.withState(QpState.RTS));
    }

    private QpAttributes chosen(QpAttribute attribute, int otherwise) {
        return QpAttributes.NONE.with(
                attribute, Integer.toUnsignedLong(given.get(attribute).orElse(otherwise)));
    }
}
