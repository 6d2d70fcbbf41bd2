package io.qpsim.streams.internal.network;

import io.qpsim.wire.Fault;
import java.util.ArrayList;
import java.util.List;

/** What the faults that hit one packet add up to. */
final class FaultEffects {
    final List<String> notes = new ArrayList<>();
    WirePacket packet;
    boolean lost;
    boolean reset;
    int copies;
    long delayNanos;

    FaultEffects(WirePacket sent, List<Fault.OnLink> faults) {
        packet = sent;
        boolean corrupt = false;
        for (Fault.OnLink fault : faults) {
            notes.add(FaultNames.effectOf(fault));
            packet = fault instanceof Fault.Rewrite rewrite
                    ? packet.rewritten(rewrite.set()).orElse(packet)
                    : packet;
            delayNanos += fault instanceof Fault.Delay delay ? delay.by().toNanos() : 0;
            copies += fault instanceof Fault.Duplicate ? 1 : 0;
            corrupt |= fault instanceof Fault.Corrupt;
            reset |= fault instanceof Fault.Reset;
            lost |= reset || fault instanceof Fault.Drop;
        }
        // Last, because a rewrite would mend the CRC.
        if (corrupt) {
            packet = packet.corrupted().orElse(packet);
        }
    }
}
