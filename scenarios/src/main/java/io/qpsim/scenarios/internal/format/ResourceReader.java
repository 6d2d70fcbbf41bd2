package io.qpsim.scenarios.internal.format;

import static io.qpsim.scenarios.internal.format.CommonKeys.*;

import io.qpsim.scenarios.internal.run.Application;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.scenarios.internal.schema.Value;
import io.qpsim.scenarios.internal.steps.ResourceStep;
import io.qpsim.verbs.QpState;
import io.qpsim.verbs.QpType;
import io.qpsim.verbs.XrcDomain;
import java.util.List;

/** Reads the steps that make and destroy domains and queues. */
final class ResourceReader {
    private static final int DEFAULT_SRQ_DEPTH = 128;

    private static final Key<Integer> DEPTH = Values.INTEGER.key("depth", "How many entries the queue holds.");
    private static final Key<Integer> LIMIT =
            Values.INTEGER.key("limit", "The SRQ raises an event when fewer receives than this are left.");
    private static final Key<QpType> TYPE = Value.<QpType>words(
                    "qp_type", "QP type", List.of(QpType.values()), type -> Words.fold(type.name()), "IBV_QPT_")
            .key("type", "The QP's service (rc). iWARP has no other.");
    private static final Key<Integer> SEND_DEPTH =
            Values.INTEGER.key("send_depth", "How many requests the send queue holds.");
    private static final Key<Integer> RECV_DEPTH =
            Values.INTEGER.key("recv_depth", "How many requests the receive queue holds.");
    private static final Key<Boolean> SQ_SIG_ALL =
            Values.FLAG.key("sq_sig_all", "Whether every request completes visibly, signaled or not.");
    private static final Key<String> SEND_CQ = Values.NAME.key("send_cq", "The CQ of the send queue (send_cq).");
    private static final Key<String> RECV_CQ = Values.NAME.key("recv_cq", "The CQ of the receive queue (recv_cq).");
    private static final Key<String> XRCD = Values.NAME.key("xrcd", "An XRC domain of this host.");
    private static final Key<String> FILE = Values.NAME.key("file", "The same file gives the same domain.");
    private static final Key<Boolean> EXCLUSIVE = Values.FLAG.key("exclusive", "Whether to fail if the domain exists.");

    private ResourceReader() {}

