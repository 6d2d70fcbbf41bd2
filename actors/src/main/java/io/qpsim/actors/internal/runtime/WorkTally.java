package io.qpsim.actors.internal.runtime;

import io.qpsim.verbs.WcOpcode;
import io.qpsim.verbs.WorkStatistics;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Counts one host's work as it succeeds, in memory that does not grow with its amount. */
public final class WorkTally {
    /** Times that agree in so many leading bits are counted together. */
    private static final int PRECISION_BITS = 11;

    private static final class Bucket {
        long count;
        long longest;
    }

    private static final class OfOpcode {
        final Map<Long, Bucket> buckets = new HashMap<>(2);
        long bytes;
        long firstPost = Long.MAX_VALUE;
        long lastCompletion;
    }

    private final Map<WcOpcode, OfOpcode> opcodes = new EnumMap<>(WcOpcode.class);

    public void add(WcOpcode opcode, long bytes, long postedNanos, long completedNanos) {
        OfOpcode tally = opcodes.computeIfAbsent(opcode, unused -> new OfOpcode());
        tally.bytes += bytes;
        tally.firstPost = Math.min(tally.firstPost, postedNanos);
        tally.lastCompletion = completedNanos;
        long latency = completedNanos - postedNanos;
        int ignored = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(latency) - PRECISION_BITS);
        Bucket bucket = tally.buckets.computeIfAbsent(latency >> ignored << ignored, unused -> new Bucket());
        bucket.count++;
        bucket.longest = Math.max(bucket.longest, latency);
    }

    public void report(String host, Consumer<WorkStatistics> to) {
        opcodes.forEach((opcode, tally) -> {
            SortedMap<Long, Long> latencies = new TreeMap<>();
            tally.buckets.values().forEach(bucket -> latencies.put(bucket.longest, bucket.count));
            to.accept(new WorkStatistics(host, opcode, tally.bytes, tally.firstPost, tally.lastCompletion, latencies));
        });
    }
}
