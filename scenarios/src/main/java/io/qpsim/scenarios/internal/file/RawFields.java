package io.qpsim.scenarios.internal.file;

import io.qpsim.scenarios.internal.run.Player;
import io.qpsim.verbs.RemoteAddress;
import io.qpsim.wire.Field;
import io.qpsim.wire.Fields;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Reads the fields that a raw host sets. Keys, addresses and SRQ numbers may be references, known only when the step runs. */
final class RawFields {
    static final String KEYS = Patterns.FIELDS + " remote invalidate srq";

    private RawFields() {}

    static Function<Player, Fields> read(Keys keys, boolean takesAddress) {
        boolean iwarp = keys.scope.isIwarp();
        Field<Long> keyField = iwarp ? Field.STAG : Field.RKEY;
        Map<Field<Long>, Function<Player, Long>> late = new LinkedHashMap<>();
        keys.optional("remote", text -> References.remote(keys, text)).ifPresent(remote -> {
            late.put(
                    keyField,
                    remote.andThen(
                            address -> Integer.toUnsignedLong(address.rkey().bits())));
            if (takesAddress) {
                late.put(iwarp ? Field.TAGGED_OFFSET : Field.VA, remote.andThen(RemoteAddress::address));
            }
        });
        for (String key : List.of("invalidate", keyField.toString())) {
            keys.optional(key, text -> References.key(keys, text))
                    .ifPresent(given -> late.put(keyField, given.andThen(stag -> Integer.toUnsignedLong(stag.bits()))));
        }
        keys.oneOf("srq", "xrc_srq")
                .map(key -> keys.get(key, text -> References.srqNumber(keys, text)))
                .ifPresent(number -> late.put(Field.XRC_SRQ, number.andThen(Integer::longValue)));
        Fields fixed = Patterns.fields(keys, field -> !field.equals(keyField) && !field.equals(Field.XRC_SRQ));
        return player -> late.entrySet().stream()
                .map(entry -> Fields.NONE.with(entry.getKey(), entry.getValue().apply(player)))
                .reduce(Fields.NONE, Fields::and)
                .and(fixed);
    }
}
