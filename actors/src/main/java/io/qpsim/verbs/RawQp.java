package io.qpsim.verbs;

import io.qpsim.wire.Bytes;
import io.qpsim.wire.Fields;

/**
 * A raw host's stand-in for an InfiniBand or RoCE QP. {@link #emitUlpdu} takes a packet from its BTH on, and
 * {@link #emitBytes} a whole frame.
 */
public interface RawQp extends RawConnection {
    /** What the stand-in must know in order to fill in legal values. */
    record Peer(QpAddress address, QpType type, int firstPsn, int pathMtu, int qkey) {}

    /** Where its peer is to send. */
    QpAddress address();

    /** The QP that it talks to. */
    Peer peer();

    /**
     * Sends a packet of a script to the peer's host, with CRCs added, and with those of the fields set that it has. Its
     * PSN counts from the stand-in's first. On RoCE its LRH and GRH are left off.
     *
     * @param fromLrh without CRCs
     */
    void play(Bytes fromLrh, Fields set, boolean badIcrc);
}
