package io.qpsim.scenarios.internal.run;

import static io.qpsim.codes.AsyncEventType.COMM_EST;
import static io.qpsim.codes.AsyncEventType.CQ_ERR;
import static io.qpsim.codes.AsyncEventType.QP_ACCESS_ERR;
import static io.qpsim.codes.Errno.EBUSY;
import static io.qpsim.codes.Errno.EINVAL;
import static io.qpsim.codes.Errno.ENOMEM;
import static io.qpsim.codes.WcStatus.LOC_LEN_ERR;
import static io.qpsim.codes.WcStatus.LOC_PROT_ERR;
import static io.qpsim.codes.WcStatus.LOC_QP_OP_ERR;
import static io.qpsim.codes.WcStatus.MW_BIND_ERR;
import static io.qpsim.codes.WcStatus.REM_ACCESS_ERR;
import static io.qpsim.codes.WcStatus.REM_INV_REQ_ERR;
import static io.qpsim.codes.WcStatus.REM_OP_ERR;
import static io.qpsim.codes.WcStatus.RETRY_EXC_ERR;
import static io.qpsim.codes.WcStatus.RNR_RETRY_EXC_ERR;
import static io.qpsim.scenarios.internal.run.Seen.async;
import static io.qpsim.scenarios.internal.run.Seen.called;
import static io.qpsim.scenarios.internal.run.Seen.cm;
import static io.qpsim.scenarios.internal.run.Seen.completed;
import static io.qpsim.scenarios.internal.run.Seen.doing;
import static io.qpsim.scenarios.internal.run.Seen.faulted;
import static io.qpsim.scenarios.internal.run.Seen.flagged;
import static io.qpsim.scenarios.internal.run.Seen.flushed;
import static io.qpsim.scenarios.internal.run.Seen.inbound;
import static io.qpsim.scenarios.internal.run.Seen.named;
import static io.qpsim.scenarios.internal.run.Seen.on;
import static io.qpsim.scenarios.internal.run.Seen.operation;
import static io.qpsim.scenarios.internal.run.Seen.posted;
import static io.qpsim.scenarios.internal.run.Seen.received;
import static io.qpsim.scenarios.internal.run.Seen.recvFailed;
import static io.qpsim.scenarios.internal.run.Seen.request;
import static io.qpsim.scenarios.internal.run.Seen.said;
import static io.qpsim.scenarios.internal.run.Seen.sendFailed;
import static io.qpsim.scenarios.internal.run.Seen.sent;
import static io.qpsim.scenarios.internal.run.Seen.stalled;
import static io.qpsim.scenarios.internal.run.Situations.DATAGRAM_RECEIVED;
import static io.qpsim.scenarios.internal.run.Situations.FENCE_BEHIND_A_FETCH;
import static io.qpsim.scenarios.internal.run.Situations.KEY_INVALIDATED_BY_A_SEND;
import static io.qpsim.scenarios.internal.run.Situations.MOVE_REFUSED;
import static io.qpsim.scenarios.internal.run.Situations.NO_VALID_KEY;
import static io.qpsim.scenarios.internal.run.Situations.SRQ_OUTLIVES_A_QP;
import static io.qpsim.scenarios.internal.run.Situations.SRQ_SERVES_PAST_ITS_LIMIT;
import static io.qpsim.scenarios.internal.run.Situations.TOO_MUCH_PRIVATE_DATA;
import static io.qpsim.scenarios.internal.run.Situations.rule;
import static io.qpsim.scenarios.internal.run.Situations.sendQueuePost;
import static io.qpsim.scenarios.internal.run.StepsRun.step;
import static io.qpsim.scenarios.internal.run.Witness.all;
import static io.qpsim.scenarios.internal.run.Witness.any;
import static io.qpsim.scenarios.internal.run.Witness.no;
import static io.qpsim.scenarios.internal.run.Witness.over;
import static io.qpsim.verbs.CmEventType.CONNECT_ERROR;
import static io.qpsim.verbs.CmEventType.CONNECT_REQUEST;
import static io.qpsim.verbs.CmEventType.ESTABLISHED;
import static io.qpsim.verbs.CmEventType.REJECTED;
import static io.qpsim.verbs.CmEventType.TIMEWAIT_EXIT;
import static io.qpsim.verbs.CmEventType.UNREACHABLE;
import static io.qpsim.verbs.WcOpcode.BIND_MW;
import static io.qpsim.verbs.WcOpcode.COMP_SWAP;
import static io.qpsim.verbs.WcOpcode.FETCH_ADD;
import static io.qpsim.verbs.WcOpcode.LOCAL_INV;
import static io.qpsim.verbs.WcOpcode.RDMA_READ;
import static io.qpsim.verbs.WcOpcode.RDMA_WRITE;
import static io.qpsim.verbs.WcOpcode.RECV;
import static io.qpsim.verbs.WcOpcode.RECV_RDMA_WITH_IMM;
import static io.qpsim.wire.Field.VA;
import static io.qpsim.wire.Op.ATOMIC_REQUEST;
import static io.qpsim.wire.Op.NAK;
import static io.qpsim.wire.Op.READ_RESPONSE;
import static io.qpsim.wire.Op.RNR_NAK;
import static io.qpsim.wire.Op.TERMINATE;

