package io.qpsim.actors.internal.ib.device;

import static io.qpsim.verbs.QpAttribute.ACCESS_FLAGS;
import static io.qpsim.verbs.QpAttribute.AV;
import static io.qpsim.verbs.QpAttribute.CUR_STATE;
import static io.qpsim.verbs.QpAttribute.DEST_QPN;
import static io.qpsim.verbs.QpAttribute.EN_SQD_ASYNC_NOTIFY;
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

import io.qpsim.verbs.QpAttribute;
import io.qpsim.verbs.QpState;
import io.qpsim.verbs.QpType;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Which attributes each move of a QP needs and allows, as in Linux's {@code ib_modify_qp_is_ok}. */
final class Transitions {
    private record Mask(List<QpAttribute> required, List<QpAttribute> optional) {}

    private Transitions() {}

    static boolean allow(QpType type, QpState from, QpState to, Set<QpAttribute> given) {
        Mask mask = maskOf(from, to);
        if (mask == null) {
            return false;
        }
        List<QpAttribute> required =
                mask.required.stream().filter(attribute -> has(type, attribute)).toList();
        // A UD QP has no path, and among the reliable QPs only those in SQD may change their port.
        Predicate<QpAttribute> allowed = attribute -> attribute == QpAttribute.STATE
                || required.contains(attribute)
                || (mask.optional.contains(attribute)
                        && has(type, attribute)
                        && !(from == QpState.SQD && attribute == PORT && !isReliable(type)));
        return given.containsAll(required) && given.stream().allMatch(allowed);
    }

    private static @Nullable Mask maskOf(QpState from, QpState to) {
        if (to == QpState.RESET || (to == QpState.ERR && from != QpState.RESET)) {
            return new Mask(List.of(), List.of());
        }
        List<QpAttribute> ofInit = List.of(PKEY_INDEX, PORT, QKEY, ACCESS_FLAGS);
        List<QpAttribute> intoRts = List.of(CUR_STATE, ACCESS_FLAGS, QKEY, MIN_RNR_TIMER);
        return switch (from + ">" + to) {
            case "RESET>INIT" -> new Mask(ofInit, List.of());
            case "INIT>INIT" -> new Mask(List.of(), ofInit);
            case "INIT>RTR" ->
                new Mask(
                        List.of(AV, PATH_MTU, DEST_QPN, RQ_PSN, MAX_DEST_RD_ATOMIC, MIN_RNR_TIMER),
                        List.of(ACCESS_FLAGS, PKEY_INDEX, QKEY));
            case "RTR>RTS" -> new Mask(List.of(SQ_PSN, TIMEOUT, RETRY_CNT, RNR_RETRY, MAX_QP_RD_ATOMIC), intoRts);
            case "RTS>RTS", "SQD>RTS", "SQE>RTS" -> new Mask(List.of(), intoRts);
            case "RTS>SQD" -> new Mask(List.of(), List.of(EN_SQD_ASYNC_NOTIFY));
            case "SQD>SQD" ->
                new Mask(
                        List.of(),
                        List.of(
                                AV,
                                ACCESS_FLAGS,
                                PKEY_INDEX,
                                QKEY,
                                PORT,
                                TIMEOUT,
                                RETRY_CNT,
                                RNR_RETRY,
                                MAX_QP_RD_ATOMIC,
                                MAX_DEST_RD_ATOMIC,
                                MIN_RNR_TIMER));
            default -> null;
        };
    }

    /** Whether this type of QP has the attribute at all. */
    private static boolean has(QpType type, QpAttribute attribute) {
        return switch (attribute) {
            case QKEY -> type == QpType.UD;
            case ACCESS_FLAGS, AV, PATH_MTU, DEST_QPN, RQ_PSN -> type != QpType.UD;
            case MAX_DEST_RD_ATOMIC, MIN_RNR_TIMER -> type == QpType.RC || type == QpType.XRC_RECV;
            case RETRY_CNT, RNR_RETRY, MAX_QP_RD_ATOMIC -> type == QpType.RC || type == QpType.XRC_SEND;
            case TIMEOUT -> isReliable(type);
            case STATE, CUR_STATE, EN_SQD_ASYNC_NOTIFY, PKEY_INDEX, PORT, SQ_PSN -> true;
        };
    }

    private static boolean isReliable(QpType type) {
        return type != QpType.UC && type != QpType.UD;
    }
}
