package io.qpsim.scenarios.internal.explore;

import io.qpsim.trace.Event;
import io.qpsim.verbs.HostEvent;
import java.util.List;
import java.util.Optional;

/** How one run of a subject ended. One that is excused has neither passed nor failed. */
record Outcome<F>(
        Optional<F> failure,
        Optional<String> excuse,
        int skippedCount,
        Optional<String> skipped,
        List<Event> findings) {
    static <F> Outcome<F> of(Optional<F> failure) {
        return new Outcome<>(failure, Optional.empty(), 0, Optional.empty(), List.of());
    }

    static <F> Outcome<F> excused(String why) {
        return new Outcome<>(Optional.empty(), Optional.of(why), 0, Optional.empty(), List.of());
    }

    static HostEvent.Finding.Kind kindOf(Event finding) {
        return ((HostEvent.Finding) finding.detail()).kind();
    }

    boolean hasPassed() {
        return failure.isEmpty() && excuse.isEmpty();
    }
}