import io.qpsim.codes.Transport;
import io.qpsim.trace.Event;
import io.qpsim.verbs.CmEvent;
import io.qpsim.verbs.Operation;
import io.qpsim.verbs.QpType;
import io.qpsim.verbs.SendRequest.Flag;
import io.qpsim.verbs.WcOpcode;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The witnesses of what verbs and rdma_cm calls give. */
final class VerbsWitnesses {
    private static final Witness INFINIBAND = over(Transport.ROCE, Transport.IB);
    private static final Predicate<Event> ATOMIC = doing(FETCH_ADD, COMP_SWAP);
    private static final Predicate<Event> UNSIGNALED =
            doing(RECV).or(flagged(Flag.SIGNALED)).negate();
    private static final Events ACCESS_REFUSED = sendFailed(REM_ACCESS_ERR);
    private static final StepsRun HANDSHAKE = step("connect", "accept");

    private static final Map<String, Witness> QUEUES = Map.ofEntries(
            rule("VB-1", sendQueuePost().inState("RESET", "INIT", "RTR")),
            rule("VB-2", step("recv").without("srq").inState("RESET", "INIT", "RTR")),
            rule("VB-3", step("send", "recv", "bind_mw").inState("ERR"), flushed()),
            rule("VB-4", INFINIBAND, sendQueuePost().inState("SQD", "SQE")),
            rule("VB-5", MOVE_REFUSED),
            rule("VB-6", sendFailed(RETRY_EXC_ERR).after(named("QP-2")).or(async(COMM_EST))),
            rule("VB-7", sendQueuePost().failing(ENOMEM)),
            rule("VB-8", step("recv").failing(ENOMEM)),
            rule("VB-9", async(CQ_ERR)),
            rule("VB-10", completed(WcOpcode.SEND, RDMA_WRITE).since(posted().where(UNSIGNALED)), no(sendFailed())),
            rule("VB-11", sendFailed().where(UNSIGNALED)),
            rule("VB-12", flushed().where(doing(RECV).negate()).atOnceWith(sendFailed())),
            rule("VB-13", sendFailed().or(recvFailed())),
            rule("VB-14", step("dealloc_pd", "destroy_cq", "destroy_srq").failing(EBUSY)));

    private static final Map<String, Witness> KEYS = Map.ofEntries(
            rule("VB-15", sendFailed(LOC_PROT_ERR).where(doing(WcOpcode.SEND, RDMA_WRITE))),
            rule(
                    "VB-16",
                    sendFailed(LOC_PROT_ERR).where(ATOMIC.or(doing(RDMA_READ))),
                    faulted().saying("lacks local_write")),
            rule("VB-17", recvFailed(LOC_PROT_ERR), sendFailed(REM_OP_ERR)),
            rule("VB-18", recvFailed(LOC_LEN_ERR), sendFailed(REM_INV_REQ_ERR)),
            rule(
                    "VB-19",
                    ACCESS_REFUSED,
                    async(QP_ACCESS_ERR),
                    faulted().saying("names no region|another protection domain")),
            rule("VB-20", ACCESS_REFUSED, faulted().saying("past the end|before the region|lacks remote_")),
            rule(
                    "VB-21",
                    sendQueuePost().with("lkey").with("rkey"),
                    NO_VALID_KEY,
                    sendFailed(LOC_PROT_ERR, REM_ACCESS_ERR)),
            rule(
                    "VB-22",
                    step("reg_mr").with("access", "remote_write|remote_atomic").failing(EINVAL)));

    private static final Map<String, Witness> WORK = Map.ofEntries(
            rule("VB-23", completed(RDMA_READ, RDMA_WRITE).where(request(work -> work.length() == 0)), NO_VALID_KEY),
            rule(
                    "VB-24",
                    posted(WcOpcode.SEND).where(request(work -> work.sges().isEmpty())),
                    received(wc -> wc.byteLen() == 0)),
            rule("VB-25", completed().where(request(work -> work.sges().size() > 1))),
            rule("VB-26", completed().where(flagged(Flag.INLINE))),
            rule("VB-27", sendQueuePost().with("inline", "true").failing(EINVAL)),
            rule("VB-28", received(wc -> wc.imm().isPresent())),
            rule("VB-29", completed(RECV_RDMA_WITH_IMM)),
            rule("VB-30", ACCESS_REFUSED.where(operation(Operation.WriteWithImm.class::isInstance)), recvFailed()),
            rule("VB-31", completed(FETCH_ADD, COMP_SWAP)),
            rule(
                    "VB-32",
                    sendFailed(REM_INV_REQ_ERR).where(ATOMIC),
                    inbound(ATOMIC_REQUEST).having(VA, address -> address % 8 != 0)),
            rule("VB-33", sendFailed(LOC_LEN_ERR).where(ATOMIC).where(request(work -> work.length() > 8))),
            rule("VB-41", FENCE_BEHIND_A_FETCH),
            rule("VB-42", any(sendFailed(RNR_RETRY_EXC_ERR), inbound(RNR_NAK).atLeast(8))),
            rule("VB-43", sendFailed(RETRY_EXC_ERR), no(inbound(NAK))));

