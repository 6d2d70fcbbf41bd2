package io.qpsim.scenarios.internal.format;

import static io.qpsim.scenarios.internal.format.CommonKeys.*;

import io.qpsim.scenarios.internal.run.Application;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.scenarios.internal.schema.Shape;
import io.qpsim.scenarios.internal.schema.Value;
import io.qpsim.scenarios.internal.steps.Operand;
import io.qpsim.scenarios.internal.steps.ResourceStep;
import io.qpsim.verbs.Access;
import io.qpsim.verbs.QpAddress;
import io.qpsim.verbs.QpAttribute;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.verbs.QpState;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** {@code modify_qp}, whose keys are the fields of {@code ibv_qp_attr}. */
final class ModifyReader {
    /** It is for the call to refuse a number that is out of range. */
    private static final Value<Long> NUMBER = Values.SIZE;

    static final Key<Long> MAX_RD_ATOMIC =
            NUMBER.key("max_rd_atomic", "How many Reads and atomics this QP may have outstanding.");
    static final Key<Long> MAX_DEST_RD_ATOMIC =
            NUMBER.key("max_dest_rd_atomic", "How many Reads and atomics this QP serves at once.");
    static final Key<Long> PATH_MTU = new Value<Long>(
                    new Shape.Either(
                            new Shape.Words(List.of("256", "512", "1024", "2048", "4096"), List.of("IBV_MTU_")),
                            NUMBER.shape()),
                    text -> NUMBER.parse(Words.fold(text).replace("ibv_mtu_", "")))
            .key("path_mtu", "The most payload in a packet, 256 to 4096.");
    static final Key<Long> QKEY = NUMBER.key("qkey", "The Q_Key of a UD QP.");
    static final Key<Long> RQ_PSN = NUMBER.key("rq_psn", "The first PSN that this QP expects.");
    static final Key<Long> SQ_PSN = NUMBER.key("sq_psn", "The first PSN that this QP sends.");
    static final Key<Long> MIN_RNR_TIMER =
            NUMBER.key("min_rnr_timer", "The code of the wait that this QP's RNR NAKs ask for.");
    static final Key<Long> TIMEOUT = NUMBER.key("timeout", "The ACK timeout, as n in 4.096us * 2^n; 0 waits for ever.");
    static final Key<Long> RETRY_CNT =
            NUMBER.key("retry_cnt", "How often to send again after a timeout or a sequence NAK, 0 to 7.");
    static final Key<Long> RNR_RETRY =
            NUMBER.key("rnr_retry", "How often to send again after an RNR NAK; 7 is for ever.");
    static final Key<String> AH_ATTR = Values.TEXT.key("ah_attr", "The peer: a host, an IPv4 address or a GID.");
    private static final Key<Long> PKEY_INDEX = NUMBER.key("pkey_index", "The place of the P_Key in the port's table.");
    private static final Key<Long> PORT_NUM = NUMBER.key("port_num", "The adapter's port.");
    private static final Key<String> DEST_QP_NUM =
            Values.TEXT.key("dest_qp_num", "The peer's QP, such as server.qp, or its number.");
    private static final Key<QpState> QP_STATE = Values.STATE.key("qp_state", "Another name for state.");
    private static final Key<QpState> CUR_QP_STATE =
            Values.STATE.key("cur_qp_state", "The state that the caller takes the QP to be in.");
    private static final Key<Access> QP_ACCESS_FLAGS = Values.ACCESS
            .key("qp_access_flags", "What peers may do through this QP.")
            .list();
    private static final Key<Boolean> EN_SQD_ASYNC_NOTIFY =
            Values.FLAG.key("en_sqd_async_notify", "Whether to raise SQ_DRAINED.");

