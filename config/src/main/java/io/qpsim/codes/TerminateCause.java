package io.qpsim.codes;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Why an iWARP stream was terminated: the first two bytes of the Terminate header (RFC 5040 4.8). */
public record TerminateCause(int layer, int etype, int code) {
    private static final Pattern TEXT =
            Pattern.compile("(\\p{XDigit})\\s*/\\s*(\\p{XDigit})\\s*/\\s*(?:0[xX])?(\\p{XDigit}{1,2})");

    /** Refuses a value that does not fit its field. */
    public TerminateCause {
        if (layer >>> 4 != 0 || etype >>> 4 != 0 || code >>> 8 != 0) {
            throw new IllegalArgumentException("layer and etype have 4 bits, and code has 8");
        }
    }

    /** Reads {@code layer/etype/code} in hex, such as {@code 1/2/05}. */
    public static TerminateCause parse(String text) {
        Matcher parts = TEXT.matcher(text.strip());
        if (!parts.matches()) {
            throw new IllegalArgumentException(
                    "'" + text + "' is not a Terminate cause; write layer/etype/code, such as 1/2/05");
        }
        return new TerminateCause(
                Integer.parseInt(parts.group(1), 16),
                Integer.parseInt(parts.group(2), 16),
                Integer.parseInt(parts.group(3), 16));
    }

    @Override
    public String toString() {
        return String.format("%X/%X/%02X", layer, etype, code);
    }
}
