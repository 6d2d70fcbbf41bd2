package io.qpsim.scenarios.internal.format;

import static io.qpsim.scenarios.internal.schema.JsonSchema.anyCase;
import static java.util.stream.Collectors.joining;

import io.micrometer.core.instrument.Tags;
import io.qpsim.config.NetworkSettings;
import io.qpsim.config.SettingException;
import io.qpsim.config.Topology;
import io.qpsim.config.internal.Vocabulary;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.scenarios.internal.schema.Shape;
import io.qpsim.scenarios.internal.yaml.Yaml;
import io.qpsim.verbs.WcOpcode;
import io.qpsim.wire.WireEvent;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the entries of {@code expect.metrics}. */
final class MetricReader {
    private static final Pattern METER =
            Pattern.compile("(?:qpsim[._])?(.*?)(?:_total)?\\s*(?:\\{(.*)})?", Pattern.CASE_INSENSITIVE);
    private static final Pattern TAG = Pattern.compile("\\s*(\\w+)\\s*[=:]\\s*\"?([^\"]*?)\"?\\s*");

    /** {@code value} gives a word as the meter has it. */
    private record TagKey(String name, BiFunction<Symbols, String, String> value) {
        TagKey(String name, Function<String, String> value) {
            this(name, (symbols, word) -> value.apply(word));
        }
    }

    private record Meter(String name, List<TagKey> tags) {
        Meter(String name, TagKey... tags) {
            this(name, List.of(tags));
        }
    }

    private static final TagKey HOST = new TagKey("host", (symbols, name) -> symbols.host(name));
    private static final TagKey OPCODE = new TagKey(
            "opcode",
            word -> Vocabulary.of("opcode", WcOpcode.values()).parse(word).name());
    private static final TagKey SWITCH = new TagKey(
            "switch",
            (symbols, name) -> Vocabulary.of(
                            "switch",
                            symbols.network
                                    .map(NetworkSettings::topology)
                                    .orElse(Topology.SINGLE_SWITCH)
                                    .switches(),
                            Function.identity())
                    .parse(name));
    private static final TagKey TO = new TagKey("to", (symbols, name) -> symbols.hostOrSwitch(name));

    private static final List<Meter> ALL_METERS = Stream.of(
                    Stream.of(
                            new Meter("packets"),
                            new Meter("bytes"),
                            new Meter("retransmissions"),
                            new Meter(
                                    "drops",
                                    new TagKey(
                                            "reason",
                                            word -> Words.fold(Vocabulary.of("reason", WireEvent.DropReason.values())
                                                    .parse(word)
                                                    .name()))),
                            new Meter(
                                    "completions",
                                    new TagKey(
                                            "status",
                                            word -> Values.STATUS.parse(word).name())),
                            new Meter("terminates", new TagKey("cause", Values.CAUSE.parser())),
                            new Meter(
                                    "tids",
                                    new TagKey(
                                            "kind",
                                            word -> Vocabulary.of("kind", new String[] {"atid", "stid", "hwtid"})
                                                    .parse(word)))),
                    Stream.of("count", "bytes", "first_post_ns", "last_completion_ns", "p50_ns", "p99_ns", "max_ns")
                            .map(name -> new Meter("work." + name, HOST, OPCODE)),
                    Stream.of("dropped", "marked", "pauses", "max_queue_bytes")
                            .map(name -> new Meter("network." + name, SWITCH, TO)))
            .flatMap(meters -> meters)
            .toList();

    private static final Vocabulary<Meter> METERS = Vocabulary.of("meter", ALL_METERS, Meter::name);

    private MetricReader() {}

    /** The names that {@link #METER} takes. */
    static Shape shape() {
        return new Shape.MapOf(
                Form.of(ALL_METERS.stream()
                        .map(meter -> Key.of("qpsim." + meter.name, "", Amounts.SHAPE))
                        .toList()),
                "^%s?%s%s?\\s*(\\{.*\\})?$"
                        .formatted(
                                anyCase(List.of("qpsim.", "qpsim_")),
                                anyCase(ALL_METERS.stream().map(Meter::name).toList()),
                                anyCase(List.of("_total"))),
                Amounts.SHAPE);
    }

    static Scenario.Metric read(Keys expect, Yaml.Entry entry) {
        Scenario.Amount amount = Amounts.read(expect, entry.key().text(), entry.value());
        return expect.parse("metrics", entry.key(), text -> {
            Matcher parts = METER.matcher(text.strip());
            Meter meter = METERS.parse(parts.matches() ? parts.group(1) : text);
            Tags tags = Stream.ofNullable(parts.group(2))
                    .flatMap(all -> Stream.of(all.split(",", -1)))
                    .map(tag -> tagOf(meter, tag, expect.symbols))
                    .reduce(Tags.empty(), Tags::and);
            requirePort(tags, expect.symbols);
            return new Scenario.Metric(entry.key().place().line(), "qpsim." + meter.name, tags, amount);
        });
    }

    /** A bound on a port that does not exist could never fail. */
    private static void requirePort(Tags tags, Symbols symbols) {
        List<String> ends = tags.stream()
                .filter(tag -> tag.getKey().equals(SWITCH.name) || tag.getKey().equals(TO.name))
                .map(tag -> tag.getValue())
                .toList();
        if (ends.size() < 2 || symbols.network.isEmpty()) {
            return;
        }
        Topology topology = symbols.network.get().topology();
        String to = ends.get(1);

        List<String> dealt = symbols.hosts.keySet().stream()
                .filter(host -> topology.links().stream()
                        .noneMatch(
                                link -> link.one().equals(host) || link.other().equals(host)))
                .toList();
        if (dealt.contains(to)
                ? !topology.leafOf(dealt.indexOf(to), dealt.size()).equals(ends.get(0))
                : !topology.joins(ends.get(0), to)) {
            throw new SettingException(
                    "no link joins " + ends.get(0) + " and " + to + "; leave out one of the two tags");
        }
    }

    private static Tags tagOf(Meter meter, String text, Symbols symbols) {
        Matcher parts = TAG.matcher(text);
        return meter.tags.stream()
                .filter(key -> parts.matches() && Words.fold(parts.group(1)).equals(key.name))
                .map(key -> Tags.of(key.name, key.value.apply(symbols, parts.group(2))))
                .findFirst()
                .orElseThrow(() -> new SettingException("qpsim." + meter.name
                        + (meter.tags.isEmpty()
                                ? " has no tag"
                                : meter.tags.stream()
                                        .map(TagKey::name)
                                        .collect(joining(" and ", " has only the tag ", "")))));
    }
}
