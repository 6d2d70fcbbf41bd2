package io.qpsim.scenarios.internal.format;

import static io.qpsim.scenarios.internal.format.CommonKeys.ONLY;
import static java.util.Objects.requireNonNull;

import io.qpsim.codes.CplStatus;
import io.qpsim.config.internal.Units;
import io.qpsim.config.internal.Vocabulary;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.scenarios.internal.schema.Shape;
import io.qpsim.scenarios.internal.schema.Value;
import io.qpsim.scenarios.internal.steps.Expected;
import io.qpsim.scenarios.internal.yaml.Yaml;
import io.qpsim.trace.Event;
import io.qpsim.verbs.CplMessage;
import io.qpsim.verbs.Invariant;
import io.qpsim.wire.Field;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.Packet;
import io.qpsim.wire.PacketPattern;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Reads a scenario's {@code expect}. */
final class ExpectReader {
    private static final Key<String> TOTAL =
            Key.of("count", "How many must match in the whole run: a number, or {min, max}.", Amounts.SHAPE);
    private static final Key<String> HOST =
            Values.TEXT.key("host", "The host whose adapter it is.").anyOf();
    private static final Key<String> MESSAGE =
            Values.CPL_MESSAGE.key("message", "The name of the CPL message.").anyOf();
    private static final List<Key<String>> CPL_FIELDS = CplMessage.catalog().values().stream()
            .flatMap(List::stream)
            .distinct()
            .map(field -> (field.equals("status") ? Values.CPL_STATUS : Values.TEXT)
                    .readBy(text -> show(field, cplValue(field, text)))
                    .key(field, "")
                    .anyOf())
            .toList();
    private static final Form WIRE_PATTERN = Patterns.FORM.and(TOTAL, ONLY);
    private static final Form CPL_PATTERN = Form.of(HOST, MESSAGE, TOTAL, ONLY).and(CPL_FIELDS);

    private static final Key<String> WIRE = Key.of(
            "wire",
            "Patterns that packets must match in this order, with anything between.",
            new Shape.ListOf(new Shape.Named("wire_pattern", WIRE_PATTERN)));
    private static final Key<String> CPL =
            Key.of("cpl", "The same for CPL messages.", new Shape.ListOf(new Shape.Named("cpl_pattern", CPL_PATTERN)));
    private static final Key<String> METRICS = Key.of(
            "metrics",
            "Meters and their values, such as qpsim.drops{reason=fault}: 1.",
            new Shape.ListOf(new Shape.Named("metrics", new Shape.Lazy(MetricReader::shape))));
    private static final Key<Invariant> INVARIANT = Value.words("invariant", "invariant", Invariant.values())
            .key("invariant", "An invariant that must break; the run ends there.")
            .anyOf();

    static final Form FORM = Form.of(WIRE, CPL, METRICS, INVARIANT);

    private ExpectReader() {}

    static Scenario.Expectations read(Keys expect) {
        Scope scope = expect.scope;
        PossibleOutcomes.checkInvariant(expect, INVARIANT);
        List<Invariant> invariants = expect.anyOf(INVARIANT);
        return new Scenario.Expectations(
                expect.items(WIRE).stream()
                        .flatMap(item -> wire(item, scope).stream())
                        .toList(),
                expect.items(CPL).stream()
                        .flatMap(item -> cpl(item, scope).stream())
                        .toList(),
                expect.items(METRICS).stream()
                        .flatMap(item -> item.asEntries("metrics").stream())
                        .map(entry -> MetricReader.read(expect, entry))
                        .toList(),
                expect.has(INVARIANT)
                        ? Optional.of(new Scenario.ExpectedInvariant(
                                expect.node(INVARIANT).place().line(),
                                invariants.isEmpty() ? List.of(Invariant.values()) : invariants))
                        : Optional.empty());
    }

