package io.qpsim.scenarios.internal.cli;

import io.qpsim.scenarios.internal.explore.Explorer;
import io.qpsim.scenarios.internal.explore.Trial;
import io.qpsim.scenarios.internal.run.Failure;
import io.qpsim.scenarios.internal.run.Measurements;
import io.qpsim.scenarios.internal.run.Result;
import io.qpsim.scenarios.internal.run.SeedSearch;
import io.qpsim.verbs.HostEvent;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Field;
import io.qpsim.wire.PortStatistics;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Results for programs: one object on one line. */
final class JsonReport {
    private JsonReport() {}

    static String of(Result result) {
        return Json.of(json -> {
            json.put("file", result.scenario().file());
            json.put("name", result.scenario().name());
            json.put("transport", result.scenario().transport());
            json.put("profile", result.flags().profile().orElse(null));
            json.put("seed", result.seed());
            json.put("outcome", result.failure().isEmpty() ? "passed" : "failed");
            json.put("skipped", result.skipped().size());
            json.put("ignored_errors", result.ignoredErrors());
            json.put("virtual_time_ns", result.virtualTimeNanos());
            json.put("packets", result.packets());
            json.put("trace_hash", result.traceHash());
            if (!result.flags().sweep().isEmpty()) {
                json.object(
                        "sweep",
                        () -> result.flags().sweep().forEach(change -> json.put(change.key(), change.value())));
            }
            write(json, result.measurements());
            json.objects("terminates", result.terminates(), terminate -> {
                json.put("from", terminate.from());
                json.put("cause", terminate.get(Field.CAUSE).orElse(null));
                json.put(
                        "hdrct", terminate.get(Field.HDRCT).map(String::valueOf).orElse(null));
                json.put(
                        "payload",
                        terminate.get(Field.PAYLOAD).map(Bytes::toHex).orElse(null));
            });
            json.objects("programs", result.programs(), program -> {
                json.put("host", program.host());
                json.put("command", program.command());
                json.put("exit", program.status().isPresent() ? program.status().getAsInt() : null);
                json.put("output", program.output());
            });
            json.objects("findings", result.findings(), finding -> {
                json.put(
                        "kind",
                        ((HostEvent.Finding) finding.detail()).kind().name().toLowerCase(Locale.ROOT));
                json.put("host", finding.origin().host());
                json.put("time_ns", finding.timeNanos());
                json.put("message", finding.detail().describe());
            });
            result.failure().ifPresentOrElse(failure -> write(json, failure), () -> json.put("failure", null));
            result.search().ifPresent(search -> write(json, search));
        });
    }

    static String of(BadFile bad) {
        return Json.of(json -> {
            json.put("file", bad.file());
            json.put("outcome", "error");
            json.put("message", bad.message());
        });
    }

    static String of(Explorer.Report report, List<Path> reproducers) {
        return Json.of(json -> {
            json.put("file", report.scenario().file());
            json.put("transport", report.scenario().transport());
            json.put("first_seed", report.firstSeed());
            json.put("runs", report.runs());
            json.put("distinct_traces", report.distinctTraces());
            json.put("skipped", report.mostSkipped().map(Trial::skippedCount).orElse(0));
            json.put("refused_chaos", report.refusedChaos());
            json.put("does_not_replay", report.parting().orElse(null));
            json.put("excused", report.excused().values().stream().reduce(0L, Long::sum));
            json.objects("excuses", report.excused().entrySet(), excuse -> {
                json.put("reason", excuse.getKey());
                json.put("runs", excuse.getValue());
            });
            json.objects("findings", report.findings(), found -> {
                json.put("kind", found.kind());
                json.put("seed", found.seed());
                json.put("runs", found.runs());
                json.put("message", found.message());
            });
            json.objects("failures", report.finds(), find -> {
                json.put("seed", find.seed());
                json.put("runs", find.runs());
                json.put("kind", find.failure().kind());
                json.put("message", find.failure().message());
                json.put("reproducer", reproducers.get(report.finds().indexOf(find)));
            });
        });
    }

    private static void write(Json json, Measurements measured) {
        json.objects("work", measured.work(), work -> {
            json.put("host", work.host());
            json.put("opcode", work.opcode());
            json.put("count", work.count());
            json.put("bytes", work.bytes());
            json.put("first_post_ns", work.firstPostNanos());
            json.put("last_completion_ns", work.lastCompletionNanos());
            json.put("p50_ns", work.percentileNanos(0.5));
            json.put("p99_ns", work.percentileNanos(0.99));
            json.put("max_ns", work.percentileNanos(1));
        });
        json.object("network", () -> {
            writeCongestion(json, measured);
            json.objects(
                    "ports",
                    measured.ports().stream()
                            .filter(PortStatistics::wasCongested)
                            .toList(),
                    port -> {
                        json.put("switch", port.switchName());
                        json.put("to", port.to());
                        writeCongestion(json, new Measurements(List.of(), List.of(port)));
                    });
            json.put(
                    "forwarded",
                    measured.ports().stream()
                            .mapToLong(PortStatistics::forwarded)
                            .sum());
        });
    }

    private static void writeCongestion(Json json, Measurements measured) {
        json.put("dropped", measured.dropped());
        json.put("marked", measured.marked());
        json.put("pauses", measured.pauses());
        json.put("max_queue_bytes", measured.maxQueueBytes());
    }

    private static void write(Json json, Failure failure) {
        json.object("failure", () -> {
            json.put("kind", failure.kind());
            json.put("host", failure.host());
            json.put("line", failure.line());
            json.put("message", failure.message());
        });
    }

    private static void write(Json json, SeedSearch search) {
        json.object("reproducer", () -> {
            json.put("saved_by", search.savedBy());
            json.put("saved_seed", search.savedSeed());
            json.put("search", search.verdict());
            json.put("runs", search.runs());
            json.put("other_failures", search.otherFailures());
        });
    }
}
