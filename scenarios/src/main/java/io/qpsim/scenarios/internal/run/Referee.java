package io.qpsim.scenarios.internal.run;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.qpsim.codes.WcStatus;
import io.qpsim.scenarios.internal.cause.Incidents;
import io.qpsim.trace.Event;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.CplMessage;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.Simulation;
import io.qpsim.verbs.WorkCompletion;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.Fault;
import io.qpsim.wire.Op;
import io.qpsim.wire.Packet;
import io.qpsim.wire.WireEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Watches a run's events, and says whether the scenario's faults and {@code expect} were met. */
final class Referee implements Consumer<Event> {
    private static final Set<String> CPL_OF_FAILURE =
            Set.of("ABORT_REQ", "ABORT_RPL", "ABORT_REQ_RSS", "ABORT_RPL_RSS", "ACT_OPEN_RPL", "RDMA_TERMINATE");

    private record Injected(Scenario.PlannedFault plan, Fault.Armed armed) {}

    private final Scenario scenario;
    private final Simulation simulation;
    private final Optional<MeterRegistry> meters;
    private final Watcher<Packet> wire;
    private final Watcher<Event> cpl;
    private final List<Packet> terminates = new ArrayList<>();
    private final Incidents incidents = new Incidents();
    private final Queue<Injected> injected = new ConcurrentLinkedQueue<>();
    private final AtomicReference<@Nullable Failure> stepFailure = new AtomicReference<>();

    Referee(Scenario scenario, Simulation simulation) {
        this.scenario = scenario;
        this.simulation = simulation;
        wire = new Watcher<>("wire", "packet", scenario.expect().wire());
        cpl = new Watcher<>("cpl", "CPL message", scenario.expect().cpl());
        meters = scenario.expect().metrics().isEmpty() ? Optional.empty() : Optional.of(new SimpleMeterRegistry());
        meters.ifPresent(simulation::bindTo);
    }

    @Override
    public void accept(Event event) {
        Heap.check(event.id().number());
        Event.Detail detail = event.detail();
        if (detail instanceof WireEvent.Sent sent) {
            onSent(sent);
        } else if (detail instanceof WireEvent.Marked marked) {
            wire.seeChange(marked.before(), marked.after());
        } else if (detail instanceof HostEvent.Posted
                || (detail instanceof WorkCompletion wc && wc.status() == WcStatus.SUCCESS)) {
            // Nothing judges these, and there are many: a failing test for an interface is slow before Java 23.
        } else if (detail instanceof CplMessage message) {
            if (cpl.see(event)
                    && CPL_OF_FAILURE.contains(message.name())
                    && event.origin().connection() != null) {
                observed(event.origin().connection());
            }
        } else {
            incidents.accept(event);
        }
    }

    void inject(Scenario.PlannedFault plan) {
        injected.add(new Injected(plan, simulation.inject(plan.fault())));
    }

    void observed(ConnectionId connection) {
        incidents.onMatched(connection);
    }

    void observed(Origin qp) {
        incidents.onMatched(qp);
    }

    void observed(Origin qp, Event.Detail item) {
        incidents.onMatched(qp, item);
    }

    boolean hasObserved(ConnectionId connection) {
        return incidents.hasObserved(connection);
    }

    void fail(Failure failure) {
        stepFailure.compareAndSet(null, failure);
        simulation.stop();
    }

    Optional<Failure> stepFailure() {
        return Optional.ofNullable(stepFailure.get());
    }

    List<Fault> faults() {
        return injected.stream().map(fault -> fault.plan.fault()).toList();
    }

    List<Packet> terminates() {
        return List.copyOf(terminates);
    }

    Optional<Failure> unmetExpectation() {
        return wire.failure()
                .or(cpl::failure)
                .or(() -> scenario.expect().metrics().stream()
                        .flatMap(metric -> check(metric).stream())
                        .findFirst());
    }

    Optional<Failure> unfiredFault() {
        return injected.stream()
                .filter(fault -> fault.plan.mustFire())
                .flatMap(fault -> fault.armed.shortfall().stream()
                        .map(left -> Failure.expectation(
                                fault.plan.line(),
                                "faults",
                                "the fault " + fault.plan.text() + " " + left + "; mend it, or add optional: true")))
                .findFirst();
    }

    long unobservedErrors(Predicate<Event> counts) {
        return incidents.unobserved().stream().filter(counts).count();
    }

    Optional<Failure> unobservedError(Predicate<Event> counts) {
        return incidents.unobserved().stream()
                .filter(failed -> !scenario.ignoreUnobserved())
                .filter(counts)
                .findFirst()
                .map(failed -> new Failure(
                        Failure.Kind.EXPECTATION,
                        failed.origin().host(),
                        null,
                        "unobserved_errors",
                        "no expectation observed the failure of "
                                + requireNonNullElse(failed.origin().connection(), failed.origin()) + " (" + failed
                                + "); expect it, or set unobserved_errors: ignore"));
    }

    private void onSent(WireEvent.Sent sent) {
        Packet packet = sent.packet();
        if (sent.transmission() != WireEvent.Transmission.DUPLICATE && wire.see(packet) && packet.isError()) {
            observed(packet.connection());
        }
        if (sent.transmission() == WireEvent.Transmission.FIRST && packet.op() == Op.TERMINATE) {
            terminates.add(packet);
        }
    }

    private Optional<Failure> check(Scenario.Metric metric) {
        LongSummaryStatistics values = meters.orElseThrow().find(metric.meter()).tags(metric.tags()).meters().stream()
                .mapToLong(meter -> (long) meter.measure().iterator().next().getValue())
                .summaryStatistics();
        boolean isTime = metric.meter().endsWith("_ns");
        long value = metric.meter().endsWith("first_post_ns")
                ? values.getMin()
                : isTime || metric.meter().endsWith("max_queue_bytes") ? Math.max(0, values.getMax()) : values.getSum();
        boolean isUnknown = isTime && values.getCount() == 0;
        String tags = metric.tags().stream()
                .map(tag -> "{" + tag.getKey() + "=" + tag.getValue() + "}")
                .collect(joining());
        return !isUnknown && metric.amount().allows().test(value)
                ? Optional.empty()
                : Optional.of(Failure.expectation(
                        metric.line(),
                        "metrics",
                        "expected " + metric.meter() + tags + " to be "
                                + metric.amount().text()
                                + (isUnknown ? ", but no such work succeeded" : ", but it is " + value)));
    }
}
