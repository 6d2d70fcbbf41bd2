package io.qpsim.streams.internal.network;

import io.qpsim.config.LinkSettings;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import io.qpsim.wire.Ipv4Address;

/** A host's port, as the switches see it. */
interface Attachment {
    Origin origin();

    Ipv4Address address();

    /** Its place among the hosts, from 0. */
    int index();

    LinkSettings link();

    EgressQueue<?> uplink();

    /** A frame's first bit comes at this time, and its last so much later. */
    void receive(Transit frame, long firstBit, long nanosOnTheWire);

    /** A frame for it has been lost. */
    void onLoss();

    void sendPause(PausePacket pause, EventId cause);
}
