package io.qpsim.streams.internal.tcp;

import io.qpsim.streams.internal.codec.net.Ecn;
import io.qpsim.streams.internal.codec.tcp.TcpSegment;

/** What one end of a connection does for ECN (RFC 3168 6.1). */
final class TcpEcn {
    private final boolean isWanted;
    private boolean isAgreed;
    private boolean echoes;
    private boolean owesCwr;

    TcpEcn(boolean isWanted) {
        this.isWanted = isWanted;
    }

    int flagsOfSyn(boolean acks) {
        if (acks) {
            return isAgreed ? TcpSegment.ECE : 0;
        }
        return isWanted ? TcpSegment.ECE | TcpSegment.CWR : 0;
    }

    /** A SYN offers with both flags, and a SYN-ACK accepts with ECE alone. */
    void onSyn(TcpSegment syn) {
        isAgreed = isWanted && syn.has(TcpSegment.ECE) && syn.has(TcpSegment.CWR) != syn.has(TcpSegment.ACK);
    }

    /** A mark is echoed until the sender says that it has slowed down. */
    void onSegment(TcpSegment segment) {
        echoes = isAgreed && (segment.ecn() == Ecn.CE || (echoes && !segment.has(TcpSegment.CWR)));
    }

    boolean isEcho(TcpSegment segment) {
        return isAgreed && segment.has(TcpSegment.ECE);
    }

    void onWindowReduced() {
        owesCwr = true;
    }

    /** Of the segment that is about to be sent. */
    int flagsOf(boolean isNewData) {
        boolean cwr = owesCwr && isNewData;
        owesCwr &= !cwr;
        return (echoes ? TcpSegment.ECE : 0) | (cwr ? TcpSegment.CWR : 0);
    }

    /** Bare acknowledgements and retransmissions must not be marked (6.1.4 and 6.1.5). */
    int fieldOf(boolean isNewData) {
        return isAgreed && isNewData ? Ecn.ECT_0 : Ecn.NOT_ECT;
    }
}
