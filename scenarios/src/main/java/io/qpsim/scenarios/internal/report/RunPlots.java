package io.qpsim.scenarios.internal.report;

import io.qpsim.scenarios.internal.run.Measurements;
import io.qpsim.scenarios.internal.run.Result;
import io.qpsim.streams.internal.model.TimelineBuilder;
import io.qpsim.trace.Event;
import io.qpsim.trace.Timeline;
import io.qpsim.verbs.WorkStatistics;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.Op;
import io.qpsim.wire.PortStatistics;
import io.qpsim.wire.WireEvent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Draws the throughput, queues, pauses and latencies of a run that it observes from its start. */
public final class RunPlots implements Consumer<Event> {
    private static final int MOST_FLOWS = 1024;
    private static final int MOST_LINES = 16;
    private static final int STEPS_OF_A_DISTRIBUTION = 100;
    private static final Set<Op> DATA = EnumSet.of(Op.SEND, Op.WRITE, Op.READ_RESPONSE, Op.TCP_DATA);

    private record Flow(String from, String to, ConnectionId connection) {}

    private record Named(String name, Timeline timeline) {
        long sum() {
            return timeline.values().stream().mapToLong(Long::longValue).sum();
        }

        long endNanos() {
            return timeline.startNanos() + timeline.values().size() * timeline.intervalNanos();
        }
    }

    private final Map<Flow, TimelineBuilder> flows = new LinkedHashMap<>();

    @Override
    public void accept(Event event) {
        if (event.detail() instanceof WireEvent.Sent sent
                && sent.transmission() == WireEvent.Transmission.FIRST
                && DATA.contains(sent.packet().op())) {
            Flow flow = new Flow(
                    sent.packet().from(), sent.packet().to(), sent.packet().connection());
            if (flows.size() < MOST_FLOWS || flows.containsKey(flow)) {
                flows.computeIfAbsent(flow, unused -> TimelineBuilder.ofSums())
                        .add(event.timeNanos(), sent.frame().length());
            }
        }
    }

    /** As SVG. None for a run that has neither a network nor enough traffic to show. */
    public List<String> finish(Result result) {
        List<Named> sent = flows.entrySet().stream()
                .map(flow -> new Named(
                        flow.getKey().from + " → " + flow.getKey().to,
                        flow.getValue().build()))
                .toList();
        if (result.scenario().network().isEmpty()
                && sent.stream().mapToLong(Named::sum).sum() < 1 << 20) {
            return List.of();
        }
        List<PortStatistics> ports = result.measurements().ports();
        List<Named> queues = ofPorts(ports, PortStatistics::queue);
        List<Named> pauses = ofPorts(ports, PortStatistics::pauseTimes);
        List<Named> all = Stream.of(sent, queues, pauses).flatMap(List::stream).toList();
        Plot.Axis time = Plot.Axis.ofNanos(
                (double) all.stream()
                        .mapToLong(each -> each.timeline.startNanos())
                        .min()
                        .orElse(0),
                (double) all.stream().mapToLong(Named::endNanos).max().orElse(0),
                true);
        Stream<Plot> plots = Stream.of(
                overTime("Throughput by flow, first sendings, Gbit/s", time, sent, line -> rates(line, time, 8)),
                overTime("Queue depth, KiB", time, queues, RunPlots::kibibytes),
                overTime("Pauses sent, per ms", time, pauses, line -> rates(line, time, 1e6)),
                latencies(result.measurements()));
        return Stream.concat(
                        Stream.of(TopologyDrawing.of(result.scenario(), ports)),
                        plots.filter(plot -> !plot.series().isEmpty()).map(Plot::toSvg))
                .toList();
    }

    private static List<Named> ofPorts(List<PortStatistics> ports, Function<PortStatistics, Timeline> quantity) {
        return ports.stream()
                .map(port -> new Named(port.switchName() + " → " + port.to(), quantity.apply(port)))
                .filter(each -> !each.timeline.values().isEmpty())
                .toList();
    }

    private static Plot overTime(
            String title, Plot.Axis time, List<Named> lines, Function<Timeline, List<Plot.Point>> points) {
        return new Plot(
                title + (lines.size() > MOST_LINES ? " (the " + MOST_LINES + " largest)" : ""),
                time,
                Svg::number,
                lines.stream()
                        .sorted(Comparator.comparingLong(line -> -line.sum() * line.timeline.intervalNanos() / 1024))
                        .limit(MOST_LINES)
                        .sorted(Comparator.comparingInt(lines::indexOf))
                        .map(line -> new Plot.Series(line.name, points.apply(line.timeline)))
                        .toList());
    }

    /** For each nanosecond, times a factor. Short intervals are joined, for a few frames more or less would be noise. */
    private static List<Plot.Point> rates(Timeline line, Plot.Axis time, double factor) {
        int joined = (int) Math.max(1, (time.to() - time.from()) / 64 / line.intervalNanos());
        List<Plot.Point> points = new ArrayList<>();
        for (int at = 0; at < line.values().size(); at += joined) {
            List<Long> part = line.values().subList(at, Math.min(line.values().size(), at + joined));
            points.add(new Plot.Point(
                    line.startNanos() + (at + part.size() / 2.0) * line.intervalNanos(),
                    factor * part.stream().mapToLong(Long::longValue).sum() / part.size() / line.intervalNanos()));
        }
        return points;
    }

    private static List<Plot.Point> kibibytes(Timeline line) {
        return IntStream.range(0, line.values().size())
                .mapToObj(at -> new Plot.Point(
                        line.startNanos() + (at + 0.5) * line.intervalNanos(),
                        line.values().get(at) / 1024.0))
                .toList();
    }

    private static Plot latencies(Measurements measured) {
        Optional<WorkStatistics> all = measured.requests();
        return new Plot(
                "Requests done within a time of their post, %",
                Plot.Axis.ofNanos(
                        0, (double) all.map(each -> each.percentileNanos(1)).orElse(0L), false),
                Svg::number,
                all.stream()
                        .map(requests -> new Plot.Series(
                                "all hosts",
                                IntStream.rangeClosed(0, STEPS_OF_A_DISTRIBUTION)
                                        .mapToObj(step -> new Plot.Point(
                                                (double) requests.percentileNanos(
                                                        (double) step / STEPS_OF_A_DISTRIBUTION),
                                                100.0 * step / STEPS_OF_A_DISTRIBUTION))
                                        .toList()))
                        .toList());
    }
}