    static List<StepKind> kinds() {
        Form named = Form.of(NAME);
        Form qp = named.and(
                TYPE, STATE, SEND_DEPTH, RECV_DEPTH, SQ_SIG_ALL, SEND_CQ, RECV_CQ, SRQ, PD, XRCD.onInfiniband());
        return List.of(
                StepKind.call("alloc_pd", "Allocate a protection domain.")
                        .reads(named, keys -> new ResourceStep.AllocPd(keys.declareNamed(Kind.PD, "pd"))),
                StepKind.call("dealloc_pd", "Free a protection domain.")
                        .reads(named, keys -> new ResourceStep.DeallocPd(keys.ref(NAME, Kind.PD, "pd"))),
                StepKind.call("create_cq", "Create a completion queue.")
                        .reads(
                                Form.of(NAME.required(), DEPTH),
                                keys -> new ResourceStep.CreateCq(
                                        keys.declare(Kind.CQ, keys.get(NAME)),
                                        keys.getOr(DEPTH, Application.DEFAULT_CQ_DEPTH))),
                StepKind.call("resize_cq", "Change how many entries a completion queue holds.")
                        .reads(
                                Form.of(NAME.required(), DEPTH.required()),
                                keys -> new ResourceStep.ResizeCq(keys.ref(NAME, Kind.CQ), keys.get(DEPTH))),
                StepKind.call("destroy_cq", "Destroy a completion queue.")
                        .reads(named, keys -> new ResourceStep.DestroyCq(keys.ref(NAME, Kind.CQ, "send_cq"))),
                StepKind.call("create_srq", "Create a shared receive queue.")
                        .reads(
                                Form.of(NAME, DEPTH, LIMIT, PD, XRCD.onInfiniband(), CQ.onInfiniband()),
                                ResourceReader::createSrq),
                StepKind.call("modify_srq", "Resize an SRQ, or arm its limit.")
                        .reads(
                                Form.of(NAME, DEPTH, LIMIT),
                                keys -> new ResourceStep.ModifySrq(
                                        keys.ref(NAME, Kind.SRQ, "srq"), keys.optional(DEPTH), keys.optional(LIMIT))),
                StepKind.call("destroy_srq", "Destroy a shared receive queue.")
                        .reads(named, keys -> new ResourceStep.DestroySrq(keys.ref(NAME, Kind.SRQ, "srq"))),
                StepKind.call("create_qp", "Create a queue pair, in INIT or RESET.")
                        .reads(qp, ResourceReader::createQp),
                StepKind.call("destroy_qp", "Destroy a queue pair.")
                        .reads(
                                Form.of(NAME, QP),
                                keys -> new ResourceStep.DestroyQp(keys.ref(keys.either(NAME, QP), Kind.QP, "qp"))),
                StepKind.call("open_xrcd", "Open an XRC domain.")
                        .reads(Form.of(NAME, FILE, EXCLUSIVE), ResourceReader::openXrcDomain)
                        .onInfiniband(),
                StepKind.call("close_xrcd", "Close an XRC domain.")
                        .reads(named, keys -> new ResourceStep.CloseXrcd(keys.ref(NAME, Kind.XRCD, "xrcd")))
                        .onInfiniband(),
                StepKind.call("open_qp", "Take a further reference to an XRC target QP.")
                        .reads(
                                Form.of(NAME.required(), QP, XRCD),
                                keys -> new ResourceStep.OpenQp(
                                        keys.declare(Kind.QP, keys.get(NAME)),
                                        keys.qp(),
                                        keys.ref(XRCD, Kind.XRCD, "xrcd")))
                        .onInfiniband());
    }

    private static Step createSrq(Keys keys) {
        Step step = new ResourceStep.CreateSrq(
                keys.declareNamed(Kind.SRQ, "srq"),
                keys.ref(PD, Kind.PD, "pd"),
                keys.getOr(DEPTH, DEFAULT_SRQ_DEPTH),
                keys.getOr(LIMIT, 0),
                keys.optionalRef(XRCD, Kind.XRCD),
                keys.ref(CQ, Kind.CQ, "recv_cq"));
        if (keys.has(CQ) && !keys.has(XRCD)) {
            throw keys.error(CQ, "only an SRQ with an xrcd has a CQ of its own");
        }
        return step;
    }

    private static Step createQp(Keys keys) {
        QpType type = keys.getOr(TYPE, QpType.RC);
        if (type != QpType.RC && keys.scope.isIwarp() && !keys.has(ERRNO)) {
            throw keys.error(TYPE, Words.notOn(keys.scope.transport(), "QP type", Words.fold(type.name())));
        }
        QpState state = keys.getOr(STATE, QpState.INIT);
        if (state.compareTo(QpState.INIT) > 0) {
            throw keys.error(STATE, "a new QP is in INIT or RESET");
        }
        return new ResourceStep.CreateQp(
                type,
                state,
                keys.optionalRef(XRCD, Kind.XRCD),
                keys.declareNamed(Kind.QP, "qp"),
                keys.ref(PD, Kind.PD, "pd"),
                keys.ref(SEND_CQ, Kind.CQ, "send_cq"),
                keys.ref(RECV_CQ, Kind.CQ, "recv_cq"),
                keys.optionalRef(SRQ, Kind.SRQ),
                keys.optional(SEND_DEPTH),
                keys.optional(RECV_DEPTH),
                keys.getOr(SQ_SIG_ALL, false));
    }

    private static Step openXrcDomain(Keys keys) {
        Ref<XrcDomain> xrcd = keys.declareNamed(Kind.XRCD, "xrcd");
        return new ResourceStep.OpenXrcd(xrcd, keys.getOr(FILE, xrcd.name()), keys.getOr(EXCLUSIVE, false));
    }
}
