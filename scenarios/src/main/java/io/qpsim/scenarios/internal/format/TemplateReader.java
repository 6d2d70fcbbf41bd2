package io.qpsim.scenarios.internal.format;

import io.qpsim.config.SettingException;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.scenarios.internal.steps.Template;
import io.qpsim.scenarios.internal.yaml.Yaml;
import io.qpsim.wire.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads bytes with holes. {@code ${?name:8}} is four bytes in hex; in text it is eight characters. */
final class TemplateReader {
    private static final String OPENING = "${?";
    private static final Pattern HOLE = Pattern.compile("\\$\\{\\?\\s*(\\w+)\\s*:([^{}]*)}");

    private TemplateReader() {}

    /** What one of these keys gives. A key that ends in {@code data} is text, and any other is hex. */
    static Optional<Template> read(Keys keys, List<? extends Key<?>> candidates) {
        return keys.oneOf(candidates)
                .map(key ->
                        keys.get(key.readBy(text -> parse(keys, text, key.name().endsWith("data")))));
    }

    /** The same, but only if it has a hole; without one it is an ordinary expectation. */
    static Optional<Template> withHoles(Keys keys, List<? extends Key<?>> candidates) {
        if (hasHoles(keys, candidates) && keys.has(Payloads.TIMES)) {
            throw keys.error(Payloads.TIMES, "bytes that take a value cannot repeat");
        }
        return hasHoles(keys, candidates) ? read(keys, candidates) : Optional.empty();
    }

    static boolean hasHoles(Keys keys, List<? extends Key<?>> candidates) {
        return keys.oneOf(candidates).map(keys::node).orElse(null) instanceof Yaml.Text text
                && text.text().contains(OPENING);
    }

    static String refuseHoles(String text) {
        if (text.contains(OPENING)) {
            throw new SettingException("${?name:digits} takes a value, which only the single payload of an"
                    + " expectation can do; to use a value, leave out the '?'");
        }
        return text;
    }

    private static Template parse(Keys keys, String written, boolean isText) {
        List<Template.Hole> holes = new ArrayList<>();
        Bytes fixed = Bytes.EMPTY;
        int end = 0;
        for (Matcher found = HOLE.matcher(written); found.find(); end = found.end()) {
            fixed = fixed.concat(literal(written.substring(end, found.start()), isText));
            String name = found.group(1);
            int digits = Variables.digits(found.group(2));
            if (Variables.BUILT_IN.contains(name)) {
                throw new SettingException("${" + name + "} is built in; take the value under another name");
            }
            if (!isText && digits % 2 != 0) {
                throw new SettingException(name + " has " + digits + " hex digits; give two for each byte");
            }
            int length = isText ? digits : digits / 2;
            holes.add(new Template.Hole(keys.declare(Kind.VALUE, name), fixed.length(), length));
            fixed = fixed.concat(Bytes.wrap(new byte[length]));
        }
        return new Template(written, isText, fixed.concat(literal(written.substring(end), isText)), holes);
    }

    private static Bytes literal(String literal, boolean isText) {
        if (literal.contains(OPENING)) {
            throw new SettingException(
                    "write a value to take with its name and its number of hex digits, like ${?key:8}");
        }
        return isText ? Bytes.utf8(literal) : Bytes.hex(literal);
    }
}
