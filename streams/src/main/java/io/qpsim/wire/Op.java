package io.qpsim.wire;

import java.util.Locale;

/** What a packet is. On iWARP that is the FPDU or start-up frame in it, or else its TCP flags. CM datagrams are not Sends. */
public enum Op {
    SEND,
    WRITE,
    READ_REQUEST,
    READ_RESPONSE,
    ATOMIC_REQUEST,
    ATOMIC_RESPONSE,
    IMMEDIATE,
    TERMINATE,
    /** A packet with a reserved opcode, or too short to have one. */
    UNKNOWN,
    MPA_REQUEST,
    MPA_REPLY,
    SYN,
    SYN_ACK,
    FIN,
    RST,
    /** A TCP segment that only acknowledges. */
    TCP_ACK,
    /** A TCP segment whose bytes do not begin an FPDU or a start-up frame. */
    TCP_DATA,
    ACK,
    NAK,
    RNR_NAK,
    CM_REQ,
    CM_MRA,
    CM_REJ,
    CM_REP,
    CM_RTU,
    CM_DREQ,
    CM_DREP;

    public boolean isFpdu() {
        return compareTo(UNKNOWN) <= 0;
    }

    public boolean isStartupFrame() {
        return this == MPA_REQUEST || this == MPA_REPLY;
    }

    /** The name in scenario files. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
