package io.qpsim.codes;

import java.util.Locale;

/** What went wrong on an iWARP stream, before a device profile turns it into a Terminate cause. */
public enum Condition {
    /** The FPDU's CRC is wrong. */
    BAD_CRC("the FPDU's CRC is wrong"),
    /** A marker and the length fields disagree. */
    BAD_MARKER("a marker and the length fields disagree"),
    /** The peer closed in the middle of an FPDU or a message. */
    BAD_CLOSE("the peer closed in the middle of an FPDU or a message"),
    /** TCP used up its retransmissions. */
    RETRIES_EXHAUSTED("TCP used up its retransmissions"),
    /** The QP could not enter RTS. */
    SETUP_FAILED("the QP could not enter RTS"),
    /** The responder's ORD is above the IRD that the initiator can give. */
    INSUFFICIENT_IRD("the responder's ORD is above the IRD that the initiator can give"),
    /** The two ends share no ready-to-receive message. */
    NO_MATCHING_RTR("the two ends share no ready-to-receive message"),
    /** The segment is shorter than its header. */
    SEGMENT_TOO_SHORT("the segment is shorter than its header"),
    /** The segment is longer than MPA allows. */
    SEGMENT_TOO_LONG("the segment is longer than MPA allows"),
    /** The DDP version is not 1. */
    BAD_DDP_VERSION("the DDP version is not 1"),
    /** There is no such queue. */
    BAD_QN("there is no such queue"),
    /** The MSN is not the next one. */
    MSN_GAP("the MSN is not the next one"),
    /** The MSN belongs to no available buffer. */
    MSN_OUT_OF_RANGE("the MSN belongs to no available buffer"),
    /** No receive is posted. */
    NO_BUFFER("no receive is posted"),
    /** More Reads and atomics are outstanding than IRD allows. */
    TOO_MANY_READS("more Reads and atomics are outstanding than IRD allows"),
    /** The message offset is outside the buffer. */
    BAD_MO("the message offset is outside the buffer"),
    /** The message is longer than its buffer. */
    MESSAGE_TOO_LONG("the message is longer than its buffer"),
    /** A one-segment message lacks the last flag. */
    NOT_LAST("a one-segment message lacks the last flag"),
    /** The STag is zero. */
    STAG_ZERO("the STag is zero"),
    /** The STag names no region or window. */
    UNALLOCATED_STAG("the STag names no region or window"),
    /** The STag has been invalidated. */
    INVALID_STAG("the STag has been invalidated"),
    /** The STag's key byte is wrong. */
    WRONG_KEY("the STag's key byte is wrong"),
    /** The STag belongs to another protection domain. */
    WRONG_PD("the STag belongs to another protection domain"),
    /** The STag is bound to another QP. */
    WRONG_QP("the STag is bound to another QP"),
    /** The region or the QP does not allow this access. */
    NO_RIGHT("the region or the QP does not allow this access"),
    /** The access is not inside the region. */
    OUT_OF_BOUNDS("the access is not inside the region"),
    /** The tagged offset wraps past 2^64. */
    OFFSET_WRAP("the tagged offset wraps past 2^64"),
    /** The STag to invalidate is shared by several streams. */
    SHARED_STAG("the STag to invalidate is shared by several streams"),
    /** The region to invalidate has windows bound to it. */
    WINDOWS_BOUND("the region to invalidate has windows bound to it"),
    /** The region to invalidate allows no remote access. */
    NO_REMOTE_ACCESS("the region to invalidate allows no remote access"),
    /** The RDMAP version is not 1. */
    BAD_RDMAP_VERSION("the RDMAP version is not 1"),
    /** The opcode is unknown, unasked for, or on the wrong queue. */
    UNEXPECTED_OPCODE("the opcode is unknown, unasked for, or on the wrong queue"),
    /** The message is shorter than its RDMAP header. */
    BAD_REQUEST("the message is shorter than its RDMAP header"),
    /** The response does not match the request. */
    BAD_RESPONSE("the response does not match the request"),
    /** The Terminate is not one whole untagged segment. */
    BAD_TERMINATE("the Terminate is not one whole untagged segment"),
    /** The atomic's target is not 8-byte aligned. */
    MISALIGNED_ATOMIC("the atomic's target is not 8-byte aligned"),
    /** A local work request or the adapter failed. */
    LOCAL_ERROR("a local work request or the adapter failed"),
    /** A Read or atomic was posted while ORD is 0. */
    READ_WHILE_ORD_ZERO("a Read or atomic was posted while ORD is 0"),
    /** A completion queue of this QP overflowed. */
    CQ_OVERFLOW("a completion queue of this QP overflowed"),
    /** The application asked for a Terminate. */
    APPLICATION("the application asked for a Terminate");

    private final String meaning;

    Condition(String meaning) {
        this.meaning = meaning;
    }

    /** A few words for people. The wording may change. */
    public String meaning() {
        return meaning;
    }

    /** The name in profiles. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
