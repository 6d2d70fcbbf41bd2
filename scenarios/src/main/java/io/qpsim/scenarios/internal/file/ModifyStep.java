package io.qpsim.scenarios.internal.file;

import io.qpsim.config.internal.Units;
import io.qpsim.scenarios.internal.run.Activity;
import io.qpsim.scenarios.internal.run.Application;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Player;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.verbs.QpAddress;
import io.qpsim.verbs.QpAttribute;
import io.qpsim.verbs.QpAttributes;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** {@code modify_qp}, whose keys are the fields of {@code ibv_qp_attr}. */
final class ModifyStep {
    private static final Map<String, QpAttribute> NUMBERS = new TreeMap<>(Map.ofEntries(
            Map.entry("max_rd_atomic", QpAttribute.MAX_QP_RD_ATOMIC),
            Map.entry("max_dest_rd_atomic", QpAttribute.MAX_DEST_RD_ATOMIC),
            Map.entry("path_mtu", QpAttribute.PATH_MTU),
            Map.entry("qkey", QpAttribute.QKEY),
            Map.entry("rq_psn", QpAttribute.RQ_PSN),
            Map.entry("sq_psn", QpAttribute.SQ_PSN),
            Map.entry("pkey_index", QpAttribute.PKEY_INDEX),
            Map.entry("port_num", QpAttribute.PORT),
            Map.entry("min_rnr_timer", QpAttribute.MIN_RNR_TIMER),
            Map.entry("timeout", QpAttribute.TIMEOUT),
            Map.entry("retry_cnt", QpAttribute.RETRY_CNT),
            Map.entry("rnr_retry", QpAttribute.RNR_RETRY)));

    private ModifyStep() {}

    static StepKind kind() {
        return StepKind.call(
                        "modify_qp",
                        "qp name state qp_state qp_access_flags max_rd_atomic max_dest_rd_atomic",
                        ModifyStep::read)
                .withShorthand("state")
                .withInfiniband(
                        "cur_qp_state en_sqd_async_notify ah_attr dest_qp_num path_mtu qkey rq_psn sq_psn pkey_index port_num min_rnr_timer timeout retry_cnt rnr_retry");
    }

    /** Those of a step's attributes that are plain numbers. It is for the call to refuse one that is out of range. */
    static Map<QpAttribute, Long> numbers(Keys keys) {
        Map<QpAttribute, Long> numbers = new EnumMap<>(QpAttribute.class);
        NUMBERS.forEach((key, attribute) -> keys.optional(
                        key, text -> Words.size(Words.fold(text).replace("ibv_mtu_", "")))
                .ifPresent(value -> numbers.put(attribute, value)));
        return numbers;
    }

    private static Step read(Keys keys) {
        Ref<Application.Qp> qp = keys.ref(keys.oneOf("qp", "name").orElse("qp"), Kind.QP, "qp");
        Map<QpAttribute, Long> numbers = numbers(keys);
        keys.optional("en_sqd_async_notify", Units::bool)
                .ifPresent(notify -> numbers.put(QpAttribute.EN_SQD_ASYNC_NOTIFY, notify ? 1L : 0L));
        Optional<Function<Player, Integer>> destination = keys.optional("dest_qp_num", text -> qpn(keys, text));
        QpAttributes fixed = Stream.of(
                        keys.oneOf("state", "qp_state")
                                .map(key -> QpAttributes.NONE.withState(keys.get(key, Words.STATES::parse))),
                        keys.optional("cur_qp_state", Words.STATES::parse).map(QpAttributes.NONE::withCurrentState),
                        keys.optional("ah_attr", text -> References.address(keys, text))
                                .map(QpAttributes.NONE::withPeer),
                        keys.oneOf("qp_access_flags")
                                .map(key -> QpAttributes.NONE.withAccess(MemorySteps.access(keys, key, Set.of()))))
                .flatMap(Optional::stream)
                .reduce(QpAttributes.NONE, QpAttributes::and);
        return player -> {
            QpAttributes all = destination
                    .map(qpn -> fixed.with(QpAttribute.DEST_QPN, qpn.apply(player)))
                    .orElse(fixed);
            for (Map.Entry<QpAttribute, Long> number : numbers.entrySet()) {
                all = all.with(number.getKey(), number.getValue());
            }
            return Activity.returnOf(
                    "modify_qp", player.application().qp(qp).verbs.modify(all));
        };
    }

    private static Function<Player, Integer> qpn(Keys keys, String text) {
        if (Words.isNumber(text)) {
            int number = Words.integer(text);
            return player -> number;
        }
        return References.qpAddress(keys, text).andThen(QpAddress::qpn);
    }
}
