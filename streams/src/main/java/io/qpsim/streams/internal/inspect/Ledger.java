package io.qpsim.streams.internal.inspect;

import io.qpsim.wire.Finding;
import java.util.Optional;

/** Counts what goes to the observer. */
final class Ledger {
    private final Observer observer;
    private final Unchecked.Counts unchecked = new Unchecked.Counts();
    private long packets;
    private long connections;
    private long errors;
    private long notes;

    Ledger(Observer observer) {
        this.observer = observer;
    }

    void packet(Sighting packet) {
        packets += packet.isPacket() ? 1 : 0;
        observer.packet(packet);
    }

    void finding(Finding finding) {
        if (finding.severity() == Finding.Severity.ERROR) {
            errors++;
        } else {
            notes++;
        }
        observer.finding(finding);
    }

    void story(Story story, Unchecked.Counts itsUnchecked) {
        connections++;
        unchecked.addAll(itsUnchecked);
        observer.story(story);
    }

    void unchecked(Unchecked.Reason reason, long count) {
        unchecked.add(reason, count);
    }

    Inspection.Summary summary(int frames, Optional<String> damage) {
        return new Inspection.Summary(frames, packets, connections, errors, notes, unchecked.toList(), damage);
    }
}
