package io.qpsim.streams.internal.inspect.story;

import io.qpsim.codes.Rule;
import io.qpsim.wire.Finding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/** Collects what the checks find. */
public final class Findings {
    private final List<Finding> found = new ArrayList<>();
    private final List<String> unchecked = new ArrayList<>();
    private int ignoredLines;

    /** Takes the findings about one packet. */
    public static final class Report {
        private final int packet;
        private final Consumer<Finding> sink;

        public Report(int packet, Consumer<Finding> sink) {
            this.packet = packet;
            this.sink = sink;
        }

        public int packet() {
            return packet;
        }

        public void error(Rule rule, String message) {
            sink.accept(new Finding(packet, rule, Finding.Severity.ERROR, message));
        }

        public void note(Rule rule, String message) {
            sink.accept(new Finding(packet, rule, Finding.Severity.NOTE, message));
        }
    }

    /** Packets count from 1. */
    public Report on(int packet) {
        return new Report(packet, found::add);
    }

    /** {@code what} names the part that no check sees, and its size. */
    public void skip(String what) {
        unchecked.add(what);
    }

    /** Lines of a script with text that adds nothing to any packet. */
    public void ignoreLines(int count) {
        ignoredLines = count;
        if (count > 0) {
            skip("text that is ignored after a '.' or a bare LRH (" + count + (count == 1 ? " line)" : " lines)"));
        }
    }

    public int ignoredLines() {
        return ignoredLines;
    }

    public List<String> unchecked() {
        return List.copyOf(unchecked);
    }

    public List<Finding> inOrder() {
        return found.stream().sorted(Comparator.comparingInt(Finding::packet)).toList();
    }
}
