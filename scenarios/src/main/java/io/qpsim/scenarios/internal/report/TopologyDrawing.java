package io.qpsim.scenarios.internal.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.wire.PortStatistics;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Draws the hosts, and above them the switches by their distance from a host. */
final class TopologyDrawing {
    private static final int MOST_NAMED_IN_A_ROW = 8;
    private static final int MOST_PORTS = 4096;

    private TopologyDrawing() {}

    static String of(Scenario scenario, List<PortStatistics> all) {
        List<PortStatistics> ports = all.stream().limit(MOST_PORTS).toList();
        List<List<String>> rows = rowsOf(scenario, ports);
        Map<String, Plot.Point> places = new HashMap<>();
        for (int row = 0; row < rows.size(); row++) {
            List<String> names = rows.get(row);
            for (int i = 0; i < names.size(); i++) {
                double y = Svg.HEIGHT - 40 - (Svg.HEIGHT - 90.0) * row / Math.max(1, rows.size() - 1);
                places.put(names.get(i), new Plot.Point(Svg.WIDTH * (i + 0.5) / names.size(), y));
            }
        }
        Svg svg = new Svg("Topology: red links dropped, amber ones paused or marked");
        ports.stream()
                .filter(port -> places.containsKey(port.switchName()) && places.containsKey(port.to()))
                .sorted(Comparator.comparingInt(TopologyDrawing::troubleOf))
                .forEach(port -> draw(
                        svg,
                        port,
                        requireNonNull(places.get(port.switchName())),
                        requireNonNull(places.get(port.to()))));
        for (List<String> row : rows) {
            boolean isOfHosts = row.equals(rows.get(0));
            for (String name : row) {
                Plot.Point place = requireNonNull(places.get(name));
                double radius = Math.min(isOfHosts ? 4 : 7, 0.4 * Svg.WIDTH / row.size());
                svg.shape("circle", name, "cx", place.x(), "cy", place.y(), "r", radius);
                if (row.size() <= MOST_NAMED_IN_A_ROW) {
                    svg.label(name, place.x(), place.y() + (isOfHosts ? 18 : -11), "middle");
                }
            }
        }
        return svg.finish();
    }

    /** Hosts stand in the order of their switches. */
    private static List<List<String>> rowsOf(Scenario scenario, List<PortStatistics> ports) {
        Set<String> hosts =
                scenario.hosts().stream().map(Scenario.HostPlan::name).collect(Collectors.toSet());
        List<List<String>> rows = new ArrayList<>();
        Set<String> seen = new HashSet<>(hosts);
        List<String> row =
                ports.stream().map(PortStatistics::to).filter(hosts::contains).toList();
        while (!row.isEmpty()) {
            rows.add(row);
            Set<String> below = Set.copyOf(row);
            row = ports.stream()
                    .filter(port -> below.contains(port.to()))
                    .map(PortStatistics::switchName)
                    .filter(seen::add)
                    .toList();
        }
        return rows;
    }

    /** A link within a row bows, to pass the switches between its ends. */
    private static void draw(Svg svg, PortStatistics port, Plot.Point from, Plot.Point to) {
        double bow = from.y() == to.y() ? Math.abs(from.x() - to.x()) / 4 : 0;
        String path = Stream.of(
                        from.x(), from.y(), (from.x() + to.x()) / 2, (from.y() + to.y()) / 2 + bow, to.x(), to.y())
                .map(Svg::number)
                .collect(joining(" "))
                .replaceFirst("(\\S+ \\S+) ", "M$1 Q");
        String hint = "%s → %s: %d frames, %d dropped, %d marked, %d pauses"
                .formatted(
                        port.switchName(), port.to(), port.forwarded(), port.dropped(), port.marked(), port.pauses());
        String colour = List.of("#8886", "#e69f00", "#d62728").get(troubleOf(port));
        svg.shape("path", hint, "d", path, "fill", "none", "stroke", colour, "stroke-width", 1 + troubleOf(port));
    }

    private static int troubleOf(PortStatistics port) {
        return port.dropped() > 0 ? 2 : port.marked() + port.pauses() > 0 ? 1 : 0;
    }
}
