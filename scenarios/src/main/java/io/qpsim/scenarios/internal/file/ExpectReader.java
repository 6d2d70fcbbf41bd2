package io.qpsim.scenarios.internal.file;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.micrometer.core.instrument.Tags;
import io.qpsim.codes.CplStatus;
import io.qpsim.codes.TerminateCause;
import io.qpsim.config.SettingException;
import io.qpsim.config.internal.Units;
import io.qpsim.config.internal.Vocabulary;
import io.qpsim.scenarios.internal.run.Scenario;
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
    private static final List<String> CPL_FIELDS = CplMessage.catalog().values().stream()
            .flatMap(List::stream)
            .distinct()
            .toList();

    /** A meter, and its one tag if it has one. */
    private record Meter(String name, String tag, Function<String, String> value) {}

    private static final Vocabulary<Meter> METERS = Vocabulary.of(
            "meter",
            List.of(
                    new Meter("packets", "", Words::fold),
                    new Meter("bytes", "", Words::fold),
                    new Meter("retransmissions", "", Words::fold),
                    new Meter(
                            "drops",
                            "reason",
                            word -> Words.fold(Vocabulary.of("reason", WireEvent.DropReason.values())
                                    .parse(word)
                                    .name())),
                    new Meter(
                            "completions",
                            "status",
                            word -> Words.STATUSES.parse(word).name()),
                    new Meter(
                            "terminates",
                            "cause",
                            word -> TerminateCause.parse(word).toString()),
                    new Meter("tids", "kind", Vocabulary.of("kind", new String[] {"atid", "stid", "hwtid"})::parse)),
            Meter::name);

    private ExpectReader() {}

    static Scenario.Expectations read(Yaml node, Scope scope) {
        Keys expect = new Keys(node, scope, "expect", "wire cpl metrics invariant");
        List<Invariant> invariants = expect.anyOf("invariant", Words.INVARIANTS::parse);
        return new Scenario.Expectations(
                expect.items("wire").stream()
                        .flatMap(item -> wire(item, scope).stream())
                        .toList(),
                expect.items("cpl").stream()
                        .flatMap(item -> cpl(item, scope).stream())
                        .toList(),
                expect.items("metrics").stream()
                        .flatMap(item -> item.asEntries("metrics").stream())
                        .map(entry -> metric(expect, entry))
                        .toList(),
                expect.has("invariant")
                        ? Optional.of(new Scenario.ExpectedInvariant(
                                expect.node("invariant").place().line(),
                                invariants.isEmpty() ? List.of(Invariant.values()) : invariants))
                        : Optional.empty());
    }

    private static Optional<Scenario.Watch<Packet>> wire(Yaml item, Scope scope) {
        Keys keys = new Keys(item, scope, "a pattern", Patterns.KEYS + " count only");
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
        Keys keys = new Keys(item, scope, "a CPL pattern", "host message count only " + String.join(" ", CPL_FIELDS));
        if (!keys.applies()) {
            return Optional.empty();
        }
        List<String> messages = keys.anyOf("message", Words.CPL_MESSAGES::parse);
        Expected<Event> kind = new Expected<Event>(keys)
                .anyOf(
                        "host",
                        List.of(Patterns.hosts(keys, "host")),
                        event -> event.origin().host())
                .anyOf("message", messages, event -> message(event).name());
        Expected<Event> fields = new Expected<>(keys);
        for (String field : CPL_FIELDS.stream().filter(keys::has).toList()) {
            List<String> valid = messages.stream()
                    .flatMap(name -> requireNonNull(CplMessage.catalog().get(name)).stream())
                    .distinct()
                    .toList();
            if (!messages.isEmpty() && !valid.contains(field)) {
                throw keys.error(field, messages.get(0) + " has no such field" + Vocabulary.hint(field, valid));
            }
            fields.field(
                    field,
                    text -> show(field, cplValue(field, text)),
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
            return Words.cplStatus(text).number();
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
        return keys.has("count") ? Optional.of(amount(keys, "count", keys.node("count"))) : Optional.empty();
    }

    /** A number, a list of numbers, {@code any}, or {@code {min, max}}. */
    private static Scenario.Amount amount(Keys owner, String key, Yaml node) {
        if (node instanceof Yaml.Mapping) {
            Keys range = new Keys(node, owner.scope, key, "min max");
            long min = range.optional("min", Words::size).orElse(0L);
            long max = range.optional("max", Words::size).orElse(Long.MAX_VALUE);
            if (min > max) {
                throw range.error("max", "it is below min");
            }
            return new Scenario.Amount(
                    range.has("max") ? min + " to " + max : "at least " + min, value -> value >= min && value <= max);
        }
        List<Long> allowed = new Keys(node.orUnder("count"), owner.scope, key, "count").anyOf("count", Words::size);
        return new Scenario.Amount(
                allowed.stream().map(String::valueOf).collect(joining(" or ")),
                value -> allowed.isEmpty() || allowed.contains(value));
    }
}
