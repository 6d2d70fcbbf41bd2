package io.qpsim.streams.internal.network;

import io.qpsim.streams.internal.model.Recorder;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import io.qpsim.wire.WireEvent;
import java.util.List;

/** Puts packets on the wire: records each, and lets the armed faults act on it. */
record Departures(Recorder recorder, FaultTable faults, ResetForger forger) {
    interface Carrier {
        void carry(WirePacket packet, long delayNanos, EventId sent, boolean isCopy);
    }

    /** Returns whether a fault hit it. */
    boolean send(WirePacket packet, WireEvent.Transmission kind, Origin origin, EventId cause, Carrier link) {
        if (faults.isEmpty()) {
            WireEvent sent = new WireEvent.Sent(packet, packet.frame(), kind, List.of());
            link.carry(packet, 0, recorder.record(cause, origin, sent), false);
            return false;
        }
        if (faults.hasReset() && !(packet instanceof PausePacket)) {
            forger.observe(packet);
        }
        FaultEffects effects = new FaultEffects(packet, faults.hitting(packet));
        EventId sent =
                recorder.record(cause, origin, new WireEvent.Sent(packet, effects.packet.frame(), kind, effects.notes));
        if (effects.lost) {
            recorder.record(sent, origin, new WireEvent.Dropped(WireEvent.DropReason.FAULT));
        } else {
            link.carry(effects.packet, effects.delayNanos, sent, false);
            for (int i = 0; i < effects.copies; i++) {
                WireEvent copy = new WireEvent.Sent(
                        packet, effects.packet.frame(), WireEvent.Transmission.DUPLICATE, List.of("the duplicate"));
                link.carry(effects.packet, effects.delayNanos, recorder.record(sent, origin, copy), true);
            }
        }
        if (effects.reset) {
            for (WirePacket reset : forger.resets(packet)) {
                WireEvent forged = new WireEvent.Sent(
                        reset, reset.frame(), WireEvent.Transmission.FORGED, List.of("forged by a reset fault"));
                Origin nobody = new Origin(Network.FORGER, null, reset.connection());
                link.carry(reset, 0, recorder.record(sent, nobody, forged), true);
            }
        }
        return !effects.notes.isEmpty();
    }

    void lose(
            WirePacket packet,
            WireEvent.Transmission kind,
            Origin origin,
            EventId cause,
            String why,
            WireEvent.DropReason reason) {
        WireEvent sent = new WireEvent.Sent(packet, packet.frame(), kind, List.of("lost: " + why));
        recorder.record(recorder.record(cause, origin, sent), origin, new WireEvent.Dropped(reason));
    }

    /** Marks a frame with CE. Faults whose patterns ask for a mark act only now. */
    FaultEffects mark(Transit frame, Origin port) {
        WirePacket marked = MarkedPacket.of(frame.packet);
        FaultEffects effects = new FaultEffects(marked, faults.isEmpty() ? List.of() : faults.hittingMarked(marked));
        recorder.record(
                frame.sent, port, new WireEvent.Marked(frame.packet, marked, effects.packet.frame(), effects.notes));
        frame.packet = effects.packet;
        frame.delayNanos += effects.delayNanos;
        return effects;
    }
}
