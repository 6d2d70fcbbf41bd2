package io.qpsim.actors.internal.transport;

import io.qpsim.codes.Rule;
import java.util.List;
import java.util.stream.Stream;

/** What went wrong on an InfiniBand QP, before the Terminator turns it into a NAK and reports. */
public enum IbFault {
    NO_RECEIVE("no receive is posted", "RSP-7"),
    BAD_OPCODE("the opcode is reserved, disabled or out of order", "RSP-8"),
    MISALIGNED_ATOMIC("the atomic's target is not 8-byte aligned", "RSP-8"),
    TOO_MANY_READS("more Reads and atomics are outstanding than max_dest_rd_atomic allows", "RSP-8"),
    BAD_LENGTH("the payload does not fit its opcode, the path MTU or the DMA length", "RSP-8 PKT-3"),
    RECEIVE_TOO_SMALL("the Send is longer than its receive", "RSP-8"),
    BAD_R_KEY("the R_Key does not allow this access", "RSP-8"),
    BAD_KEY_TO_INVALIDATE("the key cannot be invalidated", "RSP-8 RSP-12"),
    BAD_RECEIVE("the receive's L_Key does not allow writing", "RSP-8"),
    BAD_XRC_SRQ("the XRC SRQ is missing, in another domain, or not that of the open message", "XRC-3"),

    NAK_INVALID_REQUEST("the peer refused the request as invalid", "REQ-10"),
    NAK_ACCESS("the peer refused the access", "REQ-10"),
    NAK_OPERATION("the peer could not carry out the request", "REQ-10"),
    RETRIES_USED_UP("retry_cnt resends have gone unanswered", "REQ-7"),
    RNR_RETRIES_USED_UP("the peer had no receive after rnr_retry resends", "REQ-9"),
    BAD_RESPONSE("the response does not match the request", "REQ-14"),
    BAD_RESPONSE_LENGTH("the Read Response has the wrong length", "REQ-14"),

    BAD_L_KEY("the L_Key does not allow this access", "REQ-14 QP-4"),
    BAD_MESSAGE_LENGTH(
            "the request's length is more than the transport carries, or an atomic's is not 8", "REQ-14 QP-4"),
    UNSUPPORTED("this QP cannot carry out such a request", "REQ-14 QP-4"),
    BAD_BIND("the window cannot be bound or invalidated so", "REQ-14 QP-4");

    private final String meaning;
    private final String rules;

    IbFault(String meaning, String rules) {
        this.meaning = meaning;
        this.rules = rules;
    }

    public String meaning() {
        return meaning;
    }

    public List<Rule> rules() {
        return Stream.of(rules.split(" ", -1)).map(Rule::new).toList();
    }
}
