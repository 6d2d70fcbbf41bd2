package io.qpsim.config.internal;

import io.qpsim.codes.Rule;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rules that the code cites, and the families of all. {@code qpsim explain} has the text of each. */
public final class Rules {
    // MPA (RFC 5044)
    public static final Rule MPA_1_REQUEST_FIRST = new Rule("MPA-1");
    public static final Rule MPA_2_STARTUP_KEY = new Rule("MPA-2");
    public static final Rule MPA_3_REVISION = new Rule("MPA-3");
    public static final Rule MPA_4_PRIVATE_DATA_SIZE = new Rule("MPA-4");
    public static final Rule MPA_10_REJECTION = new Rule("MPA-10");
    public static final Rule MPA_11_RESPONDER_WAITS = new Rule("MPA-11");
    public static final Rule MPA_12_ULPDU_SIZE = new Rule("MPA-12");
    public static final Rule MPA_13_PAD = new Rule("MPA-13");
    public static final Rule MPA_14_CRC = new Rule("MPA-14");
    public static final Rule MPA_16_MARKER_POINTER = new Rule("MPA-16");
    public static final Rule MPA_22_ANY_SEGMENTATION = new Rule("MPA-22");
    public static final Rule MPA_23_ERRORS_DETECTED = new Rule("MPA-23");
    public static final Rule MPA_24_NOTHING_AFTER_ERROR = new Rule("MPA-24");

    // MPA revision 2 (RFC 6581)
    public static final Rule MPA2_1_ENHANCED_FLAG = new Rule("MPA2-1");
    public static final Rule MPA2_2_REPLY_IN_KIND = new Rule("MPA2-2");
    public static final Rule MPA2_3_NO_REVISION_2 = new Rule("MPA2-3");
    public static final Rule MPA2_5_RESPONDER_ORD = new Rule("MPA2-5");
    public static final Rule MPA2_7_INITIATOR_IRD = new Rule("MPA2-7");
    public static final Rule MPA2_10_PEER_TO_PEER_FLAG = new Rule("MPA2-10");
    public static final Rule MPA2_11_RTR_OFFERED = new Rule("MPA2-11");
    public static final Rule MPA2_12_RTR_FIRST = new Rule("MPA2-12");
    public static final Rule MPA2_13_SETUP_ERROR = new Rule("MPA2-13");

    // DDP (RFC 5041)
    public static final Rule DDP_1_VERSION = new Rule("DDP-1");
    public static final Rule DDP_2_LAST_FLAG = new Rule("DDP-2");
    public static final Rule DDP_3_CONSTANT_IN_MESSAGE = new Rule("DDP-3");
    public static final Rule DDP_4_MSN_STEPS = new Rule("DDP-4");
    public static final Rule DDP_5_OFFSETS = new Rule("DDP-5");
    public static final Rule DDP_12_UNKNOWN_QN = new Rule("DDP-12");
    public static final Rule DDP_13_NO_BUFFER_FOR_MSN = new Rule("DDP-13");
    public static final Rule DDP_14_MO_BOUNDS = new Rule("DDP-14");
    public static final Rule DDP_15_STAG_VALID = new Rule("DDP-15");
    public static final Rule DDP_16_TAGGED_BOUNDS = new Rule("DDP-16");
    public static final Rule DDP_17_DROP_AFTER_ERROR = new Rule("DDP-17");
    public static final Rule DDP_18_NOTHING_AFTER_CLOSE = new Rule("DDP-18");
    public static final Rule DDP_19_ERRORS_GO_UP = new Rule("DDP-19");

    // RDMAP (RFC 5040)
    public static final Rule RDMAP_1_BUFFER_MODEL = new Rule("RDMAP-1");
    public static final Rule RDMAP_2_RESERVED_BITS = new Rule("RDMAP-2");
    public static final Rule RDMAP_3_OPCODE_AND_VERSION = new Rule("RDMAP-3");
    public static final Rule RDMAP_5_ONE_RESPONSE = new Rule("RDMAP-5");
    public static final Rule RDMAP_6_READ_CHECKED = new Rule("RDMAP-6");
    public static final Rule RDMAP_9_IRD_AND_ORD = new Rule("RDMAP-9");
    public static final Rule RDMAP_10_SEND_TAKES_BUFFER = new Rule("RDMAP-10");
    public static final Rule RDMAP_11_INVALIDATE = new Rule("RDMAP-11");
    public static final Rule RDMAP_12_SHARED_STAG = new Rule("RDMAP-12");
    public static final Rule RDMAP_13_STAG_SCOPE = new Rule("RDMAP-13");
    public static final Rule RDMAP_17_CQ_OVERFLOW = new Rule("RDMAP-17");

