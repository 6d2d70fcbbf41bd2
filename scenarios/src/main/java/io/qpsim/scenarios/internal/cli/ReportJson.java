package io.qpsim.scenarios.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.qpsim.scenarios.internal.report.Dissection;
import io.qpsim.scenarios.internal.report.Ladder;
import io.qpsim.scenarios.internal.report.Row;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.GZIPOutputStream;

/** The blocks of data that the page's scripts read, each gzipped. They are no interface for anything else. */
final class ReportJson {
    private ReportJson() {}

    static byte[] index(String command, List<HtmlReport.Sheet> sheets, List<String> sweepPlots) {
        return block(json -> {
            json.texts("sweep", sweepPlots);
            json.put("command", command);
            json.objects("sheets", sheets, sheet -> write(json, sheet));
        });
    }

    static byte[] rows(Ladder ladder) {
        return block(json -> json.objects("rows", ladder.rows(), row -> write(json, row)));
    }

    private static void write(Json json, HtmlReport.Sheet sheet) {
        json.put("file", sheet.heading().file());
        json.put("name", sheet.heading().name());
        json.put("variant", sheet.heading().variant());
        json.put("facts", sheet.heading().facts());
        json.put("passed", sheet.heading().passed());
        json.put("text", sheet.text());
        json.put("total", sheet.total());
        json.put("block", sheet.block());
        json.texts("plots", sheet.plots());
        json.objects("lanes", sheet.outcomes().entrySet(), lane -> {
            json.put("name", lane.getKey().name());
            json.put("note", lane.getKey().note());
            json.texts("outcomes", lane.getValue());
        });
    }

    private static void write(Json json, Row row) {
        json.put("id", row.id());
        json.put("cause", row.cause());
        json.put("when", row.when());
        json.put("layer", row.layer());
        json.put("tone", row.tone());
        json.put("lane", row.lane());
        json.put("to", row.to());
        json.put("about", row.about());
        json.put("title", row.title());
        json.put("detail", row.detail());
        if (row.dissection() != null) {
            write(json, row.dissection());
        }
    }

    private static void write(Json json, Dissection dissection) {
        json.put("length", dissection.bytes().length());
        json.put("head", dissection.bytes().head().toHex());
        json.put("tail", dissection.bytes().tail().toHex());
        json.objects("sections", dissection.sections(), section -> {
            json.put("name", section.name());
            json.put("offset", section.offset());
            json.put("length", section.length());
            json.objects("fields", section.fields().entrySet(), field -> {
                json.put("name", field.getKey());
                json.put("value", field.getValue().text());
                json.put("offset", field.getValue().offset());
                json.put("length", field.getValue().length());
            });
        });
    }

    private static byte[] block(Consumer<Json> members) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Writer zipped = new OutputStreamWriter(new GZIPOutputStream(bytes), UTF_8)) {
            Json json = new Json(zipped);
            members.accept(json);
            json.end();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