    private static Optional<Scenario.Watch<Packet>> wire(Yaml item, Scope scope) {
        Keys keys = new Keys(item, scope, "a pattern", WIRE_PATTERN);
        if (!applies(keys)) {
            return Optional.empty();
        }
        PacketPattern pattern = Patterns.read(keys);
        PacketFields.check(keys, pattern);
        if (needsAMatch(keys)) {
            PossibleOutcomes.checkOp(keys, Patterns.OP);
        }
        return Optional.of(new Scenario.Watch<>(
                keys.line(),
                pattern.toString(),
                pattern::matches,
                packet -> pattern.matchesKind(packet)
                        ? Optional.of(String.join(", ", pattern.differences(packet)))
                        : Optional.empty(),
                count(keys),
                !pattern.ops().isEmpty()
                        || !Collections.disjoint(
                                pattern.fields().keySet(),
                                List.of(Field.CAUSE, Field.SYNDROME, Field.REASON, Field.OPCODE))));
    }

    private static Optional<Scenario.Watch<Event>> cpl(Yaml item, Scope scope) {
        Keys keys = new Keys(item, scope, "a CPL pattern", CPL_PATTERN);
        if (!applies(keys)) {
            return Optional.empty();
        }
        if (!scope.mayMeanIwarp() && needsAMatch(keys)) {
            throw keys.error(Words.notOn(scope.transport(), "pattern", "cpl"));
        }
        List<String> messages = keys.anyOf(MESSAGE);
        List<Expected.Check<Event>> checks = new ArrayList<>(List.of(
                Expected.Check.anyOf(
                        HOST.name(),
                        List.of(Patterns.hosts(keys, HOST)),
                        event -> event.origin().host()),
                keys.check(MESSAGE, event -> message(event).name())));
        Expected<Event> kind = new Expected<>(checks);
        for (Key<String> key : CPL_FIELDS.stream().filter(keys::has).toList()) {
            String field = key.name();
            List<String> valid = messages.stream()
                    .flatMap(name -> requireNonNull(CplMessage.catalog().get(name)).stream())
                    .distinct()
                    .toList();
            if (!messages.isEmpty() && !valid.contains(field)) {
                throw keys.error(key, messages.get(0) + " has no such field" + Vocabulary.hint(field, valid));
            }
            checks.add(keys.check(key, event -> {
                OptionalLong value = message(event).field(field);
                return value.isPresent() ? show(field, value.getAsLong()) : "none";
            }));
        }
        Expected<Event> whole = new Expected<>(checks);
        return Optional.of(new Scenario.Watch<>(
                keys.line(),
                whole.toString(),
                event -> whole.matches(event),
                event -> kind.matches(event) ? whole.difference(event) : Optional.empty(),
                count(keys),
                !messages.isEmpty()));
    }

    private static boolean applies(Keys keys) {
        boolean applies = keys.applies();
        if (!applies) {
            keys.symbols.leaveOut(keys.scope, keys.line(), Words.onlyLeavesOut(keys.scope.transport()));
        }
        return applies;
    }

    private static boolean needsAMatch(Keys keys) {
        return count(keys).filter(amount -> amount.allows().test(0)).isEmpty();
    }

    private static CplMessage message(Event event) {
        return (CplMessage) event.detail();
    }

    private static long cplValue(String field, String text) {
        if (field.equals("status")) {
            return Values.CPL_STATUS.parse(text).number();
        }
        return Ipv4Address.parse(text)
                .map(address -> Integer.toUnsignedLong(address.bits()))
                .orElseGet(() -> Units.bits(text));
    }

    private static String show(String field, long value) {
        return field.equals("status")
                ? new CplStatus((int) value).toString()
                : field.startsWith("opt") || field.equals("rsvd")
                        ? "0x" + Long.toHexString(value)
                        : Long.toUnsignedString(value);
    }

    private static Optional<Scenario.Amount> count(Keys keys) {
        return keys.has(TOTAL) ? Optional.of(Amounts.read(keys, TOTAL.name(), keys.node(TOTAL))) : Optional.empty();
    }
}
