package io.qpsim.scenarios.internal.format;

import static java.util.stream.Collectors.joining;

import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.scenarios.internal.schema.Shape;
import io.qpsim.scenarios.internal.yaml.Yaml;
import java.util.List;

/** Reads how many of something a run must have. */
final class Amounts {
    private static final Key<Long> MIN = Values.SIZE.key("min", "At least so many.");
    private static final Key<Long> MAX = Values.SIZE.key("max", "At most so many.");
    private static final Key<Long> EXACTLY = Values.SIZE.key("count", "").anyOf();
    private static final Form RANGE = Form.of(MIN, MAX);

    static final Shape SHAPE = new Shape.Named("amount", new Shape.Either(EXACTLY.shape(), RANGE));

    private Amounts() {}

    /** A number, a list of numbers, {@code any}, or {@code {min, max}}. */
    static Scenario.Amount read(Keys owner, String key, Yaml node) {
        if (node instanceof Yaml.Mapping) {
            Keys range = new Keys(node, owner.scope, key, RANGE);
            long min = range.getOr(MIN, 0L);
            long max = range.getOr(MAX, Long.MAX_VALUE);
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
