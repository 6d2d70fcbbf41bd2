package io.qpsim.scenarios.internal.steps;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.qpsim.config.internal.Vocabulary;
import io.qpsim.scenarios.internal.run.Contents;
import io.qpsim.scenarios.internal.run.Player;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.StepFailure;
import io.qpsim.wire.Bytes;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The bytes that a step expects, with holes from which it takes values: big-endian, or in text as hex digits. */
public record Template(String written, boolean isText, Bytes fixed, List<Hole> holes) {
    public record Hole(Ref<BigInteger> value, int offset, int length) {}

    int length() {
        return fixed.length();
    }

    /** Gives the host the values of a message that fits. Of any other, says how it differs. */
    private Optional<String> take(Player player, Bytes message) {
        if (message.length() != length()) {
            return Optional.of(message.length() + " bytes and not " + length() + ", " + message);
        }
        byte[] outsideHoles = message.toArray();
        Map<Ref<BigInteger>, BigInteger> values = new LinkedHashMap<>();
        for (Hole hole : holes) {
            Bytes bytes = message.slice(hole.offset, hole.length);
            String digits = isText ? new String(bytes.toArray(), ISO_8859_1) : bytes.toHex();
            if (!digits.chars().allMatch(HexFormat::isHexDigit)) {
                return Optional.of(message + ", in which " + hole.value.name() + " is not hex digits but " + bytes);
            }
            values.put(hole.value, new BigInteger(digits, 16));
            Arrays.fill(outsideHoles, hole.offset, hole.offset + hole.length, (byte) 0);
        }
        int first = Arrays.mismatch(outsideHoles, fixed.toArray());
        if (first >= 0) {
            return Optional.of("%s, of which byte %d is 0x%02x and not 0x%02x"
                    .formatted(message, first, message.u8(first), fixed.u8(first)));
        }
        values.forEach(player.board()::put);
        return Optional.empty();
    }

    /** Takes the values, or fails the step. */
    void require(Player player, Bytes message) {
        take(player, message).ifPresent(found -> {
            throw new StepFailure("expected " + this + ", but got " + found).ofWrongData();
        });
    }

    /** The same, for a message in memory, which may be far too long to read. */
    void require(Player player, Contents.Source memory, long held) {
        if (held != length()) {
            throw new StepFailure("expected the " + length() + " bytes of " + this + ", but got " + held).ofWrongData();
        }
        require(player, memory.read(0, length()));
    }

    /** The same, for private data, which InfiniBand pads. */
    void requirePrefix(Player player, Bytes data) {
        require(player, data.slice(0, Math.min(length(), data.length())));
    }

    @Override
    public String toString() {
        return Vocabulary.quote(written);
    }
}
