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
    static Map<IbCondition, NakRule> readAll(Section ib) {
        ib.only("responder", "requester");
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
                            OptionalInt.of(row.integer("nak", 0x61, 0x64)),
                            row.optional("status", TerminateRules.STATUSES::parse),
                            Optional.of(row.get("event", TerminateRules.EVENTS::parse))));
        }
        for (IbCondition condition : ofRequester) {
            WcStatus status = requester.get(condition.toString(), TerminateRules.STATUSES::parse);
            rules.put(condition, new NakRule(OptionalInt.empty(), Optional.of(status), Optional.empty()));
        }
        return rules;
    }

    private static String[] namesOf(Set<IbCondition> conditions) {
        return conditions.stream().map(String::valueOf).toArray(String[]::new);
    }
}
