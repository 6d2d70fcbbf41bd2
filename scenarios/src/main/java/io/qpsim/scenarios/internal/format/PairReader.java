package io.qpsim.scenarios.internal.format;

import static io.qpsim.scenarios.internal.format.CommonKeys.ERRNO;
import static io.qpsim.scenarios.internal.format.CommonKeys.QP;
import static io.qpsim.scenarios.internal.format.ModifyReader.AH_ATTR;
import static io.qpsim.scenarios.internal.format.ModifyReader.MAX_DEST_RD_ATOMIC;
import static io.qpsim.scenarios.internal.format.ModifyReader.MAX_RD_ATOMIC;
import static io.qpsim.scenarios.internal.format.ModifyReader.MIN_RNR_TIMER;
import static io.qpsim.scenarios.internal.format.ModifyReader.PATH_MTU;
import static io.qpsim.scenarios.internal.format.ModifyReader.QKEY;
import static io.qpsim.scenarios.internal.format.ModifyReader.RETRY_CNT;
import static io.qpsim.scenarios.internal.format.ModifyReader.RNR_RETRY;
import static io.qpsim.scenarios.internal.format.ModifyReader.RQ_PSN;
import static io.qpsim.scenarios.internal.format.ModifyReader.SQ_PSN;
import static io.qpsim.scenarios.internal.format.ModifyReader.TIMEOUT;

import io.qpsim.scenarios.internal.run.Application;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.scenarios.internal.steps.PairStep;
import io.qpsim.verbs.QpAddress;
import io.qpsim.verbs.RawConnection;

/** {@code pair}, of a host with verbs or of a raw one. */
final class PairReader {

    private static final Key<String> WITH =
            Values.TEXT.key("with", "The peer's QP, such as server.qp; or a host, for its default QP.");
    private static final Key<Long> DEST_QP_NUM =
            Values.number(0, 0xFF_FFFF).key("dest_qp_num", "The number of a QP outside the scenario.");

    private PairReader() {}

    static StepKind kind() {
        Form form = Form.of(WITH, AH_ATTR, DEST_QP_NUM, RQ_PSN, QP, TIMEOUT, RETRY_CNT, RNR_RETRY, MIN_RNR_TIMER)
                .and(MAX_RD_ATOMIC, MAX_DEST_RD_ATOMIC, PATH_MTU, SQ_PSN, QKEY, CommonKeys.GID_INDEX, ERRNO);
        return StepKind.common("pair", "Bring a QP and its peer to RTS without the connection manager.")
                .reads(form, PairReader::read)
                .withShorthand(WITH)
                .onInfiniband();
    }

    private static Step read(Keys keys) {
        if (keys.scope.isRaw() && keys.has(CommonKeys.GID_INDEX)) {
            throw keys.error(CommonKeys.GID_INDEX, "a raw host has only the default path; remove the key");
        }
        if (keys.has(AH_ATTR) || keys.has(DEST_QP_NUM)) {
            return byNumber(keys);
        }
        if (!keys.scope.isRaw()) {
            return new PairStep.Pair(
                    keys.qp(),
                    keys.resolveIfGiven(WITH, References::peerQp),
                    ModifyReader.numbers(keys),
                    keys.optional(CommonKeys.GID_INDEX));
        }
        Ref<Application.Qp> own = keys.declare(Kind.QP, standIn(keys).name());
        return new PairStep.StandIn(own, keys.resolve(WITH, References::peerQp), ModifyReader.numbers(keys));
    }

    private static Step byNumber(Keys keys) {
        keys.atMostOne(WITH, AH_ATTR);
        QpAddress peer = new QpAddress(
                keys.resolve(AH_ATTR, References::address),
                keys.get(DEST_QP_NUM).intValue());
        return keys.scope.isRaw()
                ? new PairStep.StandInByNumber(peer, ModifyReader.numbers(keys), standIn(keys))
                : new PairStep.ByNumber(
                        peer, ModifyReader.numbers(keys), keys.qp(), keys.optional(CommonKeys.GID_INDEX));
    }

    private static Ref<RawConnection> standIn(Keys keys) {
        return RawReader.declare(keys, keys.getOr(QP, "qp"));
    }
}