    // Atomics and immediate data (RFC 7306)
    public static final Rule EXT_2_ATOMIC_QUEUES = new Rule("EXT-2");
    public static final Rule EXT_3_ATOMIC_ALIGNMENT = new Rule("EXT-3");
    public static final Rule EXT_4_ATOMIC_OPCODE = new Rule("EXT-4");
    public static final Rule EXT_5_ATOMIC_ORDER = new Rule("EXT-5");
    public static final Rule EXT_8_IMMEDIATE_SIZE = new Rule("EXT-8");

    // InfiniBand's packets
    public static final Rule PKT_1_HEADERS = new Rule("PKT-1");
    public static final Rule PKT_2_LENGTHS = new Rule("PKT-2");
    public static final Rule PKT_3_PAYLOAD_SIZE = new Rule("PKT-3");
    public static final Rule PKT_4_ICRC = new Rule("PKT-4");
    public static final Rule PKT_5_SILENT_DROP = new Rule("PKT-5");
    public static final Rule PKT_6_SOLICITED_BIT = new Rule("PKT-6");

    // Its requester
    public static final Rule REQ_1_PSN_ORDER = new Rule("REQ-1");
    public static final Rule REQ_4_IMPLIED_NAK = new Rule("REQ-4");
    public static final Rule REQ_7_RETRY_LIMIT = new Rule("REQ-7");
    public static final Rule REQ_8_RNR_WAIT = new Rule("REQ-8");
    public static final Rule REQ_9_RNR_LIMIT = new Rule("REQ-9");
    public static final Rule REQ_10_FATAL_NAK = new Rule("REQ-10");
    public static final Rule REQ_11_STALE_RESPONSE = new Rule("REQ-11");
    public static final Rule REQ_14_FAILURE_COMPLETES = new Rule("REQ-14");

    // Its responder
    public static final Rule RSP_1_ONE_NAK_PER_GAP = new Rule("RSP-1");
    public static final Rule RSP_4_DUPLICATE_DATA = new Rule("RSP-4");
    public static final Rule RSP_5_DUPLICATE_READ = new Rule("RSP-5");
    public static final Rule RSP_6_DUPLICATE_ATOMIC = new Rule("RSP-6");
    public static final Rule RSP_7_RNR_NAK = new Rule("RSP-7");
    public static final Rule RSP_8_ERROR_TABLE = new Rule("RSP-8");
    public static final Rule RSP_12_INVALIDATE = new Rule("RSP-12");

    // UC and UD
    public static final Rule UNR_1_NO_ACK = new Rule("UNR-1");
    public static final Rule UNR_2_UC_LOSES_MESSAGE = new Rule("UNR-2");
    public static final Rule UNR_3_UD_DROPS = new Rule("UNR-3");

    // Its QP states
    public static final Rule QP_2_STATE_TABLE = new Rule("QP-2");
    public static final Rule QP_4_SEND_ERROR = new Rule("QP-4");

    // XRC
    public static final Rule XRC_1_XRCETH = new Rule("XRC-1");
    public static final Rule XRC_3_MISSING_SRQ = new Rule("XRC-3");
    public static final Rule XRC_4_ONE_WAY = new Rule("XRC-4");

    // Its connection manager
    public static final Rule CM_1_DATAGRAMS = new Rule("CM-1");
    public static final Rule CM_2_STARTING_PSN = new Rule("CM-2");
    public static final Rule CM_3_REJECT_REASON = new Rule("CM-3");

    private Rules() {}

    /** The rules of InfiniBand's transport and connection manager. */
    public static List<Rule> infiniband() {
        return Stream.of(
                        upTo("PKT-", 6),
                        upTo("REQ-", 14),
                        upTo("RSP-", 12),
                        upTo("UNR-", 4),
                        upTo("QP-", 5),
                        upTo("SRQ-", 2),
                        upTo("XRC-", 4),
                        upTo("CM-", 5))
                .flatMap(rules -> rules)
                .toList();
    }

    /** What verbs and rdma_cm calls give. */
    public static List<Rule> verbs() {
        return upTo("VB-", 67).toList();
    }

    /** The rules of MPA, DDP, RDMAP and their extensions. */
    public static List<Rule> iwarp() {
        return Stream.of(upTo("MPA-", 25), upTo("MPA2-", 13), upTo("DDP-", 19), upTo("RDMAP-", 17), upTo("EXT-", 8))
                .flatMap(rules -> rules)
                .toList();
    }

    /** The races of the Chelsio connection manager. */
    public static List<Rule> races() {
        return Stream.of(upTo("F", 8), upTo("G", 3), upTo("L", 7))
                .flatMap(rules -> rules)
                .toList();
    }

    /** Every id that a scenario may say that it covers. */
    public static List<Rule> all() {
        return Stream.of(iwarp(), races(), verbs(), infiniband())
                .flatMap(List::stream)
                .toList();
    }

    private static Stream<Rule> upTo(String family, int last) {
        return IntStream.rangeClosed(1, last).mapToObj(number -> new Rule(family + number));
    }
}
