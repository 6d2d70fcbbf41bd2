package io.qpsim.streams.internal.inspect.replay;

import io.qpsim.wire.Bytes;
import io.qpsim.wire.Field;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** A YAML mapping on one line. */
final class Mapping {
    private final Map<String, Object> values = new LinkedHashMap<>();

    Mapping put(String key, Object value) {
        values.put(key, value instanceof Bytes bytes ? '"' + bytes.toHex() + '"' : value);
        return this;
    }

    Mapping putAll(Mapping other) {
        values.putAll(other.values);
        return this;
    }

    /** A payload, which may be empty. */
    Mapping payload(Bytes bytes) {
        return bytes.isEmpty() ? put("size", 0) : put("hex", bytes);
    }

    /** Those of the fields that the packet has. */
    Mapping copy(Seen packet, Field<?>... fields) {
        for (Field<?> field : fields) {
            packet.get(field).ifPresent(value -> put(field.toString(), field.format(value)));
        }
        return this;
    }

    static String hex(long number) {
        return "0x" + Long.toHexString(number);
    }

    @Override
    public String toString() {
        return values.entrySet().stream()
                .map(entry -> entry.getKey() + ": " + entry.getValue())
                .collect(Collectors.joining(", ", "{", "}"));
    }
}
