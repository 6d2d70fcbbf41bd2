package io.qpsim.scenarios.internal.run;

import static io.qpsim.codes.AsyncEventType.CQ_ERR;
import static io.qpsim.codes.AsyncEventType.QP_FATAL;
import static io.qpsim.codes.WcStatus.LOC_LEN_ERR;
import static io.qpsim.scenarios.internal.run.Events.HIGHER;
import static io.qpsim.scenarios.internal.run.Events.LOWER;
import static io.qpsim.scenarios.internal.run.Events.SAME;
import static io.qpsim.scenarios.internal.run.Events.fieldOf;
import static io.qpsim.scenarios.internal.run.Seen.async;
import static io.qpsim.scenarios.internal.run.Seen.completed;
import static io.qpsim.scenarios.internal.run.Seen.completions;
import static io.qpsim.scenarios.internal.run.Seen.doing;
import static io.qpsim.scenarios.internal.run.Seen.faulted;
import static io.qpsim.scenarios.internal.run.Seen.flagged;
import static io.qpsim.scenarios.internal.run.Seen.flushed;
import static io.qpsim.scenarios.internal.run.Seen.inbound;
import static io.qpsim.scenarios.internal.run.Seen.lost;
import static io.qpsim.scenarios.internal.run.Seen.named;
import static io.qpsim.scenarios.internal.run.Seen.on;
import static io.qpsim.scenarios.internal.run.Seen.onWire;
import static io.qpsim.scenarios.internal.run.Seen.posted;
import static io.qpsim.scenarios.internal.run.Seen.requestOf;
import static io.qpsim.scenarios.internal.run.Seen.resent;
import static io.qpsim.scenarios.internal.run.Seen.said;
import static io.qpsim.scenarios.internal.run.Seen.sendFailed;
import static io.qpsim.scenarios.internal.run.Seen.sent;
import static io.qpsim.scenarios.internal.run.Situations.DATAGRAM_RECEIVED;
import static io.qpsim.scenarios.internal.run.Situations.FENCE_BEHIND_A_FETCH;
import static io.qpsim.scenarios.internal.run.Situations.KEY_INVALIDATED_BY_A_SEND;
import static io.qpsim.scenarios.internal.run.Situations.MOVE_REFUSED;
import static io.qpsim.scenarios.internal.run.Situations.NO_VALID_KEY;
import static io.qpsim.scenarios.internal.run.Situations.SRQ_OUTLIVES_A_QP;
import static io.qpsim.scenarios.internal.run.Situations.SRQ_SERVES_PAST_ITS_LIMIT;
import static io.qpsim.scenarios.internal.run.Situations.TOO_MUCH_PRIVATE_DATA;
import static io.qpsim.scenarios.internal.run.Situations.refusal;
import static io.qpsim.scenarios.internal.run.Situations.refusalOr;
import static io.qpsim.scenarios.internal.run.Situations.rule;
import static io.qpsim.scenarios.internal.run.Situations.sendQueuePost;
import static io.qpsim.scenarios.internal.run.StepsRun.step;
import static io.qpsim.scenarios.internal.run.Witness.all;
import static io.qpsim.scenarios.internal.run.Witness.any;
import static io.qpsim.scenarios.internal.run.Witness.no;
import static io.qpsim.verbs.WcOpcode.RDMA_WRITE;
import static io.qpsim.verbs.WcOpcode.RECV;
import static io.qpsim.verbs.WcOpcode.RECV_RDMA_WITH_IMM;
import static io.qpsim.wire.Field.ACK_REQ;
import static io.qpsim.wire.Field.DEST_QP;
import static io.qpsim.wire.Field.DMA_LENGTH;
import static io.qpsim.wire.Field.FIRST;
import static io.qpsim.wire.Field.LAST;
import static io.qpsim.wire.Field.MSN;
import static io.qpsim.wire.Field.OPCODE;
import static io.qpsim.wire.Field.PAD;
import static io.qpsim.wire.Field.PSN;
import static io.qpsim.wire.Field.REASON;
import static io.qpsim.wire.Field.SYNDROME;
import static io.qpsim.wire.Op.ACK;
import static io.qpsim.wire.Op.ATOMIC_REQUEST;
import static io.qpsim.wire.Op.ATOMIC_RESPONSE;
import static io.qpsim.wire.Op.CM_REJ;
import static io.qpsim.wire.Op.CM_REP;
import static io.qpsim.wire.Op.CM_REQ;
import static io.qpsim.wire.Op.NAK;
import static io.qpsim.wire.Op.READ_REQUEST;
import static io.qpsim.wire.Op.READ_RESPONSE;
import static io.qpsim.wire.Op.RNR_NAK;
import static io.qpsim.wire.Op.WRITE;

import io.qpsim.verbs.QpType;
import io.qpsim.verbs.SendRequest.Flag;
import io.qpsim.verbs.WcOpcode;
import io.qpsim.wire.Field;
import io.qpsim.wire.Op;
import io.qpsim.wire.WireEvent;
import io.qpsim.wire.WireEvent.DropReason;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The witnesses of InfiniBand's transport and connection manager, which serve RoCE too. */
final class InfinibandWitnesses {
    private static final long RC_SEND_ONLY = 0x04;
    private static final long SEQUENCE_ERROR = 0x60;
    private static final long NO_CREDIT_COUNT = 0x1F;

