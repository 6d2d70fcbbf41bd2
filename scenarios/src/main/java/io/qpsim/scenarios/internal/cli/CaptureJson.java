package io.qpsim.scenarios.internal.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import io.qpsim.streams.internal.inspect.Inspection;
import io.qpsim.streams.internal.inspect.Observer;
import io.qpsim.wire.Finding;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.PriorityQueue;

/** What {@code inspect} finds in a capture, as one object. It is written as it grows, so the totals come last. */
final class CaptureJson implements Observer {
    /**
     * Findings wait, to come out in the order of their frames. Only one that is later than this many others does not.
     */
    private static final int MOST_WAITING = 50_000;

    private record Waiting(Finding finding, long arrival) {}

    private final PrintWriter out;
    private final JsonGenerator json;
    private final PriorityQueue<Waiting> waiting = new PriorityQueue<>(
            Comparator.comparingInt((Waiting next) -> next.finding.packet()).thenComparingLong(Waiting::arrival));
    private long arrivals;

    CaptureJson(PrintWriter out, Path file, String format) {
        this.out = out;
        try {
            json = JsonReport.FACTORY.createGenerator(out);
            json.writeStartObject();
            json.writeStringField("file", file.toString());
            json.writeStringField("format", format);
            json.writeArrayFieldStart("findings");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void finding(Finding finding) {
        waiting.add(new Waiting(finding, arrivals++));
        writeAllBut(MOST_WAITING);
    }

    void finish(Inspection.Summary summary) {
        writeAllBut(0);
        try {
            json.writeEndArray();
            json.writeNumberField("packets", summary.packets());
            json.writeNumberField("frames", summary.frames());
            json.writeNumberField("connections", summary.connections());
            json.writeArrayFieldStart("unchecked");
            for (String line : CaptureText.unchecked(summary)) {
                json.writeString(line);
            }
            json.writeEndArray();
            json.writeEndObject();
            json.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        out.println();
    }

    private void writeAllBut(int count) {
        try {
            while (waiting.size() > count) {
                JsonReport.write(json, waiting.remove().finding);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
