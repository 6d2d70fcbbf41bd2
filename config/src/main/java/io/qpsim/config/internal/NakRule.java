package io.qpsim.config.internal;

import io.qpsim.codes.AsyncEventType;
import io.qpsim.codes.WcStatus;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/**
 * What an InfiniBand adapter makes of a fault that stops a QP. {@code standard.conf} has one for each.
 *
 * @param nak the syndrome that a responder sends
 */
public record NakRule(OptionalInt nak, Optional<WcStatus> status, Optional<AsyncEventType> event) {
    /** The syndrome of an ACK that gives no credits. */
    private static final int ACK = 0x1F;

    /** Special cases, which need no entry of their own. */
    private static final Map<IbCondition, IbCondition> WIDER = Map.of(
            IbCondition.WRONG_L_KEY_TO_SEND, IbCondition.BAD_L_KEY, IbCondition.BAD_INVALIDATION, IbCondition.BAD_BIND);

    static Map<IbCondition, NakRule> readAll(Section ib) {

        Set<IbCondition> ofResponder = EnumSet.range(IbCondition.BAD_OPCODE, IbCondition.BAD_XRC_SRQ);
        Set<IbCondition> ofRequester = EnumSet.range(IbCondition.NAK_INVALID_REQUEST, IbCondition.BAD_BIND);
        Section responder = ib.section("responder").only(namesOf(ofResponder));
        Section requester = ib.section("requester").only(namesOf(ofRequester));
        Map<IbCondition, NakRule> rules = new EnumMap<>(IbCondition.class);
        for (IbCondition condition : ofResponder) {
            Section row = responder.section(condition.toString()).only("nak", "status", "event");
            rules.put(
                    condition,
                    new NakRule(
                            OptionalInt.of(
                                    row.get("nak", "ack"::equalsIgnoreCase) ? ACK : row.integer("nak", 0x61, 0x64)),
                            unlessNone(row, "status", TerminateRules.STATUSES),
                            unlessNone(row, "event", TerminateRules.EVENTS)));
        }
        for (IbCondition condition : ofRequester) {
            IbCondition given =
                    requester.has(condition.toString()) ? condition : WIDER.getOrDefault(condition, condition);
            WcStatus status = requester.get(given.toString(), TerminateRules.STATUSES::parse);
            rules.put(condition, new NakRule(OptionalInt.empty(), Optional.of(status), Optional.empty()));
        }
        return rules;
    }

    private static <T> Optional<T> unlessNone(Section row, String key, Vocabulary<T> words) {
        return row.has(key) && row.get(key, "none"::equalsIgnoreCase)
                ? Optional.empty()
                : row.optional(key, words::parse);
    }

    private static String[] namesOf(Set<IbCondition> conditions) {
        return conditions.stream().map(String::valueOf).toArray(String[]::new);
    }
}
