package io.qpsim.scenarios.internal.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import io.qpsim.scenarios.internal.report.Dissection;
import io.qpsim.scenarios.internal.report.Ladder;
import io.qpsim.scenarios.internal.report.Row;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;

/** The blocks of data that {@code report.js} reads, each gzipped. They are no interface for anything else. */
final class ReportJson {
    private ReportJson() {}

    private interface Members {
        void writeTo(JsonGenerator json) throws IOException;
    }

    static byte[] index(String command, List<HtmlReport.Sheet> sheets) {
        return block(json -> {
            json.writeStringField("command", command);
            json.writeArrayFieldStart("sheets");
            for (HtmlReport.Sheet sheet : sheets) {
                write(json, sheet);
            }
            json.writeEndArray();
        });
    }

    static byte[] rows(Ladder ladder) {
        return block(json -> {
            json.writeArrayFieldStart("rows");
            for (Row row : ladder.rows()) {
                write(json, row);
            }
            json.writeEndArray();
        });
    }

    private static void write(JsonGenerator json, HtmlReport.Sheet sheet) throws IOException {
        json.writeStartObject();
        json.writeStringField("file", sheet.heading().file().toString());
        json.writeStringField("name", sheet.heading().name());
        json.writeStringField("variant", sheet.heading().variant());
        json.writeStringField("facts", sheet.heading().facts());
        json.writeBooleanField("passed", sheet.heading().passed());
        json.writeStringField("text", sheet.text());
        json.writeNumberField("total", sheet.total());
        json.writeNumberField("block", sheet.block());
        json.writeArrayFieldStart("lanes");
        for (Map.Entry<Ladder.Lane, List<String>> lane : sheet.outcomes().entrySet()) {
            json.writeStartObject();
            json.writeStringField("name", lane.getKey().name());
            json.writeStringField("note", lane.getKey().note());
            json.writeFieldName("outcomes");
            json.writeArray(
                    lane.getValue().toArray(String[]::new), 0, lane.getValue().size());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private static void write(JsonGenerator json, Row row) throws IOException {
        json.writeStartObject();
        json.writeNumberField("id", row.id());
        json.writeNumberField("cause", row.cause());
        json.writeStringField("when", row.when());
        json.writeStringField("layer", row.layer().toString());
        json.writeStringField("tone", row.tone().toString());
        json.writeStringField("lane", row.lane());
        json.writeStringField("to", row.to());
        json.writeStringField("about", row.about());
        json.writeStringField("title", row.title());
        json.writeStringField("detail", row.detail());
        if (row.dissection() != null) {
            write(json, row.dissection());
        }
        json.writeEndObject();
    }

    private static void write(JsonGenerator json, Dissection dissection) throws IOException {
        json.writeNumberField("length", dissection.bytes().length());
        json.writeStringField("head", dissection.bytes().head().toHex());
        json.writeStringField("tail", dissection.bytes().tail().toHex());
        json.writeArrayFieldStart("sections");
        for (Dissection.Section section : dissection.sections()) {
            json.writeStartObject();
            json.writeStringField("name", section.name());
            json.writeNumberField("offset", section.offset());
            json.writeNumberField("length", section.length());
            json.writeObjectFieldStart("fields");
            for (Map.Entry<String, String> field : section.fields().entrySet()) {
                json.writeStringField(field.getKey(), field.getValue());
            }
            json.writeEndObject();
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private static byte[] block(Members members) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator json = JsonReport.FACTORY.createGenerator(new GZIPOutputStream(bytes))) {
            json.writeStartObject();
            members.writeTo(json);
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
