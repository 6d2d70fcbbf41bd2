package io.qpsim.actors.internal.observe;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.qpsim.verbs.WorkStatistics;
import io.qpsim.wire.PortStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** Keeps the meters of work and of switches' ports. Counters add up over runs, and gauges are the latest run's. */
public final class StatisticsMeters {
    private record Id(String name, Tags tags) {}

    private final MeterRegistry registry;
    private final Map<Id, AtomicLong> values = new HashMap<>();

    public StatisticsMeters(MeterRegistry registry) {
        this.registry = registry;
        registry.getMeters().stream()
                .filter(meter ->
                        meter instanceof Gauge && meter.getId().getName().matches("qpsim\\.(work|network)\\..*"))
                .forEach(registry::remove);
    }

    public void update(List<WorkStatistics> work, List<PortStatistics> ports) {
        for (WorkStatistics each : work) {
            Tags tags = Tags.of("host", each.host(), "opcode", each.opcode().name());
            count("work.count", "Requests that succeeded", tags, each.count());
            count("work.bytes", "Bytes of those requests", tags, each.bytes());
            set("work.first_post_ns", "When the first was posted", tags, each.firstPostNanos());
            set("work.last_completion_ns", "When the last completed", tags, each.lastCompletionNanos());
            set("work.p50_ns", "The median time from post to completion", tags, each.percentileNanos(0.5));
            set("work.p99_ns", "The 99th percentile of that time", tags, each.percentileNanos(0.99));
            set("work.max_ns", "The longest of those times", tags, each.percentileNanos(1));
        }
        for (PortStatistics port : ports) {
            if (port.wasCongested()) {
                Tags tags = Tags.of("switch", port.switchName(), "to", port.to());
                count("network.dropped", "Frames that a switch's port lost", tags, port.dropped());
                count("network.marked", "Frames that it marked with ECN", tags, port.marked());
                count("network.pauses", "Pauses that it sent", tags, port.pauses());
                set("network.max_queue_bytes", "The longest that its queue was", tags, port.maxQueueBytes());
            }
        }
    }

    private void count(String name, String description, Tags tags, long total) {
        long before = valueOf(name, tags).getAndSet(total);
        Counter.builder("qpsim." + name)
                .description(description)
                .tags(tags)
                .register(registry)
                .increment((double) (total - before));
    }

    private void set(String name, String description, Tags tags, long value) {
        if (!values.containsKey(new Id(name, tags))) {
            Gauge.builder("qpsim." + name, valueOf(name, tags), AtomicLong::get)
                    .description(description)
                    .tags(tags)
                    .strongReference(true)
                    .register(registry);
        }
        valueOf(name, tags).set(value);
    }

    private AtomicLong valueOf(String name, Tags tags) {
        return values.computeIfAbsent(new Id(name, tags), unused -> new AtomicLong());
    }
}
