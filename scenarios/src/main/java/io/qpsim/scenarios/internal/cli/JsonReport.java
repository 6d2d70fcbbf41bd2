package io.qpsim.scenarios.internal.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import io.qpsim.scenarios.internal.explore.Explorer;
import io.qpsim.scenarios.internal.explore.Trial;
import io.qpsim.scenarios.internal.run.Failure;
import io.qpsim.scenarios.internal.run.Result;
import io.qpsim.scenarios.internal.run.SeedSearch;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Field;
import io.qpsim.wire.Finding;
import io.qpsim.wire.Packet;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Results for programs: one object on one line. */
final class JsonReport {
    /** Escapes keep C1 controls and line separators from acting on a terminal. */
    static final JsonFactory FACTORY =
            new JsonFactoryBuilder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

    private JsonReport() {}

    private interface Members {
        void writeTo(JsonGenerator json) throws IOException;
    }

    static String of(Result result) {
        return object(json -> {
            json.writeStringField("file", result.scenario().file().toString());
            json.writeStringField("name", result.scenario().name());
            json.writeStringField("transport", result.scenario().transport().toString());
            json.writeStringField("profile", result.flags().profile().orElse(null));
            json.writeNumberField("seed", result.seed());
            json.writeStringField("outcome", result.failure().isEmpty() ? "passed" : "failed");
            json.writeNumberField("skipped", result.skipped().size());
            json.writeNumberField("ignored_errors", result.ignoredErrors());
            json.writeNumberField("virtual_time_ns", result.virtualTimeNanos());
            json.writeNumberField("packets", result.packets());
            json.writeStringField("trace_hash", result.traceHash());
            json.writeArrayFieldStart("terminates");
            for (Packet terminate : result.terminates()) {
                write(json, terminate);
            }
            json.writeEndArray();
            json.writeFieldName("failure");
            if (result.failure().isPresent()) {
                write(json, result.failure().get());
            } else {
                json.writeNull();
            }
            if (result.search().isPresent()) {
                json.writeFieldName("reproducer");
                write(json, result.search().get());
            }
        });
    }

    static String of(Explorer.Report report, List<Path> reproducers) {
        return object(json -> {
            json.writeStringField("file", report.scenario().file().toString());
            json.writeStringField("transport", report.scenario().transport().toString());
            json.writeNumberField("runs", report.runs());
            json.writeNumberField("distinct_traces", report.distinctTraces());
            json.writeNumberField(
                    "skipped", report.mostSkipped().map(Trial::skippedCount).orElse(0));
            json.writeBooleanField("refused_chaos", report.refusedChaos());
            json.writeNumberField(
                    "excused",
                    report.excused().values().stream()
                            .mapToLong(Long::longValue)
                            .sum());
            json.writeArrayFieldStart("excuses");
            for (Map.Entry<String, Long> excuse : report.excused().entrySet()) {
                json.writeStartObject();
                json.writeStringField("reason", excuse.getKey());
                json.writeNumberField("runs", excuse.getValue());
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeArrayFieldStart("failures");
            for (int i = 0; i < reproducers.size(); i++) {
                Explorer.Find find = report.finds().get(i);
                json.writeStartObject();
                json.writeNumberField("seed", find.seed());
                json.writeNumberField("runs", find.runs());
                json.writeStringField("kind", find.failure().kind().toString());
                json.writeStringField("message", find.failure().message());
                json.writeStringField("reproducer", reproducers.get(i).toString());
                json.writeEndObject();
            }
            json.writeEndArray();
        });
    }

    private static String object(Members members) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = FACTORY.createGenerator(text)) {
            json.writeStartObject();
            members.writeTo(json);
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    static void write(JsonGenerator json, Finding finding) throws IOException {
        json.writeStartObject();
        json.writeNumberField("packet", finding.packet());
        json.writeStringField("rule", finding.rule().id());
        json.writeStringField("severity", finding.severity().toString());
        json.writeStringField("message", finding.message());
        json.writeEndObject();
    }

    private static void write(JsonGenerator json, Packet terminate) throws IOException {
        json.writeStartObject();
        json.writeStringField("from", terminate.from());
        json.writeStringField(
                "cause", terminate.get(Field.CAUSE).map(String::valueOf).orElse(null));
        json.writeStringField(
                "hdrct", terminate.get(Field.HDRCT).map(String::valueOf).orElse(null));
        json.writeStringField(
                "payload", terminate.get(Field.PAYLOAD).map(Bytes::toHex).orElse(null));
        json.writeEndObject();
    }

    private static void write(JsonGenerator json, SeedSearch search) throws IOException {
        json.writeStartObject();
        json.writeStringField("saved_by", search.savedBy());
        json.writeNumberField("saved_seed", search.savedSeed());
        json.writeStringField("search", search.verdict().toString());
        json.writeNumberField("runs", search.runs());
        json.writeNumberField("other_failures", search.otherFailures());
        json.writeEndObject();
    }

    private static void write(JsonGenerator json, Failure failure) throws IOException {
        json.writeStartObject();
        json.writeStringField("kind", failure.kind().toString());
        json.writeStringField("host", failure.host());
        json.writeObjectField("line", failure.line());
        json.writeStringField("message", failure.message());
        json.writeEndObject();
    }
}
