package io.qpsim.scenarios.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.qpsim.scenarios.internal.cause.Line;
import io.qpsim.scenarios.internal.run.Measurements;
import io.qpsim.scenarios.internal.run.Result;
import io.qpsim.verbs.WorkStatistics;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Results as a table (RFC 4180): a row for each run, with a column for each key that is swept. */
final class CsvReport {
    static final String FIRST_COLUMNS = "file,transport,profile,seed,";

    private CsvReport() {}

    static void write(List<Result> results, OutputStream out) throws IOException {
        for (int i = 0; i < results.size(); i++) {
            Map<String, Object> row = rowOf(results.get(i));
            if (i == 0) {
                out.write(lineOf(row.keySet()));
            }
            out.write(lineOf(row.values()));
        }
    }

    private static Map<String, Object> rowOf(Result result) {
        Map<String, Object> row = new LinkedHashMap<>();
        row.put("file", result.scenario().file());
        row.put("transport", result.scenario().transport());
        row.put("profile", result.flags().profile().orElse(""));
        row.put("seed", result.seed());
        result.flags().sweep().forEach(change -> row.putIfAbsent(change.key(), change.value()));
        row.put("outcome", result.failure().isEmpty() ? "passed" : "failed");
        row.put("virtual_time_ns", result.virtualTimeNanos());
        row.put("packets", result.packets());
        Measurements measured = result.measurements();
        Optional<WorkStatistics> requests = measured.requests();
        BiConsumer<String, Function<WorkStatistics, Object>> ofRequests =
                (name, figure) -> row.put(name, requests.map(figure).orElse(""));
        ofRequests.accept("count", WorkStatistics::count);
        ofRequests.accept("bytes", WorkStatistics::bytes);
        ofRequests.accept("first_post_ns", WorkStatistics::firstPostNanos);
        ofRequests.accept("last_completion_ns", WorkStatistics::lastCompletionNanos);
        ofRequests.accept("p50_ns", all -> all.percentileNanos(0.5));
        ofRequests.accept("p99_ns", all -> all.percentileNanos(0.99));
        ofRequests.accept("max_ns", all -> all.percentileNanos(1));
        row.put("dropped", measured.dropped());
        row.put("marked", measured.marked());
        row.put("pauses", measured.pauses());
        row.put("max_queue_bytes", measured.maxQueueBytes());
        return row;
    }

    private static byte[] lineOf(Collection<?> cells) {
        return cells.stream()
                .map(CsvReport::cellOf)
                .collect(joining(",", "", "\n"))
                .getBytes(UTF_8);
    }

    /** A spreadsheet would run text that starts like a formula. */
    private static String cellOf(Object value) {
        String text = value instanceof Number
                ? value.toString()
                : Line.printable(value.toString()).replaceFirst("^(?=[-+=@].)", "'");
        return text.matches(".*[,\"].*") ? '"' + text.replace("\"", "\"\"") + '"' : text;
    }
}
