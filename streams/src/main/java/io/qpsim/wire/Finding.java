package io.qpsim.wire;

import io.qpsim.codes.Rule;
import java.util.Locale;

/**
 * A flaw in a sequence of packets, under the rule that is nearest to it.
 *
 * @param packet counts from 1, and in a capture is the number of a frame; it is one past the last packet for what is
 *     wrong at the end of a file
 */
public record Finding(int packet, Rule rule, Severity severity, String message) {
    /** How much a flaw matters. */
    public enum Severity {
        /** A conforming receiver would refuse or drop the packet, or the application would get wrong data. */
        ERROR,
        /** Receivers ignore it, recover from it, or differ by how they are set up. */
        NOTE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
