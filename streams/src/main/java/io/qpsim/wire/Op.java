package io.qpsim.wire;

import java.util.Locale;

/**
 * What a packet is. On iWARP that is the FPDU or start-up frame in it, or else its TCP flags. CM datagrams are not
 * Sends.
 */
public enum Op {
    /** A piece of a Send of any kind. */
    SEND,
    /** A piece of an RDMA Write. */
    WRITE,
    /** An RDMA Read Request. */
    READ_REQUEST,
    /** A piece of an RDMA Read Response. */
    READ_RESPONSE,
    /** A fetch-and-add or a compare-and-swap. */
    ATOMIC_REQUEST,
    /** The answer to an atomic. */
    ATOMIC_RESPONSE,
    /** iWARP's Immediate Data message. */
    IMMEDIATE,
    /** iWARP's Terminate. */
    TERMINATE,
    /** A packet with a reserved opcode, or too short to have one. */
    UNKNOWN,
    /** The initiator's start-up frame. */
    MPA_REQUEST,
    /** The responder's start-up frame. */
    MPA_REPLY,
    /** TCP's request to connect. */
    SYN,
    /** TCP's answer to a SYN. */
    SYN_ACK,
    /** TCP's graceful close. */
    FIN,
    /** TCP's reset. */
    RST,
    /** A TCP segment that only acknowledges. */
    TCP_ACK,
    /** A TCP segment whose bytes do not begin an FPDU or a start-up frame. */
    TCP_DATA,
    /** InfiniBand's positive acknowledgement. */
    ACK,
    /** InfiniBand's negative acknowledgement. */
    NAK,
    /** InfiniBand's "receiver not ready". */
    RNR_NAK,
    /** A request to connect. */
    CM_REQ,
    /** A request for more time to answer. */
    CM_MRA,
    /** A rejection. */
    CM_REJ,
    /** The acceptance of a request to connect. */
    CM_REP,
    /** "Ready to use", which answers a REP. */
    CM_RTU,
    /** A request to disconnect. */
    CM_DREQ,
    /** The answer to a DREQ. */
    CM_DREP,
    /** A request for the UD QP behind a port. */
    CM_SIDR_REQ,
    /** The answer to a SIDR_REQ. */
    CM_SIDR_REP,
    /** A PFC frame, which begins a pause or, with a time of 0, ends it. */
    PAUSE,
    /** RoCE's congestion notification. */
    CNP;

    /** Whether iWARP carries this kind in an FPDU. */
    public boolean isFpdu() {
        return switch (this) {
            case SEND,
                    WRITE,
                    READ_REQUEST,
                    READ_RESPONSE,
                    ATOMIC_REQUEST,
                    ATOMIC_RESPONSE,
                    IMMEDIATE,
                    TERMINATE,
                    UNKNOWN -> true;
            case MPA_REQUEST,
                    MPA_REPLY,
                    SYN,
                    SYN_ACK,
                    FIN,
                    RST,
                    TCP_ACK,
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
                    CM_DREP,
                    CM_SIDR_REQ,
                    CM_SIDR_REP,
                    PAUSE,
                    CNP -> false;
        };
    }

    /** Whether it is an MPA Request or Reply. */
    public boolean isStartupFrame() {
        return this == MPA_REQUEST || this == MPA_REPLY;
    }

    /** The name in scenario files. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