    /** Far more than a scenario's round trip, and less than its ACK timeout. */
    private static final Duration PROMPTLY = Duration.ofNanos(100_000);

    private static final Events REQUEST = sent(Op.SEND, WRITE, READ_REQUEST, ATOMIC_REQUEST);
    private static final Events RESEND = resent(Op.SEND, WRITE, READ_REQUEST, ATOMIC_REQUEST);
    private static final Events RESPONSE_IN = inbound(ACK, NAK, RNR_NAK, READ_RESPONSE, ATOMIC_RESPONSE);
    private static final Events ACKNOWLEDGED =
            completed(WcOpcode.SEND, RDMA_WRITE).after(inbound(ACK));
    private static final Events ROUND_LOST = lost().except(lost().soonAfter(lost(), PROMPTLY));
    private static final Events SQD = said("QP RTS -> SQD");

    private static final Map<String, Witness> PACKETS = Map.ofEntries(
            rule("PKT-1", REQUEST.having(OPCODE, opcode -> opcode != RC_SEND_ONLY)),
            rule("PKT-2", sent(Op.SEND, WRITE, READ_RESPONSE).differIn(event -> fieldOf(event, PAD), 4)),
            refusalOr(
                    "PKT-3",
                    sent(Op.SEND, WRITE, READ_RESPONSE)
                            .with(LAST, false)
                            .or(sendFailed(LOC_LEN_ERR).where(on(QpType.UD)))),
            refusal("PKT-4"),
            refusal("PKT-5"),
            rule("PKT-6", REQUEST.with(Field.SOLICITED, true).with(FIRST, false)));

    private static final Map<String, Witness> REQUESTER = Map.ofEntries(
            rule("REQ-1", step("pair", "modify_qp").with("sq_psn").without("errno"), REQUEST),
            rule("REQ-2", ACKNOWLEDGED.atOnceWith(ACKNOWLEDGED)),
            rule("REQ-3", RESEND.after(inbound(NAK).with(SYNDROME, SEQUENCE_ERROR), PSN, SAME)),
            rule("REQ-4", resent(READ_REQUEST, ATOMIC_REQUEST).after(RESPONSE_IN, PSN, LOWER)),
            rule("REQ-5", resent(READ_REQUEST).except(RESEND.after(REQUEST.except(RESEND), PSN, SAME))),
            rule(
                    "REQ-6",
                    any(
                            RESEND.except(RESEND.soonAfter(RESPONSE_IN, PROMPTLY))
                                    .notAfter(inbound(RNR_NAK)),
                            all(
                                    step("pair").with("timeout", "0"),
                                    ACKNOWLEDGED.except(ACKNOWLEDGED.soonAfter(REQUEST, Duration.ofSeconds(1)))))),
            refusalOr(
                    "REQ-7",
                    step("pair").forSome("retry_cnt", count -> ROUND_LOST.atLeast(count + 1)),
                    ACKNOWLEDGED.after(RESEND)),
            rule("REQ-8", RESEND.after(inbound(RNR_NAK), PSN, LOWER.negate())),
            refusalOr(
                    "REQ-9",
                    step("pair").forSome("rnr_retry", count -> inbound(RNR_NAK).atLeast(count + 1)),
                    ACKNOWLEDGED),
            refusal("REQ-10"),
            refusal("REQ-11"),
            rule(
                    "REQ-12",
                    any(FENCE_BEHIND_A_FETCH, step("pair").forSome("max_rd_atomic", Situations::moreFetchesThan))),
            rule(
                    "REQ-13",
                    sent(Op.SEND)
                            .after(inbound(ACK), PSN, HIGHER)
                            .since(ACKNOWLEDGED)
                            .notAfter(inbound(ACK).having(SYNDROME, credits -> credits != 0))),
            rule("REQ-14", sendFailed()));

