package io.qpsim.streams.internal.network;

import io.qpsim.config.NetworkSettings;
import io.qpsim.streams.internal.codec.net.Ecn;
import io.qpsim.streams.internal.model.Dice;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import io.qpsim.wire.PortStatistics;
import io.qpsim.wire.WireEvent;
import java.util.stream.Stream;

/** The sending side of a switch's port: its queue, and the marks that it sets as frames leave. */
final class SwitchPort {
    /** A pause frame in the queue. */
    private record Pause(PausePacket packet, EventId cause) implements EgressQueue.Queued {
        @Override
        public int length() {
            return packet.frame().length();
        }

        @Override
        public int priority() {
            return WirePacket.PAUSE_PRIORITY;
        }
    }

    final Link link;
    final EgressQueue<EgressQueue.Queued> queue;
    private final Fabric fabric;
    private final PortCounters counters;
    private final Origin origin;
    private final Dice marks;

    SwitchPort(Fabric fabric, Link link) {
        this.fabric = fabric;
        this.link = link;
        counters = new PortCounters(fabric.clock);
        origin = Origin.of(link.from.name()).withQp("to-" + link.to.name());
        marks = new Dice(fabric.seed, "marks of " + origin);
        queue = new EgressQueue<>(fabric.clock, link.settings.bitsPerSecond(), this::depart);
    }

    void add(Transit frame) {
        queue.add(frame);
        counters.onQueue(queue.bytes());
    }

    void sendPause(PausePacket pause, EventId cause) {
        queue.add(new Pause(pause, cause));
    }

    Stream<Transit> waiting() {
        return queue.waiting().filter(Transit.class::isInstance).map(Transit.class::cast);
    }

    EventId drop(Transit frame, WireEvent.DropReason reason) {
        frame.receiver.onLoss();
        counters.dropped++;
        fabric.dropped++;
        return fabric.departures.recorder().record(frame.sent, originOf(frame), new WireEvent.Dropped(reason));
    }

    /** Drops all the data that waits. */
    void discard(WireEvent.DropReason reason) {
        for (EgressQueue.Queued queued : queue.drain()) {
            drop((Transit) queued, reason);
            release((Transit) queued);
        }
        counters.onQueue(0);
        link.onDrained();
    }

    PortStatistics statistics() {
        return counters.of(link.from.name(), link.to.name());
    }

    private void depart(EgressQueue.Queued queued) {
        if (queued instanceof Transit frame) {
            counters.forwarded++;
            counters.onQueue(queue.bytes());
            if (isToBeMarked(frame)) {
                transmitMarked(frame);
            } else {
                link.transmit(frame);
            }
            release(frame);
            return;
        }
        Pause pause = (Pause) queued;
        if (pause.packet.quanta() > 0) {
            counters.onPause();
        }
        link.reverse().isDisturbed |= fabric.departures.send(
                pause.packet,
                WireEvent.Transmission.FIRST,
                origin,
                pause.cause,
                (packet, delayNanos, sent, isCopy) -> link.transmitPause((PausePacket) packet, delayNanos, sent));
    }

    /** RED, on the length of the queue behind the frame. */
    private boolean isToBeMarked(Transit frame) {
        NetworkSettings.Ecn curve = fabric.ecn;
        long length = queue.bytes();
        if (curve == null || length <= curve.minBytes() || frame.priority() > 0) {
            return false;
        }
        int field = Ecn.ofFrame(frame.packet.frame());
        return field != Ecn.NOT_ECT
                && field != Ecn.CE
                && (length > curve.maxBytes()
                        || marks.chance(curve.probability()
                                * (length - curve.minBytes())
                                / (curve.maxBytes() - curve.minBytes())));
    }

    private void transmitMarked(Transit frame) {
        counters.marked++;
        FaultEffects effects = fabric.departures.mark(frame, originOf(frame));
        if (effects.lost) {
            drop(frame, WireEvent.DropReason.FAULT);
            return;
        }
        link.transmit(frame);
        for (int i = 0; i < effects.copies; i++) {
            fabric.entered++;
            link.isDisturbed = true;
            link.transmit(frame.copy());
        }
    }

    private static void release(Transit frame) {
        Link ingress = frame.ingress;
        frame.ingress = null;
        if (ingress != null) {
            ingress.flow.release(frame.length());
        }
    }

    private Origin originOf(Transit frame) {
        return origin.withConnection(frame.packet.connection());
    }
}
