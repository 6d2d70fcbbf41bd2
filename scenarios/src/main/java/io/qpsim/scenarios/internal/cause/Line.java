package io.qpsim.scenarios.internal.cause;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** One line of a failure's text. */
public record Line(Style style, String text) {
    /** The codes are those of ECMA-48's SGR. */
    public enum Style {
        PLAIN(""),
        STRONG("1"),
        FAULT("31"),
        FAILED("1;31"),
        PASSED("32");

        private final String code;

        Style(String code) {
            this.code = code;
        }
    }

    public Line {
        text = printable(text);
    }

    public Line(String text) {
        this(Style.PLAIN, text);
    }

    /** A user's text must not start a line of its own, drive a terminal, reverse what follows or break XML. */
    public static String printable(String text) {
        return text.replaceAll(
                "[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}\\x{FFFE}\\x{FFFF}]", " ");
    }

    public static String plain(List<Line> lines) {
        return lines.stream().map(Line::text).collect(joining("\n"));
    }

    public String coloured() {
        return style == Style.PLAIN ? text : "\033[" + style.code + "m" + text + "\033[0m";
    }
}
