package io.qpsim.scenarios.internal.file;

import static io.qpsim.scenarios.internal.file.CommonKeys.ONLY;
import static io.qpsim.scenarios.internal.schema.JsonSchema.anyCase;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.micrometer.core.instrument.Tags;
import io.qpsim.codes.CplStatus;
import io.qpsim.config.SettingException;
import io.qpsim.config.internal.Units;
import io.qpsim.config.internal.Vocabulary;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.scenarios.internal.schema.Shape;
import io.qpsim.scenarios.internal.schema.Value;
import io.qpsim.scenarios.internal.yaml.Yaml;
import io.qpsim.trace.Event;
import io.qpsim.verbs.CplMessage;
import io.qpsim.verbs.Invariant;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.Packet;
import io.qpsim.wire.PacketPattern;
import io.qpsim.wire.WireEvent;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a scenario's {@code expect}. */
final class ExpectReader {
    private static final Pattern METER = Pattern.compile(
            "(?:qpsim[._])?(.*?)(?:_total)?\\s*(?:\\{\\s*(\\w+)\\s*[=:]\\s*\"?([^\"]*?)\"?\\s*})?",
            Pattern.CASE_INSENSITIVE);
    private static final Key<Long> MIN = Values.SIZE.key("min", "At least so many.");
    private static final Key<Long> MAX = Values.SIZE.key("max", "At most so many.");
    private static final Key<Long> EXACTLY = Values.SIZE.key("count", "").anyOf();
    private static final Form RANGE = Form.of(MIN, MAX);
    private static final Shape AMOUNT = new Shape.Named("amount", new Shape.Either(EXACTLY.shape(), RANGE));
    private static final Key<String> TOTAL =
            Key.of("count", "How many must match in the whole run: a number, or {min, max}.", AMOUNT);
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

    /** A meter, and its one tag if it has one. */
    private record Meter(String name, String tag, Function<String, String> value) {}

    private static final List<Meter> ALL_METERS = List.of(
            new Meter("packets", "", Words::fold),
            new Meter("bytes", "", Words::fold),
            new Meter("retransmissions", "", Words::fold),
            new Meter(
                    "drops",
                    "reason",
                    word -> Words.fold(Vocabulary.of("reason", WireEvent.DropReason.values())
                            .parse(word)
                            .name())),
            new Meter("completions", "status", word -> Values.STATUS.parse(word).name()),
            new Meter("terminates", "cause", Values.CAUSE.parser()),
            new Meter("tids", "kind", Vocabulary.of("kind", new String[] {"atid", "stid", "hwtid"})::parse));
    private static final Vocabulary<Meter> METERS = Vocabulary.of("meter", ALL_METERS, Meter::name);

    private static final Key<String> WIRE = Key.of(
            "wire",
            "Patterns that packets must match in this order, with anything between.",
            new Shape.ListOf(new Shape.Named("wire_pattern", WIRE_PATTERN)));
    private static final Key<String> CPL =
            Key.of("cpl", "The same for CPL messages.", new Shape.ListOf(new Shape.Named("cpl_pattern", CPL_PATTERN)));
    private static final Key<String> METRICS = Key.of(
            "metrics",
            "Meters and their values, such as qpsim.drops{reason=fault}: 1.",
            new Shape.ListOf(new Shape.Named("metrics", new Shape.Lazy(ExpectReader::meters))));
    private static final Key<Invariant> INVARIANT = Value.words("invariant", "invariant", Invariant.values())
            .key("invariant", "An invariant that must break; the run ends there.")
            .anyOf();

    static final Form FORM = Form.of(WIRE, CPL, METRICS, INVARIANT);

    private ExpectReader() {}

