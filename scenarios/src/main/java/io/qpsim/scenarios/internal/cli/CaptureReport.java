package io.qpsim.scenarios.internal.cli;

import io.qpsim.scenarios.internal.report.CaptureRecorder;
import io.qpsim.streams.internal.inspect.story.Observer;
import io.qpsim.streams.internal.inspect.story.Sighting;
import io.qpsim.streams.internal.inspect.story.Story;
import io.qpsim.streams.internal.inspect.story.Summary;
import io.qpsim.wire.Finding;
import java.nio.file.Path;

/** Gathers the report of a capture, and passes all on to the observer that prints. */
final class CaptureReport implements Observer {
    private static final int MOST_CHARACTERS = 200_000;

    private final Observer printer;
    private final CaptureRecorder recorder = new CaptureRecorder();
    private final StringBuilder stories = new StringBuilder();
    private long leftOut;
    private long startups;

    CaptureReport(Observer printer) {
        this.printer = printer;
    }

    @Override
    public void packet(Sighting packet) {
        printer.packet(packet);
        recorder.packet(packet);
        if (packet.decoded() instanceof Sighting.Startup) {
            startups++;
        }
    }

    @Override
    public void finding(Finding finding) {
        printer.finding(finding);
        recorder.finding(finding);
    }

    @Override
    public void story(Story story) {
        printer.story(story);
        if (stories.length() < MOST_CHARACTERS) {
            stories.append(CaptureText.of(story)).append('\n');
        } else {
            leftOut++;
        }
    }

    HtmlReport finish(Path capture, String format, Summary summary, CaptureVerdict verdict) {
        boolean refused = verdict.status == Main.BAD_INPUT;
        // The ladder draws start-up frames, which the summary does not count as packets.
        String facts = (startups == 0 ? "" : CaptureText.count(startups, "start-up frame") + ", ")
                + CaptureText.facts(summary);
        String more =
                leftOut == 0 ? "" : "left out of this page: " + CaptureText.count(leftOut, "more connection") + "\n\n";
        HtmlReport report = new HtmlReport("inspect");
        report.add(
                new HtmlReport.Heading(
                        capture,
                        String.valueOf(capture.getFileName()),
                        format,
                        facts,
                        verdict == CaptureVerdict.PASSED),
                stories
                        + more
                        + CaptureText.of(capture, summary)
                        + (refused ? "\n" + CaptureText.refusal(summary, verdict) : ""),
                recorder.finish());
        return report;
    }
}
