package io.qpsim.scenarios.internal.format;

import static java.util.stream.Collectors.joining;

import io.qpsim.config.internal.Units;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.scenarios.internal.schema.Shape;
import io.qpsim.scenarios.internal.schema.Value;
import io.qpsim.scenarios.internal.yaml.Yaml;
import java.util.List;
import java.util.function.Function;

/** Reads how many of something a run must have. */
final class Amounts {
    private static final Value<Long> BOUND =
            new Value<>(new Shape.Either(Values.SIZE.shape(), Values.TIME.shape()), Values.SIZE.parser());
    private static final Key<Long> MIN = BOUND.key("min", "At least so many.");
    private static final Key<Long> MAX = BOUND.key("max", "At most so many.");
    private static final Key<Long> EXACTLY = Values.SIZE.key("count", "").anyOf();
    private static final Form RANGE = Form.of(MIN, MAX);

    static final Shape SHAPE = new Shape.Named("amount", new Shape.Either(EXACTLY.shape(), RANGE));

    private Amounts() {}

    /** A number, a list of numbers, {@code any}, or {@code {min, max}}. */
    static Scenario.Amount read(Keys owner, String key, Yaml node) {
        if (node instanceof Yaml.Mapping) {
            Keys range = new Keys(node, owner.scope, key, RANGE);
            Function<String, Long> parser = key.matches("(?is)[^{]*_ns\\b.*") ? Amounts::nanos : BOUND.parser();
            long min = range.getOr(MIN.readBy(parser), 0L);
            long max = range.getOr(MAX.readBy(parser), Long.MAX_VALUE);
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

    private static long nanos(String text) {
        return text.strip().matches("[\\d_]+")
                ? Units.number(text, 0, Long.MAX_VALUE)
                : Units.duration(text).toNanos();
    }
}
