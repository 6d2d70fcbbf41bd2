package io.qpsim.scenarios.internal.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.qpsim.config.SettingException;
import io.qpsim.config.internal.Vocabulary;
import io.qpsim.scenarios.internal.run.Contents;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Player;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.StepFailure;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.scenarios.internal.yaml.Yaml;
import io.qpsim.wire.Bytes;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The bytes that a step expects, with holes from which it takes values. {@code ${?name:8}} is four bytes, big-endian,
 * in hex; in text it is eight characters, which must be hex digits.
 */
final class Template {
    private static final String OPENING = "${?";
    private static final Pattern HOLE = Pattern.compile("\\$\\{\\?\\s*(\\w+)\\s*:([^{}]*)}");

    private record Hole(Ref<BigInteger> value, int offset, int length) {}

    private final String written;
    private final boolean isText;
    private final List<Hole> holes = new ArrayList<>();
    private Bytes fixed = Bytes.EMPTY;

    private Template(Keys keys, String written, boolean isText) {
        this.written = written;
        this.isText = isText;
        Matcher hole = HOLE.matcher(written);
        int end = 0;
        while (hole.find()) {
            append(written.substring(end, hole.start()));
            appendHole(keys, hole.group(1), Variables.digits(hole.group(2)));
            end = hole.end();
        }
        append(written.substring(end));
    }

    /** What one of these keys gives. A key that ends in {@code data} is text, and any other is hex. */
    static Optional<Template> read(Keys keys, List<? extends Key<?>> candidates) {
        return keys.oneOf(candidates)
                .map(key -> keys.get(
                        key.readBy(text -> new Template(keys, text, key.name().endsWith("data")))));
    }

    /** The same, but only if it has a hole; without one it is an ordinary expectation. */
    static Optional<Template> withHoles(Keys keys, List<? extends Key<?>> candidates) {
        return keys.oneOf(candidates)
                .filter(key ->
                        keys.node(key) instanceof Yaml.Text text && text.text().contains(OPENING))
                .flatMap(key -> read(keys, List.of(key)));
    }

    static String refuseHoles(String text) {
        if (text.contains(OPENING)) {
            throw new SettingException("${?name:digits} takes a value, which only the single payload of an"
                    + " expectation can do; to use a value, leave out the '?'");
        }
        return text;
    }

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

    private void append(String literal) {
        if (literal.contains(OPENING)) {
            throw new SettingException(
                    "write a value to take with its name and its number of hex digits, like ${?key:8}");
        }
        fixed = fixed.concat(isText ? Bytes.utf8(literal) : Bytes.hex(literal));
    }

    private void appendHole(Keys keys, String name, int digits) {
        if (Variables.BUILT_IN.contains(name)) {
            throw new SettingException("${" + name + "} is built in; take the value under another name");
        }
        if (!isText && digits % 2 != 0) {
            throw new SettingException(name + " has " + digits + " hex digits; give two for each byte");
        }
        Hole hole = new Hole(keys.declare(Kind.VALUE, name), fixed.length(), isText ? digits : digits / 2);
        holes.add(hole);
        fixed = fixed.concat(Bytes.wrap(new byte[hole.length]));
    }

    @Override
    public String toString() {
        return Vocabulary.quote(written);
    }
}
