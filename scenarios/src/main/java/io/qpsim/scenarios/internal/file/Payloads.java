package io.qpsim.scenarios.internal.file;

import io.qpsim.scenarios.internal.run.Contents;
import io.qpsim.wire.Bytes;
import java.util.List;
import java.util.Optional;

/** Reads the keys that give bytes. */
final class Payloads {
    private Payloads() {}

    /** The contents that one of these keys gives. */
    static Optional<Contents> read(Keys keys, String... candidates) {
        return keys.oneOf(candidates).map(key -> keys.get(key, text -> parse(key, text)));
    }

    /** The contents that an expectation allows; empty for any. */
    static List<Contents> anyOf(Keys keys, String... candidates) {
        return keys.oneOf(candidates)
                .map(key -> keys.anyOf(key, text -> parse(key, text)))
                .orElse(List.of());
    }

    /** Contents that must fit in one packet or one call. */
    static Optional<Bytes> small(Keys keys, String... candidates) {
        Optional<Contents> contents = read(keys, candidates);
        if (contents.filter(given -> given.length() > 1 << 20).isPresent()) {
            throw keys.error(keys.oneOf(candidates).orElseThrow(), "this is far more than one packet holds");
        }
        return contents.map(Contents::bytes);
    }

    static Bytes privateData(Keys keys) {
        return small(keys, "private_data", "private_hex", "private_size").orElse(Bytes.EMPTY);
    }

    private static Contents parse(String key, String written) {
        String text = Template.refuseHoles(written);
        return switch (key) {
            case "data", "private_data" -> Contents.of(Bytes.utf8(text));
            case "hex", "payload", "private_hex" -> Contents.of(Bytes.hex(text));
            case "zeros" -> Contents.zeros(Words.size(text));
            default -> Contents.pattern(Words.size(text));
        };
    }
}
