package io.qpsim.scenarios.internal.cli;

import io.qpsim.streams.internal.inspect.Clauses;
import io.qpsim.streams.internal.inspect.story.Congestion;
import io.qpsim.streams.internal.inspect.story.End;
import io.qpsim.streams.internal.inspect.story.PassedOver;
import io.qpsim.streams.internal.inspect.story.Story;
import io.qpsim.streams.internal.inspect.story.Summary;
import io.qpsim.streams.internal.inspect.story.Unchecked;
import io.qpsim.wire.Finding;
import io.qpsim.wire.PacketScript;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@code inspect} found in a capture, for people. */
final class CaptureText {
    private static final String NEWLINE = System.lineSeparator();

    private static final String CAPTURE_AGAIN = "capture where and while the RDMA traffic flows";
    private static final String NOT_ALL = "a part could not be checked, which --strict does not allow";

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
        return story.transport() + ", " + story.first() + " to " + story.second()
                + story.first().address().inNetwork() + NEWLINE
                + lines.stream().map(line -> "  " + line + NEWLINE).collect(Collectors.joining());
    }

    static String of(Path file, Summary summary) {
        List<String> others = summary.passedOver().stream()
                .filter(kind -> !kind.unreadable())
                .map(CaptureText::withCount)
                .toList();
        List<String> congestion = summary.congestion().counts().entrySet().stream()
                .map(sign -> describe(sign.getKey(), sign.getValue()))
                .toList();
        return list("Congestion:", congestion) + list("Passed over, with no RDMA found:", others)
                + list("In the whole capture, this could not be checked:", unchecked(summary))
                + TextReport.printable(file.toString()) + ": " + count(summary.frames(), "frame") + ", "
                + count(summary.connections(), "connection") + ", " + facts(summary);
    }

    static String of(Path file, PacketScript script) {
        return list("This could not be checked:", script.unchecked()) + TextReport.printable(file.toString()) + ": "
                + facts(script);
    }

    static String facts(Summary summary) {
        return facts(summary.packets(), summary.errors(), summary.notes())
                + (summary.passedOver().isEmpty()
                        ? ""
                        : "; " + count(summary.framesPassedOver(), "frame") + " passed over")
                + uncheckedParts(unchecked(summary));
    }

    static String facts(PacketScript script) {
        long errors = CaptureVerdict.errorsIn(script);
        return facts(script.packets().size(), errors, script.findings().size() - errors)
                + uncheckedParts(script.unchecked());
    }

    /** Why a capture without errors has not passed. */
    static String refusal(Summary summary, CaptureVerdict verdict) {
        if (verdict == CaptureVerdict.INCOMPLETE) {
            return summary.corrupt()
                    ? "only a part was checked, because " + summary.damage().orElseThrow()
                            + "; copy it again, or keep the sound part with editcap"
                    : NOT_ALL;
        }
        if (summary.frames() == 0) {
            return "nothing was checked: the capture is empty"
                    + summary.damage().map(damage -> ", because " + damage).orElse("") + "; " + CAPTURE_AGAIN;
        }
        Stream<String> cut = summary.framesPassedOver() == summary.frames()
                ? Stream.empty()
                : Stream.of("RDMA whose headers are cut off or not decoded ("
                        + count(summary.frames() - summary.framesPassedOver(), "frame") + ")");
        return "nothing was checked: the capture holds only "
                + Stream.concat(summary.passedOver().stream().map(CaptureText::withCount), cut)
                        .collect(Collectors.joining("; "))
                + NEWLINE + "To check RDMA, " + CAPTURE_AGAIN
                + ", with no snap length. An adapter's RDMA bypasses the kernel, so use a mirror port or the vendor's sniffer.";
    }

    /** Why a script without errors has not passed. */
    static String refusal(CaptureVerdict verdict) {
        return verdict == CaptureVerdict.INCOMPLETE
                ? NOT_ALL
                : "nothing was checked: as a packet script the file is empty, with no packet; give a capture or a script that has one";
    }

    /** All that the checks could not see. */
    static List<String> unchecked(Summary summary) {
        return Stream.concat(
                        summary.unchecked().stream().map(CaptureText::withCount),
                        summary.damage().map(damage -> "the rest of the capture, because " + damage).stream())
                .toList();
    }

    static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    private static String facts(long packets, long errors, long notes) {
        return count(packets, "packet") + ", " + count(errors, "error") + ", " + count(notes, "note");
    }

    private static String uncheckedParts(List<String> unchecked) {
        return unchecked.isEmpty() ? "" : "; " + count(unchecked.size(), "part") + " not checked";
    }

    private static String list(String heading, List<String> items) {
        return items.isEmpty()
                ? ""
                : heading
                        + NEWLINE
                        + items.stream().map(item -> "  " + item + NEWLINE).collect(Collectors.joining());
    }

    private static String describe(Congestion.Sign sign, long times) {
        return switch (sign.kind()) {
            case PAUSE -> sign.from() + " paused " + sign.to() + " with " + count(times, "frame");
            case MARK -> count(times, "packet") + " from " + sign.from() + " to " + sign.to() + " had an ECN mark";
            case CNP -> sign.from() + " sent " + count(times, "CNP") + " to " + sign.to();
        };
    }

    private static String withCount(PassedOver kind) {
        return kind.what() + " (" + count(kind.frames(), "frame") + ")";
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
