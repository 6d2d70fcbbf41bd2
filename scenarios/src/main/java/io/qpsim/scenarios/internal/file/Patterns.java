package io.qpsim.scenarios.internal.file;

import static java.util.stream.Collectors.joining;

import io.qpsim.wire.Bytes;
import io.qpsim.wire.Field;
import io.qpsim.wire.Fields;
import io.qpsim.wire.Op;
import io.qpsim.wire.PacketPattern;
import java.util.List;
import java.util.function.Predicate;

/** Reads the one vocabulary of packets that faults, {@code expect.wire} and raw hosts share. */
final class Patterns {
    static final String FIELDS = Field.all().stream().map(String::valueOf).collect(joining(" "));
    static final String KEYS = "from to op data " + FIELDS;

    private Patterns() {}

    static PacketPattern read(Keys keys) {
        return read(keys, true);
    }

    /** Without its payload, if a {@link Template} stands for that. */
    static PacketPattern read(Keys keys, boolean withPayload) {
        keys.oneOf("payload", "data");
        LiveLimits.checkPattern(keys);
        PacketPattern pattern = PacketPattern.ANY
                .from(hosts(keys, "from"))
                .to(hosts(keys, "to"))
                .op(keys.anyOf("op", Words::op).toArray(Op[]::new));
        for (Field<?> field : Field.all()) {
            pattern = withPayload || !field.equals(Field.PAYLOAD) ? where(pattern, field, keys) : pattern;
        }
        List<Bytes> data = withPayload ? keys.anyOf("data", text -> Bytes.utf8(Template.refuseHoles(text))) : List.of();
        return data.isEmpty() ? pattern : pattern.where(Field.PAYLOAD, data);
    }

    static boolean isGiven(Keys keys) {
        return Keys.list(KEYS).stream().anyMatch(keys::has);
    }

    /** The values to set, of those fields that are wanted. */
    static Fields fields(Keys keys, Predicate<Field<?>> wanted) {
        Fields fields = Fields.NONE;
        for (Field<?> field : Field.all()) {
            fields = wanted.test(field) ? with(fields, field, keys) : fields;
        }
        if (keys.scope.isIwarp() && fields.get(Field.OPCODE).orElse(0L) > 15) {
            throw keys.error("opcode", "an RDMAP opcode is 0 to 15");
        }
        return fields;
    }

    /** A name with {@code replicas} stands for all of them. */
    static String[] hosts(Keys keys, String key) {
        return keys
                .anyOf(
                        key,
                        name -> name.equals("link")
                                ? List.of(name)
                                : keys.scope.symbols().hostsNamed(name))
                .stream()
                .flatMap(List::stream)
                .toArray(String[]::new);
    }

    private static <T> PacketPattern where(PacketPattern pattern, Field<T> field, Keys keys) {
        List<T> values = keys.anyOf(field.toString(), field::parse);
        return values.isEmpty() ? pattern : pattern.where(field, values);
    }

    private static <T> Fields with(Fields fields, Field<T> field, Keys keys) {
        return keys.optional(field.toString(), field::parse)
                .map(value -> fields.with(field, value))
                .orElse(fields);
    }
}
