package io.qpsim.streams.internal.inspect;

import java.util.LinkedHashMap;
import java.util.Map;

/** Counts what one end has sent. */
final class Tally {
    private static final class Count {
        long messages;
        long bytes;
    }

    private final Map<String, Count> byKind = new LinkedHashMap<>(4);
    private long packets;

    void countPacket() {
        packets++;
    }

    long packets() {
        return packets;
    }

    void add(String kind, boolean last, int bytes) {
        Count count = byKind.computeIfAbsent(kind, unused -> new Count());
        count.messages += last ? 1 : 0;
        count.bytes += bytes;
    }

    Story.Traffic of(End from, long resent) {
        return new Story.Traffic(
                from,
                packets,
                resent,
                byKind.entrySet().stream()
                        .map(kind -> new Story.Messages(kind.getKey(), kind.getValue().messages, kind.getValue().bytes))
                        .toList());
    }
}
