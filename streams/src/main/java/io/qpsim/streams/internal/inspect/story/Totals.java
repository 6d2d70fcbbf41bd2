package io.qpsim.streams.internal.inspect.story;

import io.qpsim.streams.internal.inspect.capture.CaptureReader;
import io.qpsim.wire.Finding;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Counts what goes to the observer. */
public final class Totals {
    /** Damaged frames could name 65,536 EtherTypes. */
    private static final int MOST_KINDS = 40;

    public final Congestion congestion = new Congestion();
    private final Observer observer;
    private final Map<String, PassedOver> passedOver = new LinkedHashMap<>();
    private final Unchecked.Counts unchecked = new Unchecked.Counts();
    private long packets;
    private long checked;
    private long connections;
    private long errors;
    private long notes;

    public Totals(Observer observer) {
        this.observer = observer;
    }

    public void packet(Sighting packet) {
        packets += packet.isPacket() ? 1 : 0;
        checked += packet.decoded() instanceof Sighting.Opaque ? 0 : 1;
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

    public void unchecked(Unchecked.Reason reason, long count) {
        unchecked.add(reason, count);
    }

    public void passOver(String what, long frames) {
        count(new PassedOver(what, frames, false));
    }

    public void cannotRead(String what, long frames) {
        String kind = passedOver.size() < MOST_KINDS || passedOver.containsKey(what)
                ? what
                : "frames of yet other kinds that are not read";
        count(new PassedOver(kind, frames, true));
        unchecked.add(new Unchecked.Reason(kind, "frame"), frames);
    }

    public Summary summary(int frames, CaptureReader capture) {
        return new Summary(
                frames,
                packets,
                checked,
                connections,
                errors,
                notes,
                unchecked.toList(),
                List.copyOf(passedOver.values()),
                congestion,
                capture.damage(),
                capture.isCorrupt());
    }

    private void count(PassedOver more) {
        passedOver.merge(
                more.what(),
                more,
                (old, unused) -> new PassedOver(old.what(), old.frames() + more.frames(), old.unreadable()));
    }
}
