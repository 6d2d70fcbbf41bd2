package io.qpsim.streams.internal.check;

import io.qpsim.codes.Rule;
import io.qpsim.wire.Finding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Collects what the checks find. */
public final class Findings {
    private final List<Finding> found = new ArrayList<>();

    /** Takes the findings about one packet. */
    public final class Report {
        private final int packet;

        private Report(int packet) {
            this.packet = packet;
        }

        public int packet() {
            return packet;
        }

        public void error(Rule rule, String message) {
            found.add(new Finding(packet, rule, Finding.Severity.ERROR, message));
        }

        public void note(Rule rule, String message) {
            found.add(new Finding(packet, rule, Finding.Severity.NOTE, message));
        }
    }

    /** Packets count from 1. */
    public Report on(int packet) {
        return new Report(packet);
    }

    public List<Finding> inOrder() {
        return found.stream().sorted(Comparator.comparingInt(Finding::packet)).toList();
    }
}
