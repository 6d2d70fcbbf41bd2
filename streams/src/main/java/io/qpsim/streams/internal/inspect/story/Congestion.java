package io.qpsim.streams.internal.inspect.story;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** Counts the signs of congestion in a capture, by who gave or got them. */
public final class Congestion {
    /** Damaged frames could name any number of addresses. */
    private static final int MOST_NAMED = 1024;

    public enum Kind {
        /** From a port to its neighbour, which the frame does not name. Those that end a pause are not counted. */
        PAUSE,
        MARK,
        CNP
    }

    public record Sign(Kind kind, String from, String to) {}

    private final Map<Sign, Long> counts = new LinkedHashMap<>();

    public void count(Kind kind, Object from, Object to) {
        Sign sign = new Sign(kind, from.toString(), to.toString());
        boolean hasRoom = counts.size() < MOST_NAMED || counts.containsKey(sign);
        counts.merge(hasRoom ? sign : new Sign(kind, "others", "others"), 1L, Long::sum);
    }

    public Map<Sign, Long> counts() {
        return Collections.unmodifiableMap(counts);
    }

    public long total(Kind kind) {
        return counts.entrySet().stream()
                .filter(entry -> entry.getKey().kind == kind)
                .mapToLong(Map.Entry::getValue)
                .sum();
    }
}
