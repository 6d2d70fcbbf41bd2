package io.qpsim.streams.internal.inspect.script;

import io.qpsim.config.SettingException;
import io.qpsim.config.internal.Rules;
import io.qpsim.config.internal.Vocabulary;
import io.qpsim.streams.internal.inspect.story.Findings;
import io.qpsim.wire.PacketScript;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The grammar of {@code hfi1_pkt_send}. A script that both accept gives the same bytes, except for {@link HexLines}.
 * Where that program loses input in silence, this one makes a note or refuses the script.
 */
public final class ScriptParser {
    private static final String MODIFIERS = "BCDFHINPY";
    private static final List<Keyword> KEYWORDS = List.of(Keyword.values());

    private final Findings findings;
    private final List<PacketScript.Entry> packets = new ArrayList<>();
    private Draft draft = new Draft();
    private boolean stopped;
    private int linesIgnored;

    private ScriptParser(Findings findings) {
        this.findings = findings;
    }

    /** Warnings go to {@code findings}. A mistake throws a {@link SettingException} that starts with its place. */
    public static List<PacketScript.Entry> parse(String file, String text, Findings findings) {
        ScriptParser parser = new ScriptParser(findings);
        String[] lines = text.split("\n", -1);
        for (int i = 0; i < lines.length; i++) {
            if (parser.stopped) {
                parser.linesIgnored += lines[i].isBlank() || lines[i].strip().startsWith("#") ? 0 : 1;
            } else {
                parser.read(new Line(file, i + 1, lines[i]));
            }
        }
        if (!parser.draft.isEmpty()) {
            parser.packets.addAll(parser.draft.finishAll());
        }
        findings.ignoreLines(parser.linesIgnored);
        return List.copyOf(parser.packets);
    }

    private void read(Line line) {
        while (line.hasMore()) {
            draft.continueAt(line);
            // Keywords go first, because several begin with hex digits.
            Optional<Keyword> keyword =
                    KEYWORDS.stream().filter(known -> line.isAt(known.word)).findFirst();
            if (keyword.isPresent()) {
                header(line, keyword.get());
            } else if (line.take(".")) {
                terminator(line);
            } else {
                hexByte(line);
            }
        }
    }

    private void header(Line line, Keyword keyword) {
        Optional<String> objection = draft.objectionTo(keyword);
        if (objection.isPresent()) {
            throw line.mistake(line.position(), objection.get());
        }
        line.take(keyword.word);
        if (line.take("(")) {
            draft.add(keyword, fields(line, keyword));
            return;
        }
        if (keyword == Keyword.PBC) {
            throw line.unexpected("PBC needs its fields, like PBC(PbcVL=1)");
        }
        draft.add(keyword, Map.of());
        if (keyword.isLrh() && line.hasMore()) {
            warn(line, "the rest of the line after a bare " + keyword.word + " is ignored; move it to the next line");
            linesIgnored++;
            line.skipRest();
        }
    }

    private Map<ScriptField, Long> fields(Line line, Keyword keyword) {
        Map<ScriptField, Long> values = new LinkedHashMap<>();
        while (true) {
            ScriptField field = fieldName(line, keyword);
            if (!line.hasMore() || !line.take("=")) {
                throw line.unexpected("write " + field.name() + "=VALUE");
            }
            long value = number(line);
            if (field.cut(value) != value) {
                warn(
                        line,
                        String.format(
                                "0x%X is too wide for %s, and is cut to 0x%X", value, field.name(), field.cut(value)));
            }
            // Fields may overlap, so a repeated one takes its new place in the order.
            values.remove(field);
            values.put(field, field.cut(value));
            if (!line.hasMore()) {
                throw line.unexpected("close the fields with ')' on the same line");
            }
            if (line.take(")")) {
                return values;
            }
            line.take(",");
        }
    }

    private static ScriptField fieldName(Line line, Keyword keyword) {
        line.hasMore();
        int start = line.position();
        String name = line.takeWhile(Line::isWordCharacter);
        if (name.isEmpty()) {
            throw line.unexpected("name a field here, like " + keyword.word + "("
                    + keyword.fields.get(0).name() + "=1)");
        }
        return keyword.field(name).orElseThrow(() -> {
            List<String> names = keyword.fields.stream().map(ScriptField::name).toList();
            List<String> begun =
                    names.stream().filter(known -> known.startsWith(name)).toList();
            return line.mistake(
                    start,
                    keyword.word + " has no field " + Vocabulary.quote(name)
                            + Vocabulary.hint(name, begun.size() == 1 ? begun : names));
        });
    }

    /** As in C. */
    private static long number(Line line) {
        line.hasMore();
        int start = line.position();
        boolean negative = line.take("-");
        String digits = line.takeWhile(Line::isWordCharacter);
        if (digits.isEmpty()) {
            throw line.unexpected("give a number here");
        }
        boolean hex = digits.regionMatches(true, 0, "0x", 0, 2);
        try {
            long value = hex
                    ? Long.parseUnsignedLong(digits.substring(2), 16)
                    : Long.parseUnsignedLong(digits, digits.startsWith("0") ? 8 : 10);
            return negative ? -value : value;
        } catch (NumberFormatException e) {
            throw line.mistake(
                    start,
                    Vocabulary.quote(digits)
                            + " is not a number of 64 bits; write it like 18 or 0x12 (a leading 0 means octal)");
        }
    }

    private void hexByte(Line line) {
        int start = line.position();
        if (line.isAt("0x") || line.isAt("0X")) {
            throw line.mistake(start, "bytes are bare hex digits; leave out the 0x");
        }
        if (line.isAt("(")) {
            throw line.unexpected("it must touch its keyword, like BTH(PSN=1)");
        }
        int first = line.takeHexDigit();
        int second = line.takeHexDigit();
        if (first >= 0 && (second >= 0 || line.isAtSpace())) {
            draft.add(second < 0 ? first : first << 4 | second);
        } else if (line.isAt(".")) {
            throw line.mistake(start, "a single hex digit touches the '.'; put a space or a line break between them");
        } else {
            throw notHex(line);
        }
    }

    private static SettingException notHex(Line line) {
        if (Stream.of("TEST", "PSM", "ImmData").anyMatch(line::isAt)) {
            return line.mistake(line.position(), "a script cannot name this header; write its bytes in hex");
        }
        return line.unexpected("write hex digits, a '.', a '#' comment, or one of "
                + String.join(
                        ", ", KEYWORDS.stream().map(keyword -> keyword.word).toList()));
    }

    private void terminator(Line line) {
        String modifiers = line.takeWhile(c -> c < 0x80 && MODIFIERS.indexOf(Character.toUpperCase(c)) >= 0);
        if (Character.isLetter(line.peek())) {
            throw line.unexpected(
                    "the modifiers are the letters " + MODIFIERS + ", and other text needs a space first");
        }
        linesIgnored += line.hasMore() ? 1 : 0;
        line.skipRest();
        if (draft.isEmpty()) {
            warn(line, "a '.' with no bytes before it ends the script, and whatever follows is ignored; remove it");
            stopped = true;
        } else {
            packets.add(draft.finish(modifiers.toUpperCase(Locale.ROOT)));
            draft = new Draft();
        }
    }

    /** No rule is about scripts. The nearest is that a packet has the headers that it should. */
    private void warn(Line line, String message) {
        findings.on(packets.size() + 1).note(Rules.PKT_1_HEADERS, "line " + line.number() + ": " + message);
    }
}
