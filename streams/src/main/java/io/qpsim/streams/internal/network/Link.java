package io.qpsim.streams.internal.network;

import static java.util.Objects.requireNonNull;

import io.qpsim.config.LinkSettings;
import io.qpsim.streams.internal.codec.net.PauseFrame;
import io.qpsim.streams.internal.model.Clock;
import io.qpsim.trace.EventId;
import io.qpsim.wire.WireEvent;
import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One direction of a cable: from a host or a switch's port, to a switch or a host. */
final class Link implements EgressQueue.Gate {
    /** One end. {@code mac} is the source of its pause frames. */
    record End(
            String name,
            long mac,
            @Nullable Switch node,
            @Nullable Attachment host) {}

    private record OnTheWire(Transit frame, long arrival) {}

    final End from;
    final End to;
    final LinkSettings settings;
    final long latencyNanos;
    final EgressQueue<?> queue;
    /** Unless a host sends on it. */
    final @Nullable SwitchPort port;

    final FlowControl flow;
    private final Fabric fabric;
    private final Stall stall;
    private final ArrayDeque<OnTheWire> wire = new ArrayDeque<>();
    private final Clock.Timer nextArrival;
    private Link reverse = this;
    private int outages;
    /** A fault has made it carry more than its rate allows, or has spoilt a pause, so no headroom is sure to do. */
    boolean isDisturbed;

    private Link(Fabric fabric, End from, End to, LinkSettings settings) {
        this.fabric = fabric;
        this.from = from;
        this.to = to;
        this.settings = settings;
        latencyNanos = settings.latency().toNanos();
        nextArrival = fabric.clock.timer(this::arrive);
        flow = fabric.flowControlOf(this);
        stall = new Stall(fabric, this);
        port = from.node == null ? null : new SwitchPort(fabric, this);
        queue = port == null ? requireNonNull(from.host).uplink() : port.queue;
        queue.obey(this);
    }

    /** Lays a cable, and returns its direction from the one end. */
    static Link join(Fabric fabric, End one, End other, LinkSettings settings) {
        Link forth = new Link(fabric, one, other, settings);
        forth.reverse = new Link(fabric, other, one, settings);
        forth.reverse.reverse = forth;
        for (Link link : List.of(forth, forth.reverse)) {
            if (link.from.node != null) {
                link.from.node.ports.add(requireNonNull(link.port));
            }
        }
        return forth;
    }

    Link reverse() {
        return reverse;
    }

    boolean isUp() {
        return outages == 0;
    }

    int framesOnTheWire() {
        return wire.size();
    }

    long nanosOf(int quanta) {
        return (long) (1e9 * quanta * PauseFrame.BITS_PER_QUANTUM / settings.bitsPerSecond());
    }

    @Override
    public long opensAt(int length) {
        return flow.opensAt(length);
    }

    @Override
    public void onBlocked() {
        stall.begin();
    }

    /** Outages may overlap. */
    void setDown(boolean down) {
        outages += down ? 1 : -1;
        isDisturbed = true;
        if (down && port != null) {
            port.discard(WireEvent.DropReason.LINK_DOWN);
        }
    }

    /** Whether it is a link that has been held back for too long, and still is. */
    boolean isWrittenOff() {
        return stall.isWrittenOff();
    }

    void onDrained() {
        stall.end();
    }

    /** The frame's first bit leaves now. */
    void transmit(Transit frame) {
        long onTheWire = queue.nanosToSend(frame.length());
        if (frame.priority() == 0) {
            stall.end();
            flow.onSent(frame.length());
        }
        if (to.host != null) {
            fabric.delivered++;
            to.host.receive(frame, fabric.clock.now() + latencyNanos, onTheWire);
            return;
        }
        long arrival = fabric.clock.now() + onTheWire + latencyNanos;
        wire.add(new OnTheWire(frame, arrival));
        if (wire.size() == 1) {
            nextArrival.startAt(arrival);
        }
    }

    void sendPause(int quanta, EventId cause) {
        PausePacket pause = new PausePacket(from.name, to.name, PauseFrame.encode(from.mac, quanta));
        if (port == null) {
            requireNonNull(from.host).sendPause(pause, cause);
        } else if (isUp()) {
            port.sendPause(pause, cause);
        }
    }

    /** A pause frame's first bit leaves now. It is never forwarded. */
    void transmitPause(PausePacket pause, long delayNanos, EventId sent) {
        if (reverse.flow instanceof PriorityFlowControl paused) {
            long arrival = fabric.clock.now() + queue.nanosToSend(pause.frame().length()) + latencyNanos;
            fabric.clock.timer(() -> paused.onPauseFrame(pause.quanta(), sent)).startAt(arrival + delayNanos);
        }
    }

    private void arrive() {
        Transit frame = wire.remove().frame;
        if (!wire.isEmpty()) {
            nextArrival.startAt(wire.element().arrival);
        }
        requireNonNull(to.node).forward(frame, this);
    }
}
