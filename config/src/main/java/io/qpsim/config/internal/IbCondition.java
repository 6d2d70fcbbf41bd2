package io.qpsim.config.internal;

import io.qpsim.codes.Rule;
import java.util.List;
import java.util.Locale;

/** What went wrong on an InfiniBand QP: first the responder's faults, and then the requester's. */
public enum IbCondition implements FaultKind {
    NO_RECEIVE("no receive is posted", Rules.RSP_7_RNR_NAK),
    BAD_OPCODE("the opcode is reserved, disabled or out of order", Rules.RSP_8_ERROR_TABLE),
    MISALIGNED_ATOMIC("the atomic's target is not 8-byte aligned", Rules.RSP_8_ERROR_TABLE),
    TOO_MANY_READS("more Reads and atomics are outstanding than max_dest_rd_atomic allows", Rules.RSP_8_ERROR_TABLE),
    BAD_LENGTH(
            "the payload does not fit its opcode, the path MTU or the DMA length",
            Rules.RSP_8_ERROR_TABLE,
            Rules.PKT_3_PAYLOAD_SIZE),
    RECEIVE_TOO_SMALL("the Send is longer than its receive", Rules.RSP_8_ERROR_TABLE),
    BAD_R_KEY("the R_Key does not allow this access", Rules.RSP_8_ERROR_TABLE),
    BAD_KEY_TO_INVALIDATE("the key cannot be invalidated", Rules.RSP_8_ERROR_TABLE, Rules.RSP_12_INVALIDATE),
    BAD_RECEIVE("the receive's L_Key does not allow writing", Rules.RSP_8_ERROR_TABLE),
    BAD_XRC_SRQ("the XRC SRQ is missing, in another domain, or not that of the open message", Rules.XRC_3_MISSING_SRQ),

    NAK_INVALID_REQUEST("the peer refused the request as invalid", Rules.REQ_10_FATAL_NAK),
    NAK_ACCESS("the peer refused the access", Rules.REQ_10_FATAL_NAK),
    NAK_OPERATION("the peer could not carry out the request", Rules.REQ_10_FATAL_NAK),
    RETRIES_USED_UP("retry_cnt resends have gone unanswered", Rules.REQ_7_RETRY_LIMIT),
    RNR_RETRIES_USED_UP("the peer had no receive after rnr_retry resends", Rules.REQ_9_RNR_LIMIT),
    BAD_RESPONSE("the response does not match the request", Rules.REQ_14_FAILURE_COMPLETES),
    BAD_RESPONSE_LENGTH("the Read Response has the wrong length", Rules.REQ_14_FAILURE_COMPLETES),

    BAD_L_KEY("the L_Key does not allow this access", Rules.REQ_14_FAILURE_COMPLETES, Rules.QP_4_SEND_ERROR),
    WRONG_L_KEY_TO_SEND("the L_Key does not allow this access", Rules.REQ_14_FAILURE_COMPLETES, Rules.QP_4_SEND_ERROR),
    BAD_MESSAGE_LENGTH(
            "the request's length is more than the transport carries, or an atomic's is not 8",
            Rules.REQ_14_FAILURE_COMPLETES,
            Rules.QP_4_SEND_ERROR),
    UNSUPPORTED("this QP cannot carry out such a request", Rules.REQ_14_FAILURE_COMPLETES, Rules.QP_4_SEND_ERROR),
    BAD_INVALIDATION("the invalidation was refused", Rules.REQ_14_FAILURE_COMPLETES, Rules.QP_4_SEND_ERROR),
    BAD_BIND("the bind was refused", Rules.REQ_14_FAILURE_COMPLETES, Rules.QP_4_SEND_ERROR);

    private final String meaning;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<Rule> rules;

    IbCondition(String meaning, Rule... rules) {
        this.meaning = meaning;
        this.rules = List.of(rules);
    }

    @Override
    public String meaning() {
        return meaning;
    }

    public List<Rule> rules() {
        return rules;
    }

    /** The name in profiles. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