    private static final Map<String, Witness> WINDOWS = Map.ofEntries(
            rule(
                    "VB-34",
                    step("bind_mw").with("size", "0").after(step("alloc_mw").with("type", "1")),
                    async(QP_ACCESS_ERR).after(sent(READ_RESPONSE))),
            rule("VB-35", async(QP_ACCESS_ERR).atOnceWith(faulted().saying("bound to another QP"))),
            rule(
                    "VB-36",
                    any(
                            sendFailed(MW_BIND_ERR).where(doing(BIND_MW)),
                            step("bind_mw").failing(EINVAL))),
            rule("VB-37", step("dereg_mr").failing(EBUSY).after(step("bind_mw"))),
            rule(
                    "VB-38",
                    step("invalidate").after(step("bind_mw")),
                    sendFailed(MW_BIND_ERR).where(doing(LOCAL_INV)).or(faulted().saying("has been invalidated"))),
            rule("VB-39", KEY_INVALIDATED_BY_A_SEND),
            rule("VB-40", recvFailed().atOnceWith(named("RSP-12"))));

    private static final Map<String, Witness> SRQ_UD_AND_XRC = Map.ofEntries(
            rule(
                    "VB-46",
                    step("recv")
                            .without("srq")
                            .failing(EINVAL)
                            .after(step("create_qp").with("srq"))),
            rule("VB-47", SRQ_SERVES_PAST_ITS_LIMIT),
            rule("VB-48", SRQ_OUTLIVES_A_QP),
            rule("VB-49", DATAGRAM_RECEIVED),
            rule("VB-50", named("UNR-3"), completed(WcOpcode.SEND).where(on(QpType.UD))),
            rule("VB-51", sendFailed(LOC_LEN_ERR, LOC_QP_OP_ERR).where(on(QpType.UD))),
            rule("VB-52", completed(RECV).where(on(QpType.XRC_RECV)).or(named("XRC-3"))),
            rule("VB-53", step("open_xrcd").with("file").after(step("open_xrcd").with("file")), step("close_xrcd")));

    private static final Map<String, Witness> CONNECTIONS = Map.ofEntries(
            rule("VB-54", cm(CONNECT_REQUEST), cm(ESTABLISHED).atLeast(2)),
            // Every connection event has depths, so only a step that looks at them counts.
            rule(
                    "VB-55",
                    any(
                            HANDSHAKE.with("ird").failing(EINVAL),
                            all(
                                    any(step("expect_cm").with("ird"), HANDSHAKE.with("expect.ird")),
                                    cm().where(CmEvent.class, event -> event.ird() != event.ord())))),
            rule(
                    "VB-56",
                    any(
                            all(HANDSHAKE.with("retry_cnt"), sendFailed(RETRY_EXC_ERR)),
                            all(HANDSHAKE.with("rnr_retry"), sendFailed(RNR_RETRY_EXC_ERR)))),
            rule("VB-57", INFINIBAND, TOO_MUCH_PRIVATE_DATA),
            rule("VB-58", INFINIBAND, cm(REJECTED)),
            rule("VB-59", cm(UNREACHABLE)),
            rule("VB-60", INFINIBAND, cm(TIMEWAIT_EXIT).after(called("disconnect")), flushed()));

    static final Map<String, Witness> ON_IWARP = Map.ofEntries(
            rule("VB-61", stalled("MPA-11")),
            rule("VB-62", cm(REJECTED, UNREACHABLE, CONNECT_ERROR)),
            rule("VB-63", TOO_MUCH_PRIVATE_DATA),
            rule("VB-64", said("QP RTS -> CLOSING").atOnceWith(called("disconnect"))),
            rule(
                    "VB-65",
                    inbound(TERMINATE).after(completed(WcOpcode.SEND, RDMA_WRITE)),
                    named("DDP-13").or(named("DDP-15"))),
            rule(
                    "VB-66",
                    sendFailed().where(doing(RDMA_READ)).atOnceWith(faulted().saying("lacks remote_write"))),
            rule(
                    "VB-67",
                    step("send", "write").with("imm").failing(EINVAL),
                    step("fetch_add", "cmp_swap").failing(EINVAL)));

    static final List<Map<String, Witness>> TABLES = List.of(QUEUES, KEYS, WORK, WINDOWS, SRQ_UD_AND_XRC, CONNECTIONS);

    private VerbsWitnesses() {}
}
