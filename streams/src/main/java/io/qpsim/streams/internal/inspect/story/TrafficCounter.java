package io.qpsim.streams.internal.inspect.story;

import java.util.LinkedHashMap;
import java.util.Map;

/** Counts what one end has sent. */
public final class TrafficCounter {
    private static final class Count {
        long messages;
        long bytes;
    }

    private final Map<String, Count> byKind = new LinkedHashMap<>(4);
    private long packets;

    public void countPacket() {
        packets++;
    }

    public long packets() {
        return packets;
    }

    public void add(String kind, boolean last, long bytes) {
        Count count = byKind.computeIfAbsent(kind, unused -> new Count());
        count.messages += last ? 1 : 0;
        count.bytes += bytes;
    }

    public Story.Traffic of(End from, long resent) {
        return new Story.Traffic(
                from,
                packets,
                resent,
                byKind.entrySet().stream()
                        .map(kind -> new Story.Messages(kind.getKey(), kind.getValue().messages, kind.getValue().bytes))
                        .toList());
    }
}
