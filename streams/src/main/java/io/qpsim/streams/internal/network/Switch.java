package io.qpsim.streams.internal.network;

import static java.util.Objects.requireNonNull;

import io.qpsim.streams.internal.model.NetworkTrouble;
import io.qpsim.trace.EventId;
import io.qpsim.wire.WireEvent;
import java.util.ArrayList;
import java.util.List;

/** A switch that stores and forwards. */
final class Switch {
    /** A frame that takes more, and more than there are switches, is in a loop. */
    private static final int MOST_HOPS = 64;

    final String name;
    final int index;
    final SharedBuffer buffer;
    final List<SwitchPort> ports = new ArrayList<>();
    private final Fabric fabric;

    Switch(Fabric fabric, String name, int index) {
        this.fabric = fabric;
        this.name = name;
        this.index = index;
        buffer = new SharedBuffer(fabric.settings.bufferBytes());
    }

    /** All of a frame has arrived. */
    void forward(Transit frame, Link in) {
        SwitchPort out = in.isUp() ? fabric.routes.next(this, frame) : null;
        if (out == null) {
            refuse(
                    frame,
                    in,
                    requireNonNull(in.reverse().port),
                    in.isUp() ? WireEvent.DropReason.NO_ROUTE : WireEvent.DropReason.LINK_DOWN);
        } else if (frame.hops++
                > Math.max(MOST_HOPS, fabric.settings.topology().switches().size())) {
            refuse(frame, in, out, WireEvent.DropReason.ROUTE_LOOP);
        } else if (!out.link.isUp()) {
            refuse(frame, in, out, WireEvent.DropReason.LINK_DOWN);
        } else if (frame.packet.ipLength() > out.link.settings.mtu()) {
            refuse(frame, in, out, WireEvent.DropReason.TOO_LONG);
        } else if (frame.priority() > 0) {
            out.add(frame);
        } else if (out.link.isWrittenOff()) {
            refuse(frame, in, out, WireEvent.DropReason.WATCHDOG);
        } else if (in.flow.admit(frame, out)) {
            frame.ingress = in;
            out.add(frame);
        } else {
            EventId drop = refuse(frame, in, out, WireEvent.DropReason.QUEUE_FULL);
            if (in.flow instanceof PriorityFlowControl pfc && pfc.hasEnoughHeadroom() && !in.isDisturbed) {
                fabric.report(
                        drop,
                        name,
                        NetworkTrouble.Kind.LOSS,
                        name + " had no room for a frame from " + in.from.name() + ", despite PFC and its headroom");
            }
        }
    }

    private static EventId refuse(Transit frame, Link in, SwitchPort out, WireEvent.DropReason reason) {
        if (frame.priority() == 0) {
            in.flow.onLost(frame.length());
        }
        return out.drop(frame, reason);
    }
}
