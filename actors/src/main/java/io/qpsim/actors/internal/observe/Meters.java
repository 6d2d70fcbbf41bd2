package io.qpsim.actors.internal.observe;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.qpsim.codes.WcStatus;
import io.qpsim.streams.internal.model.Progress;
import io.qpsim.trace.Event;
import io.qpsim.verbs.WorkCompletion;
import io.qpsim.wire.Field;
import io.qpsim.wire.Op;
import io.qpsim.wire.WireEvent;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Counts events in Micrometer meters. Every meter exists from the start, except a cause's, so that zero can be seen.
 */
public final class Meters implements Consumer<Event> {
    private final MeterRegistry registry;
    private final Counter packets;
    private final Counter bytes;
    private final Counter retransmissions;
    private final Map<WireEvent.DropReason, Counter> drops = new EnumMap<>(WireEvent.DropReason.class);
    private final Map<WcStatus, Counter> completions = new EnumMap<>(WcStatus.class);
    private final Map<Progress.Resource, AtomicLong> tids = new EnumMap<>(Progress.Resource.class);

    public Meters(MeterRegistry registry) {
        this.registry = registry;
        packets = Counter.builder("qpsim.packets")
                .description("Frames on the wire")
                .register(registry);
        bytes = Counter.builder("qpsim.bytes")
                .description("Bytes of those frames")
                .register(registry);
        retransmissions = Counter.builder("qpsim.retransmissions")
                .description("Frames that were sent again")
                .register(registry);
        for (WireEvent.DropReason reason : WireEvent.DropReason.values()) {
            drops.put(
                    reason,
                    Counter.builder("qpsim.drops")
                            .description("Packets and messages that were thrown away")
                            .tag("reason", reason.name().toLowerCase(Locale.ROOT))
                            .register(registry));
        }
        for (WcStatus status : WcStatus.values()) {
            completions.put(
                    status,
                    Counter.builder("qpsim.completions")
                            .description("Work completions")
                            .tag("status", status.name())
                            .register(registry));
        }
        // Counters add up over the runs that share a registry; the gauges are the latest run's.
        registry.find("qpsim.tids").meters().forEach(registry::remove);
        Stream.of(Progress.Resource.values()).filter(Progress.Resource::isTid).forEach(kind -> {
            AtomicLong inUse = new AtomicLong();
            tids.put(kind, inUse);
            Gauge.builder("qpsim.tids", inUse, AtomicLong::get)
                    .description("TIDs in use")
                    .tag("kind", kind.toString())
                    .strongReference(true)
                    .register(registry);
        });
    }

    @Override
    public void accept(Event event) {
        if (event.detail() instanceof WireEvent.Sent sent) {
            onSent(sent);
        } else if (event.detail() instanceof WireEvent.Dropped dropped) {
            requireNonNull(drops.get(dropped.reason())).increment();
        } else if (event.detail() instanceof WorkCompletion completion) {
            requireNonNull(completions.get(completion.status())).increment();
        } else if (event.detail() instanceof Progress.Held held
                && held.resource().isTid()) {
            requireNonNull(tids.get(held.resource())).addAndGet(held.taken() ? 1 : -1);
        }
    }

    private void onSent(WireEvent.Sent sent) {
        packets.increment();
        bytes.increment(sent.frame().length());
        if (sent.transmission() == WireEvent.Transmission.RETRANSMISSION) {
            retransmissions.increment();
        } else if (sent.transmission() == WireEvent.Transmission.FIRST
                && sent.packet().op() == Op.TERMINATE) {
            sent.packet()
                    .get(Field.CAUSE)
                    .ifPresent(cause -> Counter.builder("qpsim.terminates")
                            .description("Terminates sent")
                            .tag("cause", cause.toString())
                            .register(registry)
                            .increment());
        }
    }
}