    private static final Map<String, Witness> RESPONDER = Map.ofEntries(
            refusal("RSP-1"),
            rule(
                    "RSP-2",
                    any(
                            sent(ACK).after(inbound().with(ACK_REQ, true).with(LAST, false), PSN, SAME),
                            sent(ACK, NAK).after(sent(READ_RESPONSE).after(inbound(Op.SEND, WRITE), PSN, LOWER)))),
            rule("RSP-3", sent(ACK).after(sent(), MSN, SAME), sent(ACK).after(sent(), MSN, HIGHER)),
            refusal("RSP-4"),
            refusalOr("RSP-5", sent(READ_RESPONSE).after(sent(READ_RESPONSE), PSN, SAME)),
            refusalOr("RSP-6", sent(ATOMIC_RESPONSE).after(sent(ATOMIC_RESPONSE), PSN, SAME)),
            refusal("RSP-7"),
            refusalOr("RSP-8", async(CQ_ERR).after(inbound(Op.SEND)), async(QP_FATAL)),
            rule("RSP-9", inbound(WRITE, READ_REQUEST).with(DMA_LENGTH, 0L), NO_VALID_KEY, sent(ACK, READ_RESPONSE)),
            rule(
                    "RSP-10",
                    completed(RECV_RDMA_WITH_IMM)
                            .or(completed(RECV)
                                    .after(inbound(WRITE, READ_REQUEST, ATOMIC_REQUEST)
                                            .since(posted(RECV))))),
            // Codes from 4 up stand for several counts, so one can come again though a Send has used a receive.
            rule(
                    "RSP-11",
                    any(
                            sent().with(SYNDROME, NO_CREDIT_COUNT),
                            sent(ACK)
                                    .having(SYNDROME, code -> code >= 4)
                                    .atOnceWith(completed(RECV))
                                    .after(sent(ACK), SYNDROME, SAME))),
            refusalOr("RSP-12", KEY_INVALIDATED_BY_A_SEND));

    private static final Map<String, Witness> UNRELIABLE = Map.ofEntries(
            // Each of these would draw a resend or an answer on RC.
            rule(
                    "UNR-1",
                    lost(Op.SEND, WRITE)
                            .or(inbound(Op.SEND, WRITE).with(ACK_REQ, true))
                            .having(OPCODE, InfinibandWitnesses::isUcOrUd)
                            .or(named("UNR-2"))
                            .or(named("UNR-3"))),
            // Every drop on UC names this rule, with or without a gap.
            rule(
                    "UNR-2",
                    completed(RECV)
                            .after(named("UNR-2")
                                    .where(
                                            WireEvent.Dropped.class,
                                            drop -> drop.reason() == DropReason.OUT_OF_SEQUENCE))),
            refusal("UNR-3"),
            rule("UNR-4", DATAGRAM_RECEIVED));

    private static final Map<String, Witness> QUEUES = Map.ofEntries(
            rule("QP-1", MOVE_REFUSED),
            refusalOr("QP-2", sendQueuePost().inState("RESET", "INIT", "RTR", "SQD", "SQE", "ERR")),
            rule("QP-3", any(flushed().since(said("QP \\w+ -> ERR")), discardedByReset())),
            rule("QP-4", sendFailed().atOnceWith(said("QP RTS -> (SQE|ERR)"))),
            rule(
                    "QP-5",
                    sent(Op.SEND).notAfter(SQD),
                    completed(WcOpcode.SEND).after(SQD).notAfter(said("QP SQD -> "))),
            rule("SRQ-1", SRQ_SERVES_PAST_ITS_LIMIT),
            rule("SRQ-2", SRQ_OUTLIVES_A_QP),
            rule(
                    "XRC-1",
                    onWire(Op.SEND, WRITE)
                            .with(FIRST, false)
                            .or(sent(READ_RESPONSE, ATOMIC_RESPONSE))
                            .having(OPCODE, InfinibandWitnesses::isXrc)),
            rule(
                    "XRC-2",
                    any(
                            completed(RECV).where(on(QpType.XRC_RECV)),
                            sent(RNR_NAK).having(OPCODE, InfinibandWitnesses::isXrc),
                            all(
                                    inbound(WRITE).having(OPCODE, InfinibandWitnesses::isXrc),
                                    faulted().saying("another protection domain")))),
            refusal("XRC-3"),
            refusal("XRC-4"));

    private static final Map<String, Witness> CONNECTION_MANAGER = Map.ofEntries(
            rule("CM-1", sent(CM_REQ), sent(CM_REP)),
            rule("CM-2", sent(CM_REP), ACKNOWLEDGED, no(step("pair"))),
            rule("CM-3", sent(CM_REJ).having(REASON, reason -> reason == 8 || reason == 28)),
            rule("CM-4", TOO_MUCH_PRIVATE_DATA),
            rule("CM-5", sent(CM_REQ).after(sent(CM_REQ), DEST_QP, SAME)));

    static final List<Map<String, Witness>> TABLES =
            List.of(PACKETS, REQUESTER, RESPONDER, UNRELIABLE, QUEUES, CONNECTION_MANAGER);

    private InfinibandWitnesses() {}

    /** The top three bits of an opcode name its service. */
    private static boolean isUcOrUd(long opcode) {
        return opcode >> 5 == 1 || opcode >> 5 == 3;
    }

    private static boolean isXrc(long opcode) {
        return opcode >> 5 == 5;
    }

    /** Work that would have had a completion, had its QP not been reset. */
    private static Witness discardedByReset() {
        Events neverCompleted = posted().where(flagged(Flag.SIGNALED).or(doing(RECV)))
                .related(completions(), false, (post, wc) -> requestOf(post).equals(requestOf(wc)));
        return said("QP \\w+ -> RESET")
                .related(
                        neverCompleted,
                        true,
                        (reset, post) -> reset.timeNanos() > post.timeNanos()
                                && reset.origin()
                                        .toString()
                                        .equals(post.origin().toString()));
    }
}
