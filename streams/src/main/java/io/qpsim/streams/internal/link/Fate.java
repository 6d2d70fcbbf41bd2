package io.qpsim.streams.internal.link;

import io.qpsim.config.internal.Units;
import io.qpsim.wire.Fault;
import java.util.ArrayList;
import java.util.List;

/** What the faults that hit one packet add up to. */
final class Fate {
    final List<String> notes = new ArrayList<>();
    WirePacket packet;
    boolean lost;
    boolean reset;
    int copies;
    long delayNanos;

    Fate(WirePacket sent, List<Fault.OnLink> faults) {
        packet = sent;
        boolean corrupt = false;
        for (Fault.OnLink fault : faults) {
            if (fault instanceof Fault.Rewrite rewrite) {
                packet = packet.rewritten(rewrite.set()).orElse(packet);
                notes.add("rewrite " + rewrite.set());
            } else if (fault instanceof Fault.Delay delay) {
                delayNanos += delay.by().toNanos();
                notes.add("delay by " + Units.format(delay.by().toNanos()));
            } else if (fault instanceof Fault.Corrupt) {
                corrupt = true;
                notes.add("corrupt");
            } else if (fault instanceof Fault.Duplicate) {
                copies++;
                notes.add("duplicate");
            } else {
                lost = true;
                reset |= fault instanceof Fault.Reset;
                notes.add(fault instanceof Fault.Reset ? "reset in place of this packet" : "drop");
            }
        }
        // Last, because a rewrite would mend the CRC.
        if (corrupt) {
            packet = packet.corrupted().orElse(packet);
        }
    }
}
