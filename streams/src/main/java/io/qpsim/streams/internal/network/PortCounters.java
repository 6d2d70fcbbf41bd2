package io.qpsim.streams.internal.network;

import io.qpsim.streams.internal.model.Clock;
import io.qpsim.streams.internal.model.TimelineBuilder;
import io.qpsim.wire.PortStatistics;

/** Counts what one port of a switch sees. */
final class PortCounters {
    private final Clock clock;
    private final TimelineBuilder queue = TimelineBuilder.ofPeaks();
    private final TimelineBuilder pauseTimes = TimelineBuilder.ofSums();
    long forwarded;
    long dropped;
    long marked;
    private long pauses;
    private long queueBytes;
    private long maxQueueBytes;
    private long since;
    private double byteNanos;

    PortCounters(Clock clock) {
        this.clock = clock;
    }

    void onQueue(long bytes) {
        if (bytes != queueBytes) {
            byteNanos = byteNanos();
            since = clock.now();
            queueBytes = bytes;
            maxQueueBytes = Math.max(maxQueueBytes, bytes);
            queue.add(clock.now(), bytes);
        }
    }

    void onPause() {
        pauses++;
        pauseTimes.add(clock.now(), 1);
    }

    PortStatistics of(String switchName, String to) {
        return new PortStatistics(
                switchName,
                to,
                forwarded,
                dropped,
                marked,
                pauses,
                maxQueueBytes,
                byteNanos(),
                queue.build(),
                pauseTimes.build());
    }

    private double byteNanos() {
        return byteNanos + (double) queueBytes * (clock.now() - since);
    }
}
