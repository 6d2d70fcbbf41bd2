package io.qpsim.scenarios.internal.format;

import io.qpsim.codes.Transport;
import io.qpsim.config.internal.Vocabulary;
import java.util.Locale;

/** Small matters of spelling. */
final class Words {
    private Words() {}

    static boolean isNumber(String text) {
        return text.strip().matches("-?\\d[\\d_]*|0[xX][\\p{XDigit}_]+");
    }

    static String fold(String word) {
        return word.strip().toLowerCase(Locale.ROOT);
    }

    static String onlyLeavesOut(Transport transport) {
        return "not for " + transport;
    }

    static String notOn(Transport transport, String kind, String word) {
        return "the " + kind + " " + Vocabulary.quote(word) + " has no meaning on " + transport
                + "; remove it, or mark it with only: " + (transport == Transport.IWARP ? "[roce, ib]" : "iwarp");
    }
}
