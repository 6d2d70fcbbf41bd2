package io.qpsim.streams.internal.inspect.story;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Something that could not be checked, and how many there were of its unit, such as {@code frame}. */
public record Unchecked(String what, long count, String unit) {
    /** What hides something from the checks. */
    public record Reason(String what, String unit) {
        public static final Reason SNAPPED =
                new Reason("the CRCs and payloads of packets that the snap length or a gap has cut", "packet");
        public static final Reason HEADERS =
                new Reason("packets whose headers the snap length or a gap has cut", "packet");
        public static final Reason NO_STARTUP = new Reason(
                "the MPA start-up, as the capture starts in mid-connection or lacks part of it; CRCs and markers are inferred",
                "connection");
        public static final Reason GUESSED =
                new Reason("FPDUs that were counted, but may hold markers at unknown places", "FPDU");
        public static final Reason DOUBTFUL_CRC = new Reason(
                "CRCs that do not hold, where neither the start-up nor an earlier FPDU shows that they are in use",
                "FPDU");
        public static final Reason UNDECODED =
                new Reason("what follows the first headers of raw and Reliable Datagram packets", "packet");
        public static final Reason TCP_GAP = new Reason("TCP data that is in no frame of the capture", "byte");
        public static final Reason UNFRAMED =
                new Reason("TCP data in which the start of no FPDU could be found", "byte");
        public static final Reason AFTER_FAULT = new Reason("TCP data after a fault that ends MPA", "byte");
        public static final Reason UNFINISHED = new Reason("an FPDU or start-up frame that lacks its end", "byte");
        public static final Reason RESPONSES =
                new Reason("whether responses match their requests, as some may not be in the capture", "response");
        public static final Reason NO_CM = new Reason(
                "first PSNs and the path MTU, as the set-up was out of band or is not in the capture", "connection");
        public static final Reason FORGOTTEN = new Reason(
                "what followed on connections that were forgotten while open, to bound memory", "connection");
        public static final Reason OTHER_TCP = new Reason(
                "TCP connections with no sign of iWARP that are seen only from the middle, with gaps, or cut by the snap length",
                "connection");
    }

    /** Adds up. */
    static final class Counts {
        private final Map<Reason, Long> counts = new LinkedHashMap<>(2);

        void add(Reason reason, long count) {
            if (count > 0) {
                counts.merge(reason, count, Long::sum);
            }
        }

        void addAll(Counts other) {
            other.counts.forEach(this::add);
        }

        List<Unchecked> toList() {
            return counts.entrySet().stream()
                    .map(entry -> new Unchecked(entry.getKey().what, entry.getValue(), entry.getKey().unit))
                    .toList();
        }
    }
}
