package io.qpsim.config.internal;

import java.util.Locale;

/** What went wrong on an iWARP stream, before a device profile turns it into a Terminate cause. */
public enum Condition implements FaultKind {
    BAD_CRC("the FPDU's CRC is wrong"),
    BAD_MARKER("a marker and the length fields disagree"),
    BAD_CLOSE("the peer closed in the middle of an FPDU or a message"),
    RETRIES_EXHAUSTED("TCP used up its retransmissions"),
    SETUP_FAILED("the QP could not enter RTS"),
    INSUFFICIENT_IRD("the responder's ORD is above the IRD that the initiator can give"),
    NO_MATCHING_RTR("the two ends share no ready-to-receive message"),
    SEGMENT_TOO_SHORT("the segment is shorter than its header"),
    SEGMENT_TOO_LONG("the segment is longer than MPA allows"),
    BAD_DDP_VERSION("the DDP version is not 1"),
    BAD_QN("there is no such queue"),
    MSN_GAP("the MSN is not the next one"),
    MSN_OUT_OF_RANGE("the MSN belongs to no available buffer"),
    NO_BUFFER("no receive is posted"),
    TOO_MANY_READS("more Reads and atomics are outstanding than IRD allows"),
    BAD_MO("the message offset is outside the buffer"),
    MESSAGE_TOO_LONG("the message is longer than its buffer"),
    NOT_LAST("a one-segment message lacks the last flag"),
    STAG_ZERO("the STag is zero"),
    UNALLOCATED_STAG("the STag names no region or window"),
    INVALID_STAG("the STag has been invalidated"),
    WRONG_KEY("the STag's key byte is wrong"),
    WRONG_PD("the STag belongs to another protection domain"),
    WRONG_QP("the STag is bound to another QP"),
    NO_RIGHT("the region or the QP does not allow this access"),
    OUT_OF_BOUNDS("the access is not inside the region"),
    OFFSET_WRAP("the tagged offset wraps past 2^64"),
    SHARED_STAG("the STag to invalidate is shared by several streams"),
    WINDOWS_BOUND("the region to invalidate has windows bound to it"),
    NO_REMOTE_ACCESS("the region to invalidate allows no remote access"),
    BAD_RDMAP_VERSION("the RDMAP version is not 1"),
    UNEXPECTED_OPCODE("the opcode is unknown, unasked for, or on the wrong queue"),
    BAD_REQUEST("the message is shorter than its RDMAP header"),
    BAD_RESPONSE("the response does not match the request"),
    BAD_TERMINATE("the Terminate is not one whole untagged segment"),
    MISALIGNED_ATOMIC("the atomic's target is not 8-byte aligned"),
    LOCAL_ERROR("a local work request or the adapter failed"),
    READ_WHILE_ORD_ZERO("a Read or atomic was posted while ORD is 0"),
    CQ_OVERFLOW("a completion queue of this QP overflowed"),
    APPLICATION("the application asked for a Terminate");

    private final String meaning;

    Condition(String meaning) {
        this.meaning = meaning;
    }

    @Override
    public String meaning() {
        return meaning;
    }

    /** The name in profiles. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
