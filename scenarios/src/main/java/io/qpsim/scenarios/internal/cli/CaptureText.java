package io.qpsim.scenarios.internal.cli;

import io.qpsim.streams.internal.inspect.Clauses;
import io.qpsim.streams.internal.inspect.End;
import io.qpsim.streams.internal.inspect.Inspection;
import io.qpsim.streams.internal.inspect.Story;
import io.qpsim.streams.internal.inspect.Unchecked;
import io.qpsim.wire.Finding;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@code inspect} found in a capture, for people. */
final class CaptureText {
    private static final String NEWLINE = System.lineSeparator();

    private CaptureText() {}

    /** It ends with a line break. */
    static String of(Story story) {
        List<String> lines = new ArrayList<>();
        for (Story.Entry entry : story.entries()) {
            lines.add("frame " + entry.frame() + ": "
                    + (entry instanceof Story.Found found ? describe(found) : ((Story.Event) entry).text()));
        }
        story.leftOut().forEach((kind, count) -> lines.add("left out: " + count + " more " + kind));
        String resent = story.first().kind() == End.Kind.PORT ? "TCP segment" : "request packet";
        String packet = story.first().kind() == End.Kind.PORT ? "FPDU" : "packet";
        for (Story.Traffic way : story.traffic()) {
            lines.add(way.from() + " sent " + count(way.packets(), packet)
                    + (way.messages().isEmpty() ? "" : ": ")
                    + way.messages().stream().map(CaptureText::describe).collect(Collectors.joining(", "))
                    + (way.resent() == 0 ? "" : "; " + count(way.resent(), resent) + " came again or late"));
        }
        if (!story.ending().isEmpty()) {
            lines.add("end: " + story.ending());
        }
        story.unchecked().forEach(unchecked -> lines.add(describe(unchecked)));
        return story.transport() + ", " + story.first() + " to " + story.second() + NEWLINE
                + lines.stream().map(line -> "  " + line + NEWLINE).collect(Collectors.joining());
    }

    static String of(Path file, Inspection.Summary summary) {
        String unchecked =
                unchecked(summary).stream().map(line -> "  " + line + NEWLINE).collect(Collectors.joining());
        return (unchecked.isEmpty() ? "" : "In the whole capture, this could not be checked:" + NEWLINE + unchecked)
                + TextReport.printable(file.toString()) + ": " + count(summary.frames(), "frame") + ", "
                + count(summary.connections(), "connection") + ", " + count(summary.packets(), "packet") + ", "
                + count(summary.errors(), "error") + ", " + count(summary.notes(), "note");
    }

    /** All that the checks could not see. */
    static List<String> unchecked(Inspection.Summary summary) {
        return Stream.concat(
                        summary.unchecked().stream().map(CaptureText::withCount),
                        summary.damage().map(damage -> "the rest of the capture, because " + damage).stream())
                .toList();
    }

    static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    private static String describe(Story.Found found) {
        Finding finding = found.finding();
        return finding.severity() + ": " + finding.message() + " [" + finding.rule() + ", " + Clauses.of(finding.rule())
                + "]" + (found.repeats() == 0 ? "" : " (and " + count(found.repeats(), "more time") + ")");
    }

    private static String describe(Story.Messages messages) {
        return messages.count() + " " + messages.kind()
                + (messages.bytes() == 0 ? "" : " (" + count(messages.bytes(), "byte") + ")");
    }

    private static String describe(Unchecked unchecked) {
        return "not checked: " + (unchecked.unit().equals("connection") ? unchecked.what() : withCount(unchecked));
    }

    private static String withCount(Unchecked unchecked) {
        return unchecked.what() + " (" + count(unchecked.count(), unchecked.unit()) + ")";
    }
}
