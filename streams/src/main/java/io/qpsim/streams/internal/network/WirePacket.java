package io.qpsim.streams.internal.network;

import io.qpsim.wire.Bytes;
import io.qpsim.wire.Fields;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.Packet;
import java.util.Optional;

/** A frame on its way, with the description that its sender attached for patterns. Receivers get only the bytes. */
public interface WirePacket extends Packet {
    int CNP_PRIORITY = 1;
    int PAUSE_PRIORITY = 2;

    Bytes frame();

    /** 0 for data. What is higher goes first, and is never paused. */
    default int priority() {
        return 0;
    }

    /** What switches hash beside the addresses, to keep a flow on one path. */
    default int flow() {
        return 0;
    }

    Ipv4Address destination();

    /** What must fit the link's MTU; 0 if its sender sees to that, or it is not on Ethernet. */
    default int ipLength() {
        return 0;
    }

    /** Whether it is for its receiver's kernel, and not for its adapter. */
    default boolean isOutOfBand() {
        return false;
    }

    /** False if the receiver can complete nothing until more has come. */
    default boolean endsMessage() {
        return true;
    }

    /** The frame with a bit flipped under a CRC; empty if it carries nothing that a CRC covers. */
    Optional<WirePacket> corrupted();

    /** Empty if it lacks one of the fields. */
    Optional<WirePacket> rewritten(Fields set);
}
