package io.qpsim.streams.internal.inspect.script;

import io.qpsim.config.SettingException;
import java.util.HexFormat;
import java.util.function.IntPredicate;

/** One line of a script without its comment, and how far it has been read. */
final class Line {
    private final String file;
    private final int number;
    private final String text;
    private int at;

    Line(String file, int number, String text) {
        this.file = file;
        this.number = number;
        int comment = text.indexOf('#');
        this.text = comment < 0 ? text : text.substring(0, comment);
        // To hfi1_pkt_send it ends no line, so a comment or a '.' would hide all that follows.
        int stray = text.indexOf('\r', text.length() - text.stripLeading().length());
        if (stray >= 0 && !text.substring(stray).isBlank()) {
            throw mistake(stray, "a carriage return alone ends no line; save the file with LF or CRLF");
        }
    }

    int number() {
        return number;
    }

    int position() {
        return at;
    }

    /** The next character. At the end it is a line feed. */
    int peek() {
        return at < text.length() ? text.codePointAt(at) : '\n';
    }

    boolean isAtSpace() {
        return isSpace(peek());
    }

    boolean isAt(String word) {
        return text.startsWith(word, at);
    }

    boolean take(String word) {
        boolean found = isAt(word);
        at += found ? word.length() : 0;
        return found;
    }

    String takeWhile(IntPredicate wanted) {
        int start = at;
        while (at < text.length() && wanted.test(text.charAt(at))) {
            at++;
        }
        return text.substring(start, at);
    }

    /** Its value, or -1 if something else is next. */
    int takeHexDigit() {
        return HexFormat.isHexDigit(peek()) ? HexFormat.fromHexDigit(text.charAt(at++)) : -1;
    }

    /** Passes over white space, and says whether anything is left. */
    boolean hasMore() {
        takeWhile(Line::isSpace);
        return at < text.length();
    }

    void skipRest() {
        at = text.length();
    }

    SettingException mistake(int position, String message) {
        return new SettingException(file + ":" + number + ":" + (position + 1) + ": " + message);
    }

    /** About the next character, which may be one that cannot be seen. */
    SettingException unexpected(String remedy) {
        int next = peek();
        String shown = next == '\n' || next == '\r'
                ? "end of the line"
                : next >= ' ' && next <= '~' ? "'" + (char) next + "'" : String.format("character U+%04X", next);
        return mistake(at, "unexpected " + shown + "; " + remedy);
    }

    static boolean isWordCharacter(int c) {
        return c < 0x80 && (Character.isLetterOrDigit(c) || c == '_');
    }

    private static boolean isSpace(int c) {
        return c == ' ' || (c >= '\t' && c <= '\r');
    }
}
