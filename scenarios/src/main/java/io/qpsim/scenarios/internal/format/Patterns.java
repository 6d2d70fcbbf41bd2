package io.qpsim.scenarios.internal.format;

import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.scenarios.internal.schema.Shape;
import io.qpsim.scenarios.internal.schema.Value;
import io.qpsim.scenarios.internal.steps.Template;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Field;
import io.qpsim.wire.Fields;
import io.qpsim.wire.Op;
import io.qpsim.wire.PacketPattern;
import java.util.List;
import java.util.function.Predicate;

/** Reads the one vocabulary of packets that faults, {@code expect.wire} and raw hosts share. */
final class Patterns {
    static final Key<Op> OP = Value.words("op", "op", Op.values()).key("op", "The kind of packet.");
    static final Key<Bytes> DATA = Values.TEXT
            .readBy(text -> Bytes.utf8(TemplateReader.refuseHoles(text)))
            .key("data", "The payload, as text.");
    private static final Key<String> SENDER =
            Values.TEXT.key("from", "The host that sends it.").anyOf();
    private static final Key<String> RECEIVER =
            Values.TEXT.key("to", "The host that it goes to.").anyOf();

    private static final Key<Boolean> RELIABLE =
            Values.FLAG.key("reliable", "With true, not packets of UC or UD, nor of a raw host that has no TCP.");

    /** The fields of a packet, each with one value. */
    static final Form FIELDS = Form.of(Field.all().stream().map(Patterns::key).toList());

    static final Form FORM = Form.of(SENDER, RECEIVER, OP.anyOf(), DATA.anyOf(), RELIABLE)
            .and(FIELDS.keys().stream().map(Key::anyOf).toList());

    private Patterns() {}

    static <T> Key<T> key(Field<T> field) {
        return new Value<T>(new Shape.Lazy(() -> shapeOf(field)), field::parse).key(field.toString(), "");
    }

    /** A field does not tell its type, so we see which sample it takes. */
    private static Shape shapeOf(Field<?> field) {
        if (field.equals(Field.PAYLOAD)) {
            return Values.BYTES.shape();
        }
        return takes(field, "true")
                ? Values.FLAG.shape()
                : takes(field, "-1")
                        ? Values.BITS.shape()
                        : takes(field, "0")
                                ? Values.SIZE.shape()
                                : takes(field, "0/0/00") ? Values.CAUSE.shape() : Values.TEXT.shape();
    }

    private static boolean takes(Field<?> field, String sample) {
        try {
            field.parse(sample);
            return true;
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    static PacketPattern read(Keys keys) {
        return read(keys, true);
    }

    /** Without its payload, if a {@link Template} stands for that. */
    static PacketPattern read(Keys keys, boolean withPayload) {
        keys.atMostOne(key(Field.PAYLOAD), DATA);
        LiveLimits.checkPattern(keys);
        PacketPattern pattern = PacketPattern.ANY
                .from(hosts(keys, SENDER))
                .to(hosts(keys, RECEIVER))
                .op(keys.anyOf(OP).toArray(Op[]::new));
        if (keys.has(RELIABLE) && !keys.get(RELIABLE)) {
            throw keys.error(RELIABLE, "only true narrows a pattern; leave it out, or name the others by opcode");
        }
        pattern = keys.has(RELIABLE) ? pattern.reliable() : pattern;
        for (Field<?> field : Field.all()) {
            pattern = withPayload || !field.equals(Field.PAYLOAD) ? where(pattern, field, keys) : pattern;
        }
        List<Bytes> data = withPayload ? keys.anyOf(DATA) : List.of();
        return data.isEmpty() ? pattern : pattern.where(Field.PAYLOAD, data);
    }

    static boolean isGiven(Keys keys) {
        return FORM.keys().stream().anyMatch(keys::has);
    }

    /** The values to set, of those fields that are wanted. */
    static Fields fields(Keys keys, Predicate<Field<?>> wanted) {
        Fields fields = Fields.NONE;
        for (Field<?> field : Field.all()) {
            fields = wanted.test(field) ? with(fields, field, keys) : fields;
        }
        if (keys.scope.isIwarp() && fields.get(Field.OPCODE).orElse(0L) > 15) {
            throw keys.error(key(Field.OPCODE), "an RDMAP opcode is 0 to 15");
        }
        return fields;
    }

    /** A name with {@code replicas} stands for all of them. */
    static String[] hosts(Keys keys, Key<String> key) {
        return keys
                .anyOf(key.readBy(
                        name -> name.equals("link") || keys.symbols.switches().contains(name)
                                ? List.of(name)
                                : keys.symbols.hostsNamed(name)))
                .stream()
                .flatMap(List::stream)
                .toArray(String[]::new);
    }

    private static <T> PacketPattern where(PacketPattern pattern, Field<T> field, Keys keys) {
        List<T> values = keys.anyOf(key(field));
        return values.isEmpty() ? pattern : pattern.where(field, values);
    }

    private static <T> Fields with(Fields fields, Field<T> field, Keys keys) {
        return keys.optional(key(field)).map(value -> fields.with(field, value)).orElse(fields);
    }
}
