package io.qpsim.scenarios.internal.format;

import static io.qpsim.scenarios.internal.format.CommonKeys.REMOTE;
import static io.qpsim.scenarios.internal.format.CommonKeys.SRQ;

import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.scenarios.internal.steps.Operand;
import io.qpsim.verbs.RemoteAddress;
import io.qpsim.wire.Field;
import io.qpsim.wire.Fields;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads the fields that a raw host sets. Keys, addresses and SRQ numbers may be references, known only when the step
 * runs.
 */
final class RawFields {
    private static final String A_KEY = "A number, or the memory whose key is meant.";
    private static final Key<String> STAG = Values.TEXT.key(Field.STAG.toString(), A_KEY);
    private static final Key<String> RKEY = Values.TEXT.key(Field.RKEY.toString(), A_KEY);
    private static final Key<String> INVALIDATE = Values.TEXT.key("invalidate", A_KEY);
    private static final Key<String> XRC_SRQ =
            Values.TEXT.key(Field.XRC_SRQ.toString(), "A number, or an SRQ such as server.srq.");
    private static final Key<String> PEER_SRQ = SRQ.describedAs(XRC_SRQ.description());

    static final Form FORM = Patterns.FIELDS.and(STAG, RKEY, XRC_SRQ, REMOTE, INVALIDATE, PEER_SRQ);

    private RawFields() {}

    static Operand<Fields> read(Keys keys, boolean takesAddress) {
        boolean iwarp = keys.scope.isIwarp();
        Field<Long> keyField = iwarp ? Field.STAG : Field.RKEY;
        Map<Field<Long>, Operand<Long>> late = new LinkedHashMap<>();
        keys.resolveIfGiven(REMOTE, References::remote).ifPresent(remote -> {
            late.put(
                    keyField,
                    remote.map(address -> Integer.toUnsignedLong(address.rkey().bits())));
            if (takesAddress) {
                late.put(iwarp ? Field.TAGGED_OFFSET : Field.VA, remote.map(RemoteAddress::address));
            }
        });
        for (Key<String> key : List.of(INVALIDATE, iwarp ? STAG : RKEY)) {
            keys.resolveIfGiven(key, References::key)
                    .ifPresent(given -> late.put(keyField, given.map(stag -> Integer.toUnsignedLong(stag.bits()))));
        }
        keys.oneOf(List.of(PEER_SRQ, XRC_SRQ))
                .map(key -> keys.resolve(key, References::srqNumber))
                .ifPresent(number -> late.put(Field.XRC_SRQ, number.map(Integer::longValue)));
        Fields fixed = Patterns.fields(keys, field -> !field.equals(keyField) && !field.equals(Field.XRC_SRQ));
        Operand<Fields> all = new Operand.Fixed<>(Fields.NONE);
        for (Map.Entry<Field<Long>, Operand<Long>> field : late.entrySet()) {
            all = new Operand.Combined<>(all, field.getValue(), (others, value) -> others.with(field.getKey(), value));
        }
        return all.map(referred -> referred.and(fixed));
    }
}
