package io.qpsim.scenarios.internal.format;

import static io.qpsim.scenarios.internal.format.CommonKeys.SIZE;

import io.qpsim.scenarios.internal.run.Buffers;
import io.qpsim.scenarios.internal.run.Contents;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.scenarios.internal.schema.Value;
import io.qpsim.wire.Bytes;
import java.util.List;
import java.util.Optional;

/** Reads the keys that give bytes. */
final class Payloads {
    static final Key<Contents> DATA =
            contents(Values.TEXT.map(text -> Contents.of(Bytes.utf8(text))), "data", "The bytes, as text.");
    static final Key<Contents> HEX =
            contents(Values.BYTES.map(Contents::of), "hex", "The bytes, in hex, such as \"00ff 1a2b\".");
    static final Key<Contents> PATTERN =
            contents(Values.SIZE.map(Contents::pattern), "pattern", "So many bytes, of which byte i is i mod 251.");
    static final Key<Contents> ZEROS = contents(Values.SIZE.map(Contents::zeros), "zeros", "So many zeros.");
    /** The key {@code size} of a step that sends the pattern. */
    static final Key<Contents> SIZED = SIZE.readBy(PATTERN.value().parser());

    static final Key<Long> TIMES = Values.SIZE.key("times", "How often the bytes of data or hex repeat (1).");

    static final Key<Contents> PRIVATE_DATA = DATA.value().key("private_data", "Private data, as text.");
    static final Key<Contents> PRIVATE_HEX = HEX.value().key("private_hex", "Private data, in hex.");
    static final Key<Contents> PRIVATE_SIZE = PATTERN.value().key("private_size", "The length of the private data.");
    static final List<Key<Contents>> PRIVATE = List.of(PRIVATE_DATA, PRIVATE_HEX, PRIVATE_SIZE);

    private Payloads() {}

    /** The contents that one of these keys gives. */
    static Optional<Contents> read(Keys keys, List<Key<Contents>> candidates) {
        return repeated(keys, keys.oneOf(candidates).map(keys::get).stream().toList()).stream()
                .findFirst();
    }

    /** The contents that an expectation allows; empty for any. */
    static List<Contents> anyOf(Keys keys, List<Key<Contents>> candidates) {
        return repeated(keys, keys.oneOf(candidates).map(keys::anyOf).orElse(List.of()));
    }

    private static List<Contents> repeated(Keys keys, List<Contents> units) {
        if (!keys.has(TIMES)) {
            return units;
        }
        if (!keys.has(DATA) && !keys.has(HEX)) {
            throw keys.error(TIMES, "it needs data or hex to repeat");
        }
        long times = keys.get(TIMES);
        if (times == 0) {
            throw keys.error(TIMES, "no bytes would be left; give 1 or more");
        }
        if (units.stream().anyMatch(unit -> unit.length() > Buffers.MAX_SIZE / times)) {
            throw keys.error(TIMES, "the bytes would be over the limit of 1 TiB");
        }
        return units.stream().map(unit -> unit.times(times)).toList();
    }

    /** Contents that must fit in one packet or one call. */
    static Optional<Bytes> small(Keys keys, List<Key<Contents>> candidates) {
        Optional<Contents> contents = read(keys, candidates);
        if (contents.filter(given -> given.length() > 1 << 20).isPresent()) {
            throw keys.error(keys.oneOf(candidates).orElseThrow(), "this is far more than one packet holds");
        }
        return contents.map(Contents::bytes);
    }

    static Bytes privateData(Keys keys) {
        return small(keys, PRIVATE).orElse(Bytes.EMPTY);
    }

    private static Key<Contents> contents(Value<Contents> value, String name, String description) {
        return value.readBy(text -> value.parse(TemplateReader.refuseHoles(text)))
                .key(name, description);
    }
}
