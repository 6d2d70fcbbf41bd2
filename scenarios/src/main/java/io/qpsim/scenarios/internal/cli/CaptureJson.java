package io.qpsim.scenarios.internal.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import io.qpsim.streams.internal.inspect.Inspection;
import io.qpsim.streams.internal.inspect.Observer;
import io.qpsim.streams.internal.inspect.PassedOver;
import io.qpsim.wire.Finding;
import io.qpsim.wire.PacketScript;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** What {@code inspect} finds in a capture or a script, as one object. It is written as it grows, so the totals come last. */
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

    void finish(Inspection.Summary summary, CaptureVerdict verdict) {
        finish(summary.packets(), CaptureText.unchecked(summary), verdict, summary);
    }

    void finish(PacketScript script, CaptureVerdict verdict) {
        script.findings().forEach(this::finding);
        finish(script.packets().size(), script.unchecked(), verdict, null);
    }

    private void finish(
            long packets, List<String> unchecked, CaptureVerdict verdict, Inspection.@Nullable Summary capture) {
        writeAllBut(0);
        try {
            json.writeEndArray();
            json.writeNumberField("packets", packets);
            if (capture != null) {
                writeFrames(capture);
            }
            json.writeArrayFieldStart("unchecked");
            for (String line : unchecked) {
                json.writeString(line);
            }
            json.writeEndArray();
            json.writeStringField("verdict", verdict.toString());
            json.writeEndObject();
            json.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        out.println();
    }

    private void writeFrames(Inspection.Summary summary) throws IOException {
        json.writeNumberField("frames", summary.frames());
        json.writeNumberField("connections", summary.connections());
        json.writeNumberField("frames_passed_over", summary.framesPassedOver());
        json.writeArrayFieldStart("passed_over");
        for (PassedOver kind : summary.passedOver()) {
            json.writeStartObject();
            json.writeStringField("what", kind.what());
            json.writeNumberField("count", kind.frames());
            json.writeEndObject();
        }
        json.writeEndArray();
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
