package io.qpsim.scenarios.internal.report;

import static java.util.stream.Collectors.joining;

import io.qpsim.scenarios.internal.run.Measurements;
import io.qpsim.scenarios.internal.run.Result;
import io.qpsim.scenarios.internal.yaml.Change;
import io.qpsim.verbs.WorkStatistics;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Draws how the figures of runs go with the key that is swept. */
public final class SweepPlots {
    private SweepPlots() {}

    /**
     * As SVG. The last key that varies, if possible not the seed, is on the x axis, and each other combination is a line. A point is the mean of
     * its seeds' runs, of those that passed.
     */
    public static List<String> of(List<Result> results) {
        List<String> keys = results.stream()
                .flatMap(result -> result.flags().sweep().stream())
                .map(Change::key)
                .distinct()
                .toList();
        if (keys.isEmpty()) {
            return List.of();
        }
        String key = keys.stream()
                .filter(each -> !valueOf(each, results.get(0)).equals(valueOf(each, results.get(results.size() - 1))))
                .reduce((one, later) -> later.equals("seed") ? one : later)
                .orElse(keys.get(0));
        Map<String, ToDoubleFunction<WorkStatistics>> times = new LinkedHashMap<>();
        times.put("p99 from post to completion", requests -> (double) requests.percentileNanos(0.99));
        times.put("Median from post to completion", requests -> (double) requests.percentileNanos(0.5));
        times.put("First post to last completion", requests ->
                (double) (requests.lastCompletionNanos() - requests.firstPostNanos()));
        List<Plot> plots = new ArrayList<>();
        times.forEach((title, figure) -> plots.add(plot(
                title,
                key,
                results,
                Plot::time,
                measured -> measured.requests().stream().mapToDouble(figure))));
        plots.add(plot(
                "Longest queue, KiB",
                key,
                results,
                Svg::number,
                measured -> DoubleStream.of(measured.maxQueueBytes() / 1024.0)));
        return plots.stream().map(Plot::toSvg).toList();
    }

    private static Plot plot(
            String title,
            String key,
            List<Result> results,
            DoubleFunction<String> label,
            Function<Measurements, DoubleStream> figure) {
        List<String> values =
                results.stream().map(result -> valueOf(key, result)).distinct().toList();
        Map<String, SortedMap<Integer, DoubleSummaryStatistics>> lines = new LinkedHashMap<>();
        for (Result result : results) {
            if (result.failure().isEmpty()) {
                figure.apply(result.measurements())
                        .forEach(sample -> lines.computeIfAbsent(
                                        lineOf(key, result, results), unused -> new TreeMap<>())
                                .computeIfAbsent(
                                        values.indexOf(valueOf(key, result)), unused -> new DoubleSummaryStatistics())
                                .accept(sample));
            }
        }
        List<Plot.Series> series = new ArrayList<>();
        lines.forEach((name, samples) -> series.add(new Plot.Series(
                name,
                samples.entrySet().stream()
                        .map(point ->
                                new Plot.Point(point.getKey(), point.getValue().getAverage()))
                        .toList())));
        return new Plot(title + ", by " + key, Plot.Axis.ofNames(values), label, series);
    }

    private static String valueOf(String key, Result result) {
        return result.flags().sweep().stream()
                .filter(swept -> swept.key().equals(key))
                .findFirst()
                .orElseThrow()
                .value();
    }

    private static String lineOf(String key, Result result, List<Result> all) {
        boolean hasOneFile = all.get(0)
                .scenario()
                .file()
                .equals(all.get(all.size() - 1).scenario().file());
        return Stream.of(
                        hasOneFile
                                ? Stream.<String>empty()
                                : Stream.of(result.scenario().file().toString()),
                        Stream.of(result.scenario().transport().toString()),
                        result.flags().profile().stream(),
                        result.flags().sweep().stream()
                                .filter(swept ->
                                        !swept.key().equals(key) && !swept.key().equals("seed"))
                                .map(Change::value))
                .flatMap(words -> words)
                .collect(joining(", "));
    }
}
