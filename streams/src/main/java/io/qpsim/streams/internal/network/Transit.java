package io.qpsim.streams.internal.network;

import io.qpsim.trace.EventId;
import org.jspecify.annotations.Nullable;

/** A frame between its sender's link and its receiver. */
final class Transit implements EgressQueue.Queued {
    final Attachment sender;
    final Attachment receiver;
    /** The event of its sending. */
    final EventId sent;

    final int flow;
    private final int length;
    private final int priority;
    WirePacket packet;
    /** What faults add to its way, at the end. */
    long delayNanos;
    /** No frame arrives before its sender has sent all of it. */
    long sentUntil;

    int hops;
    /** The link by which it came to the switch that holds it. */
    @Nullable
    Link ingress;

    Transit(Attachment sender, Attachment receiver, WirePacket packet, EventId sent, long delayNanos) {
        this.sender = sender;
        this.receiver = receiver;
        this.packet = packet;
        this.sent = sent;
        this.delayNanos = delayNanos;
        flow = packet.flow();
        length = packet.frame().length();
        priority = packet.priority();
    }

    /** A second copy of it from here on. */
    Transit copy() {
        Transit copy = new Transit(sender, receiver, packet, sent, delayNanos);
        copy.hops = hops;
        return copy;
    }

    @Override
    public int length() {
        return length;
    }

    @Override
    public int priority() {
        return priority;
    }
}
