package io.qpsim.verbs;

import io.qpsim.wire.PortAddress;
import java.util.Optional;

/** A machine with no verbs: a peer that may break any rule. It has TCP on iWARP, and {@link #pair} otherwise. */
public interface RawHost extends Node {
    /** See {@link RawConnection#opened}. */
    RawConnection connect(PortAddress peer);

    /** Takes TCP connections on this port; see {@link #accept}. */
    void listen(int port);

    /** The oldest connection that a peer has opened, or on InfiniBand and RoCE, has sent an unasked packet on. */
    Optional<RawConnection> accept();

    /** Makes a stand-in for the peer's peer, whose requests start at this PSN. */
    RawQp pair(RawQp.Peer peer, int firstPsn);
}