    static Scenario.Expectations read(Keys expect) {
        Scope scope = expect.scope;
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
                        .map(entry -> metric(expect, entry))
                        .toList(),
                expect.has(INVARIANT)
                        ? Optional.of(new Scenario.ExpectedInvariant(
                                expect.node(INVARIANT).place().line(),
                                invariants.isEmpty() ? List.of(Invariant.values()) : invariants))
                        : Optional.empty());
    }

    private static Optional<Scenario.Watch<Packet>> wire(Yaml item, Scope scope) {
        Keys keys = new Keys(item, scope, "a pattern", WIRE_PATTERN);
        if (!keys.applies()) {
            return Optional.empty();
        }
        PacketPattern pattern = Patterns.read(keys);
        return Optional.of(new Scenario.Watch<>(
                keys.line(),
                pattern.toString(),
                pattern::matches,
                packet -> pattern.matchesKind(packet)
                        ? Optional.of(String.join(", ", pattern.differences(packet)))
                        : Optional.empty(),
                count(keys)));
    }

    private static Optional<Scenario.Watch<Event>> cpl(Yaml item, Scope scope) {
        Keys keys = new Keys(item, scope, "a CPL pattern", CPL_PATTERN);
        if (!keys.applies()) {
            return Optional.empty();
        }
        List<String> messages = keys.anyOf(MESSAGE);
        Expected<Event> kind = new Expected<Event>(keys)
                .anyOf(
                        HOST,
                        List.of(Patterns.hosts(keys, HOST)),
                        event -> event.origin().host())
                .anyOf(MESSAGE, messages, event -> message(event).name());
        Expected<Event> fields = new Expected<>(keys);
        for (Key<String> key : CPL_FIELDS.stream().filter(keys::has).toList()) {
            String field = key.name();
            List<String> valid = messages.stream()
                    .flatMap(name -> requireNonNull(CplMessage.catalog().get(name)).stream())
                    .distinct()
                    .toList();
            if (!messages.isEmpty() && !valid.contains(field)) {
                throw keys.error(key, messages.get(0) + " has no such field" + Vocabulary.hint(field, valid));
            }
            fields.field(
                    key,
                    event -> message(event).field(field).stream()
                            .mapToObj(value -> show(field, value))
                            .findFirst()
                            .orElse("none"));
        }
        String text =
                (kind + "" + fields).replace("}{}", "}").replace("{}{", "{").replace("}{", ", ");
        return Optional.of(new Scenario.Watch<>(
                keys.line(),
                text,
                event -> kind.difference(event).isEmpty()
                        && fields.difference(event).isEmpty(),
                event -> kind.difference(event).isEmpty() ? fields.difference(event) : Optional.empty(),
                count(keys)));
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

    /** The names that {@link #METER} takes. */
    private static Shape meters() {
        return new Shape.MapOf(
                Form.of(ALL_METERS.stream()
                        .map(meter -> Key.of("qpsim." + meter.name, "", AMOUNT))
                        .toList()),
                "^%s?%s%s?\\s*(\\{.*\\})?$"
                        .formatted(
                                anyCase(List.of("qpsim.", "qpsim_")),
                                anyCase(ALL_METERS.stream().map(Meter::name).toList()),
                                anyCase(List.of("_total"))),
                AMOUNT);
    }

    private static Scenario.Metric metric(Keys expect, Yaml.Entry entry) {
        Scenario.Amount amount = amount(expect, entry.key().text(), entry.value());
        return expect.parse("metrics", entry.key(), text -> {
            Matcher parts = METER.matcher(text.strip());
            Meter meter = METERS.parse(parts.matches() ? parts.group(1) : text);
            if (parts.group(2) != null && !Words.fold(parts.group(2)).equals(meter.tag)) {
                throw new SettingException("qpsim." + meter.name
                        + (meter.tag.isEmpty() ? " has no tag" : " has only the tag " + meter.tag));
            }
            return new Scenario.Metric(
                    entry.key().place().line(),
                    "qpsim." + meter.name,
                    parts.group(2) == null ? Tags.empty() : Tags.of(meter.tag, meter.value.apply(parts.group(3))),
                    amount);
        });
    }

    private static Optional<Scenario.Amount> count(Keys keys) {
        return keys.has(TOTAL) ? Optional.of(amount(keys, TOTAL.name(), keys.node(TOTAL))) : Optional.empty();
    }

    /** A number, a list of numbers, {@code any}, or {@code {min, max}}. */
    private static Scenario.Amount amount(Keys owner, String key, Yaml node) {
        if (node instanceof Yaml.Mapping) {
            Keys range = new Keys(node, owner.scope, key, RANGE);
            long min = range.optional(MIN).orElse(0L);
            long max = range.optional(MAX).orElse(Long.MAX_VALUE);
            if (min > max) {
                throw range.error(MAX, "it is below min");
            }
            return new Scenario.Amount(
                    range.has(MAX) ? min + " to " + max : "at least " + min, value -> value >= min && value <= max);
        }
        List<Long> allowed = new Keys(node.orUnder(EXACTLY.name()), owner.scope, key, Form.of(EXACTLY)).anyOf(EXACTLY);
        return new Scenario.Amount(
                allowed.stream().map(String::valueOf).collect(joining(" or ")),
                value -> allowed.isEmpty() || allowed.contains(value));
    }
}
