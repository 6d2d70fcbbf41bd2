package io.qpsim.wire;

import io.qpsim.config.internal.Vocabulary;
import java.util.Locale;

/**
 * The header control bits of a Terminate: whether it carries the segment length, the DDP header and the RDMA header.
 */
public record Hdrct(boolean m, boolean d, boolean r) {
    /** Reads letters of {@code MDR}, or {@code none}. */
    public static Hdrct parse(String text) {
        String letters = text.strip().toUpperCase(Locale.ROOT).replace("NONE", "");
        if (!letters.matches("[MDR]{0,3}")) {
            throw new IllegalArgumentException(
                    Vocabulary.quote(text) + " is not a set of header bits; give letters of MDR, or none");
        }
        return new Hdrct(letters.contains("M"), letters.contains("D"), letters.contains("R"));
    }

    @Override
    public String toString() {
        return m || d || r ? (m ? "M" : "") + (d ? "D" : "") + (r ? "R" : "") : "none";
    }
}
