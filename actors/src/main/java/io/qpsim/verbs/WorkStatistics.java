package io.qpsim.verbs;

import java.util.Map;
import java.util.SortedMap;

/**
 * The requests of one opcode that have succeeded on one host, signaled or not.
 *
 * @param latencies how many took each time in nanoseconds from post to completion. Times within 0.1% of each other may
 *     be counted under the longest of them
 */
public record WorkStatistics(
        String host,
        WcOpcode opcode,
        long bytes,
        long firstPostNanos,
        long lastCompletionNanos,
        SortedMap<Long, Long> latencies) {
    /** How many there were. */
    public long count() {
        return latencies.values().stream().mapToLong(Long::longValue).sum();
    }

    /** The shortest time within which this share of them completed: 0.5 for the median, and 1 for the longest. */
    public long percentileNanos(double share) {
        long left = (long) Math.ceil(share * count());
        for (Map.Entry<Long, Long> alike : latencies.entrySet()) {
            left -= alike.getValue();
            if (left <= 0) {
                return alike.getKey();
            }
        }
        return latencies.lastKey();
    }
}
