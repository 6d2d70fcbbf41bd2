package io.qpsim.streams.internal.inspect;

import io.qpsim.streams.Captures;
import io.qpsim.streams.internal.inspect.capture.CaptureReader;
import io.qpsim.streams.internal.inspect.capture.Frame;
import io.qpsim.streams.internal.inspect.story.Observer;
import io.qpsim.streams.internal.inspect.story.Sighting;
import io.qpsim.streams.internal.inspect.story.Story;
import io.qpsim.streams.internal.inspect.story.Summary;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Finding;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** All that one inspection has yielded. */
record Outcome(Summary summary, List<Sighting> packets, List<Finding> findings, List<Story> stories) {
    static Outcome of(List<Frame> frames) throws IOException {
        return of(Captures.open(Captures.pcap(frames)).orElseThrow());
    }

    static Outcome of(String name) throws IOException {
        return of(Captures.open(Captures.file(name)).orElseThrow());
    }

    static Outcome of(CaptureReader capture) {
        List<Sighting> packets = new ArrayList<>();
        List<Finding> findings = new ArrayList<>();
        List<Story> stories = new ArrayList<>();
        Summary summary = Inspection.of(capture, new Observer() {
            @Override
            public void packet(Sighting packet) {
                packets.add(packet);
            }

            @Override
            public void finding(Finding finding) {
                // It throws for a rule that has no clause.
                Clauses.of(finding.rule());
                findings.add(finding);
            }

            @Override
            public void story(Story story) {
                stories.add(story);
            }
        });
        return new Outcome(summary, packets, findings, stories);
    }

    List<Finding> errors() {
        return findings.stream()
                .filter(finding -> finding.severity() == Finding.Severity.ERROR)
                .toList();
    }

    /** Such as {@code 7 error MPA-11, 9 note MPA-13}. */
    String found() {
        return findings.stream()
                .map(finding -> finding.packet() + " " + finding.severity() + " " + finding.rule())
                .collect(Collectors.joining(", "));
    }

    List<Bytes> bytes() {
        return packets.stream().map(Sighting::bytes).toList();
    }

    String unchecked() {
        return summary.unchecked().toString();
    }
}
