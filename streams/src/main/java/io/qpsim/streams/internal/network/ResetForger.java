package io.qpsim.streams.internal.network;

import java.util.List;

/** Makes up the packets of a {@code reset} fault. */
public interface ResetForger {
    /** Sees each packet while such a fault is armed, to learn what both ends would accept. */
    void observe(WirePacket packet);

    /** A reset for each end of the packet's connection. */
    List<WirePacket> resets(WirePacket packet);
}
