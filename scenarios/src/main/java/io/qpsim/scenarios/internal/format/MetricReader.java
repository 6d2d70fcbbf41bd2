package io.qpsim.scenarios.internal.format;

import static io.qpsim.scenarios.internal.schema.JsonSchema.anyCase;

import io.micrometer.core.instrument.Tags;
import io.qpsim.config.SettingException;
import io.qpsim.config.internal.Vocabulary;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.scenarios.internal.schema.Shape;
import io.qpsim.scenarios.internal.yaml.Yaml;
import io.qpsim.wire.WireEvent;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the entries of {@code expect.metrics}. */
final class MetricReader {
    private static final Pattern METER = Pattern.compile(
            "(?:qpsim[._])?(.*?)(?:_total)?\\s*(?:\\{\\s*(\\w+)\\s*[=:]\\s*\"?([^\"]*?)\"?\\s*})?",
            Pattern.CASE_INSENSITIVE);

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
}
