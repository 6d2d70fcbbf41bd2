package io.qpsim.verbs;

import static io.qpsim.verbs.QpAttribute.DEST_QPN;
import static io.qpsim.verbs.QpAttribute.MAX_DEST_RD_ATOMIC;
import static io.qpsim.verbs.QpAttribute.MAX_QP_RD_ATOMIC;
import static io.qpsim.verbs.QpAttribute.MIN_RNR_TIMER;
import static io.qpsim.verbs.QpAttribute.PATH_MTU;
import static io.qpsim.verbs.QpAttribute.QKEY;
import static io.qpsim.verbs.QpAttribute.RETRY_CNT;
import static io.qpsim.verbs.QpAttribute.RNR_RETRY;
import static io.qpsim.verbs.QpAttribute.RQ_PSN;
import static io.qpsim.verbs.QpAttribute.SQ_PSN;
import static io.qpsim.verbs.QpAttribute.TIMEOUT;

import java.util.List;

/** What both ends of an InfiniBand or RoCE connection agree on without the connection manager. */
record Pairing(int firstPsn, int pathMtu, int depth, int timeout, int retries, int rnrRetries) {
    static final int Q_KEY = 0x1111;

    /** Most start so near the end of the PSNs that they wrap. */
    static Pairing any(Choices choose, int timeout, int retries, int rnrRetries) {
        return new Pairing(
                0xFF_FFFF - choose.below(choose.of(4, 60, 400, 1 << 24)),
                choose.of(256, 512, 1024),
                choose.of(1, 2, 8),
                timeout,
                retries,
                rnrRetries);
    }

    /** From INIT to RTS. */
    List<Call> apply(QueuePair qp, QpAddress peer) {
        QpType type = qp.type();
        QpAttributes rtr = type == QpType.UD
                ? QpAttributes.NONE.with(QKEY, Q_KEY)
                : QpAttributes.NONE
                        .withPeer(peer.host())
                        .with(DEST_QPN, peer.qpn())
                        .with(PATH_MTU, pathMtu)
                        .with(RQ_PSN, firstPsn);
        QpAttributes rts = QpAttributes.NONE.with(SQ_PSN, firstPsn);
        if (type == QpType.RC || type == QpType.XRC_RECV) {
            rtr = rtr.with(MAX_DEST_RD_ATOMIC, depth).with(MIN_RNR_TIMER, 8);
            rts = rts.with(TIMEOUT, timeout);
        }
        if (type == QpType.RC || type == QpType.XRC_SEND) {
            rts = rts.with(TIMEOUT, timeout)
                    .with(RETRY_CNT, retries)
                    .with(RNR_RETRY, rnrRetries)
                    .with(MAX_QP_RD_ATOMIC, depth);
        }
        return List.of(qp.modify(rtr.withState(QpState.RTR)), qp.modify(rts.withState(QpState.RTS)));
    }
}
