package io.qpsim.scenarios.internal.run;

import io.qpsim.config.internal.Units;
import io.qpsim.verbs.WcOpcode;
import io.qpsim.verbs.WorkStatistics;
import io.qpsim.wire.PortStatistics;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What a run measured of its work and its network. */
public record Measurements(List<WorkStatistics> work, List<PortStatistics> ports) {
    /** All the hosts' requests as one, without receives, whose time is mostly waiting. Empty if none succeeded. */
    public Optional<WorkStatistics> requests() {
        List<WorkStatistics> sent = work.stream()
                .filter(each -> each.opcode() != WcOpcode.RECV && each.opcode() != WcOpcode.RECV_RDMA_WITH_IMM)
                .toList();
        SortedMap<Long, Long> latencies = new TreeMap<>();
        sent.forEach(each -> each.latencies().forEach((nanos, count) -> latencies.merge(nanos, count, Long::sum)));
        return sent.stream()
                .map(each -> new WorkStatistics(
                        "", each.opcode(), each.bytes(), each.firstPostNanos(), each.lastCompletionNanos(), latencies))
                .reduce((one, other) -> new WorkStatistics(
                        "",
                        one.opcode(),
                        one.bytes() + other.bytes(),
                        Math.min(one.firstPostNanos(), other.firstPostNanos()),
                        Math.max(one.lastCompletionNanos(), other.lastCompletionNanos()),
                        latencies));
    }

    public long dropped() {
        return ports.stream().mapToLong(PortStatistics::dropped).sum();
    }

    public long marked() {
        return ports.stream().mapToLong(PortStatistics::marked).sum();
    }

    public long pauses() {
        return ports.stream().mapToLong(PortStatistics::pauses).sum();
    }

    public long maxQueueBytes() {
        return ports.stream().mapToLong(PortStatistics::maxQueueBytes).max().orElse(0);
    }

    /** For people: a line on the requests, if any succeeded, and one on the switches. */
    public List<String> describe() {
        Stream<String> ofWork = requests().stream()
                .map(all -> "requests: %d with %d bytes in %s; p50 %s, p99 %s, max %s"
                        .formatted(
                                all.count(),
                                all.bytes(),
                                Units.format(all.lastCompletionNanos() - all.firstPostNanos()),
                                Units.format(all.percentileNanos(0.5)),
                                Units.format(all.percentileNanos(0.99)),
                                Units.format(all.percentileNanos(1))));
        String ofSwitches = "switches: %d dropped, %d marked, %d pauses; the longest queue had %d bytes"
                .formatted(dropped(), marked(), pauses(), maxQueueBytes());
        return Stream.concat(ofWork, Stream.of(ofSwitches)).toList();
    }
}
