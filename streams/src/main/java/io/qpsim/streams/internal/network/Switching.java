package io.qpsim.streams.internal.network;

import io.qpsim.wire.PortStatistics;
import java.util.List;

/** What lies between the hosts' ports. The network's lock guards it. */
sealed interface Switching permits IdealSwitch, Fabric {
    void attach(Attachment host);

    /** The frame's first bit leaves its sender now. A fault's copy takes no time on the link. */
    void carry(Transit frame, boolean isCopy);

    List<PortStatistics> statistics();
}