    static final Map<QpAttribute, Key<Long>> NUMBERS = new EnumMap<>(Map.ofEntries(
            Map.entry(QpAttribute.MAX_QP_RD_ATOMIC, MAX_RD_ATOMIC),
            Map.entry(QpAttribute.MAX_DEST_RD_ATOMIC, MAX_DEST_RD_ATOMIC),
            Map.entry(QpAttribute.PATH_MTU, PATH_MTU),
            Map.entry(QpAttribute.QKEY, QKEY),
            Map.entry(QpAttribute.RQ_PSN, RQ_PSN),
            Map.entry(QpAttribute.SQ_PSN, SQ_PSN),
            Map.entry(QpAttribute.PKEY_INDEX, PKEY_INDEX),
            Map.entry(QpAttribute.PORT, PORT_NUM),
            Map.entry(QpAttribute.MIN_RNR_TIMER, MIN_RNR_TIMER),
            Map.entry(QpAttribute.TIMEOUT, TIMEOUT),
            Map.entry(QpAttribute.RETRY_CNT, RETRY_CNT),
            Map.entry(QpAttribute.RNR_RETRY, RNR_RETRY)));

    private ModifyReader() {}

    static StepKind kind() {
        Form ofInfiniband = Form.of(CUR_QP_STATE, EN_SQD_ASYNC_NOTIFY, AH_ATTR, DEST_QP_NUM, PATH_MTU, QKEY, RQ_PSN)
                .and(SQ_PSN, PKEY_INDEX, PORT_NUM, MIN_RNR_TIMER, TIMEOUT, RETRY_CNT, RNR_RETRY);
        Form form = Form.of(QP, NAME, STATE, QP_STATE, QP_ACCESS_FLAGS, MAX_RD_ATOMIC, MAX_DEST_RD_ATOMIC)
                .and(ofInfiniband.keys().stream().map(Key::onInfiniband).toList());
        return StepKind.call("modify_qp", "Change a QP's state or attributes.")
                .reads(form, ModifyReader::read)
                .withShorthand(STATE);
    }

    /** Those of a step's attributes that are plain numbers. */
    static Map<QpAttribute, Long> numbers(Keys keys) {
        Map<QpAttribute, Long> numbers = new EnumMap<>(QpAttribute.class);
        NUMBERS.forEach((attribute, key) -> keys.optional(key).ifPresent(value -> numbers.put(attribute, value)));
        return numbers;
    }

    private static Step read(Keys keys) {
        Ref<Application.Qp> qp = keys.ref(keys.either(QP, NAME), Kind.QP, "qp");
        Map<QpAttribute, Long> numbers = numbers(keys);
        keys.optional(EN_SQD_ASYNC_NOTIFY)
                .ifPresent(notify -> numbers.put(QpAttribute.EN_SQD_ASYNC_NOTIFY, notify ? 1L : 0L));
        Optional<Operand<Integer>> peer = keys.resolveIfGiven(DEST_QP_NUM, ModifyReader::qpn);
        QpAttributes fixed = Stream.of(
                        keys.oneOf(List.of(STATE, QP_STATE)).map(key -> QpAttributes.NONE.withState(keys.get(key))),
                        keys.optional(CUR_QP_STATE).map(QpAttributes.NONE::withCurrentState),
                        keys.resolveIfGiven(AH_ATTR, References::address).map(QpAttributes.NONE::withPeer),
                        keys.oneOf(List.of(QP_ACCESS_FLAGS))
                                .map(key -> QpAttributes.NONE.withAccess(Set.copyOf(keys.each(key)))))
                .flatMap(Optional::stream)
                .reduce(QpAttributes.NONE, QpAttributes::and);
        Operand<QpAttributes> others = peer.isEmpty()
                ? new Operand.Fixed<>(fixed)
                : peer.get().map(qpn -> fixed.with(QpAttribute.DEST_QPN, qpn));
        return new ResourceStep.ModifyQp(qp, numbers, others);
    }

    private static Operand<Integer> qpn(Keys keys, String text) {
        return Words.isNumber(text)
                ? new Operand.Fixed<>(Values.INTEGER.parse(text))
                : References.qpAddress(keys, text).map(QpAddress::qpn);
    }
}
