package io.qpsim.scenarios.internal.cli;

import io.qpsim.streams.internal.inspect.story.Congestion;
import io.qpsim.streams.internal.inspect.story.Observer;
import io.qpsim.streams.internal.inspect.story.Summary;
import io.qpsim.wire.Finding;
import io.qpsim.wire.PacketScript;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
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
    private final Json json;
    private final PriorityQueue<Waiting> waiting = new PriorityQueue<>(
            Comparator.comparingInt((Waiting next) -> next.finding.packet()).thenComparingLong(Waiting::arrival));
    private long arrivals;

    CaptureJson(PrintWriter out, Path file, String format) {
        this.out = out;
        json = new Json(out);
        json.put("file", file);
        json.put("format", format);
        json.startList("findings");
    }

    @Override
    public void finding(Finding finding) {
        waiting.add(new Waiting(finding, arrivals++));
        writeAllBut(MOST_WAITING);
    }

    void finish(Summary summary, CaptureVerdict verdict) {
        finish(summary.packets(), CaptureText.unchecked(summary), verdict, summary);
    }

    void finish(PacketScript script, CaptureVerdict verdict) {
        script.findings().forEach(this::finding);
        finish(script.packets().size(), script.unchecked(), verdict, null);
    }

    private void finish(long packets, List<String> unchecked, CaptureVerdict verdict, @Nullable Summary capture) {
        writeAllBut(0);
        json.endList();
        json.put("packets", packets);
        if (capture != null) {
            writeFrames(capture);
        }
        json.texts("unchecked", unchecked);
        json.put("verdict", verdict);
        json.end();
        out.println();
    }

    private void writeFrames(Summary summary) {
        json.put("frames", summary.frames());
        json.put("connections", summary.connections());
        json.put("pauses", summary.congestion().total(Congestion.Kind.PAUSE));
        json.put("marked", summary.congestion().total(Congestion.Kind.MARK));
        json.put("cnps", summary.congestion().total(Congestion.Kind.CNP));
        json.objects("congestion", summary.congestion().counts().entrySet(), sign -> {
            json.put("kind", sign.getKey().kind().name().toLowerCase(Locale.ROOT));
            json.put("from", sign.getKey().from());
            json.put("to", sign.getKey().to());
            json.put("count", sign.getValue());
        });
        json.put("frames_passed_over", summary.framesPassedOver());
        json.objects("passed_over", summary.passedOver(), kind -> {
            json.put("what", kind.what());
            json.put("count", kind.frames());
        });
    }

    private void writeAllBut(int count) {
        while (waiting.size() > count) {
            Finding finding = waiting.remove().finding;
            json.item(() -> {
                json.put("packet", finding.packet());
                json.put("rule", finding.rule().id());
                json.put("severity", finding.severity());
                json.put("message", finding.message());
            });
        }
    }
}
