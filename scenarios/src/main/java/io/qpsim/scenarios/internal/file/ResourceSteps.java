package io.qpsim.scenarios.internal.file;

import static io.qpsim.scenarios.internal.file.CommonKeys.CQ;
import static io.qpsim.scenarios.internal.file.CommonKeys.ERRNO;
import static io.qpsim.scenarios.internal.file.CommonKeys.NAME;
import static io.qpsim.scenarios.internal.file.CommonKeys.PD;
import static io.qpsim.scenarios.internal.file.CommonKeys.QP;
import static io.qpsim.scenarios.internal.file.CommonKeys.SRQ;
import static io.qpsim.scenarios.internal.file.CommonKeys.STATE;

import io.qpsim.scenarios.internal.run.Activity;
import io.qpsim.scenarios.internal.run.Application;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.scenarios.internal.schema.Value;
import io.qpsim.verbs.Call;
import io.qpsim.verbs.ProtectionDomain;
import io.qpsim.verbs.QpOptions;
import io.qpsim.verbs.QpState;
import io.qpsim.verbs.QpType;
import io.qpsim.verbs.XrcDomain;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The steps that make and destroy domains and queues. */
final class ResourceSteps {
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
    private static final Key<String> SEND_CQ = Values.NAME.key("send_cq", "The CQ of the send queue (send_cq).");
    private static final Key<String> RECV_CQ = Values.NAME.key("recv_cq", "The CQ of the receive queue (recv_cq).");
    private static final Key<String> XRCD = Values.NAME.key("xrcd", "An XRC domain of this host.");
    private static final Key<String> FILE = Values.NAME.key("file", "The same file gives the same domain.");
    private static final Key<Boolean> EXCLUSIVE = Values.FLAG.key("exclusive", "Whether to fail if the domain exists.");

    private ResourceSteps() {}

    static List<StepKind> kinds() {
        Form named = Form.of(NAME);
        return List.of(
                StepKind.call("alloc_pd", "Allocate a protection domain.", named, ResourceSteps::allocPd),
                StepKind.call("dealloc_pd", "Free a protection domain.", named, ResourceSteps::deallocPd),
                StepKind.call(
                        "create_cq",
                        "Create a completion queue.",
                        Form.of(NAME.required(), DEPTH),
                        ResourceSteps::createCq),
                StepKind.call("destroy_cq", "Destroy a completion queue.", named, ResourceSteps::destroyCq),
                StepKind.call(
                        "create_srq",
                        "Create a shared receive queue.",
                        Form.of(NAME, DEPTH, LIMIT, PD, XRCD.onInfiniband(), CQ.onInfiniband()),
                        ResourceSteps::createSrq),
                StepKind.call(
                        "modify_srq",
                        "Resize an SRQ, or arm its limit.",
                        Form.of(NAME, DEPTH, LIMIT),
                        ResourceSteps::modifySrq),
                StepKind.call(
                        "destroy_srq",
                        "Destroy a shared receive queue.",
                        named,
                        keys -> onNamed(keys.ref(NAME, Kind.SRQ, "srq"), srq -> srq.verbs.destroy())),
                StepKind.call(
                        "create_qp",
                        "Create a queue pair, in INIT or RESET.",
                        Form.of(
                                NAME,
                                TYPE,
                                STATE,
                                SEND_DEPTH,
                                RECV_DEPTH,
                                SEND_CQ,
                                RECV_CQ,
                                SRQ,
                                PD,
                                XRCD.onInfiniband()),
                        ResourceSteps::createQp),
                StepKind.call("destroy_qp", "Destroy a queue pair.", Form.of(NAME, QP), ResourceSteps::destroyQp),
                StepKind.call(
                                "open_xrcd",
                                "Open an XRC domain.",
                                Form.of(NAME, FILE, EXCLUSIVE),
                                ResourceSteps::openXrcDomain)
                        .onInfiniband(),
                StepKind.call(
                                "close_xrcd",
                                "Close an XRC domain.",
                                named,
                                keys -> onNamed(keys.ref(NAME, Kind.XRCD, "xrcd"), XrcDomain::close))
                        .onInfiniband(),
                StepKind.call(
                                "open_qp",
                                "Take a further reference to an XRC target QP.",
                                Form.of(NAME.required(), QP, XRCD),
                                ResourceSteps::openQp)
                        .onInfiniband());
    }

    private static Step deallocPd(Keys keys) {
        Ref<ProtectionDomain> pd = keys.ref(NAME, Kind.PD, "pd");
        return Step.instant(player -> player.application().pd(pd).dealloc());
    }

    private static Step destroyCq(Keys keys) {
        Ref<Application.Cq> cq = keys.ref(NAME, Kind.CQ, "send_cq");
        return Step.instant(
                player -> player.application().destroy(player.application().cq(cq)));
    }

    private static <T> Step onNamed(Ref<T> ref, Consumer<T> call) {
        return Step.instant(player -> call.accept(player.board().get(ref)));
    }

    private static Step openXrcDomain(Keys keys) {
        Ref<XrcDomain> ref = keys.declareNamed(Kind.XRCD, "xrcd");
        String file = keys.optional(FILE).orElse(ref.name());
        boolean exclusive = keys.flag(EXCLUSIVE, false);
        return Step.instant(
                player -> player.board().put(ref, player.application().host.openXrcDomain(file, exclusive)));
    }

    private static Step openQp(Keys keys) {
        Ref<Application.Qp> ref = keys.declare(Kind.QP, keys.get(NAME));
        Ref<Application.Qp> target = keys.qp();
        Ref<XrcDomain> domain = keys.ref(XRCD, Kind.XRCD, "xrcd");
        return Step.instant(player -> player.board()
                .put(
                        ref,
                        player.application()
                                .openQp(
                                        player.board().get(domain),
                                        player.application().qp(target))));
    }

    private static Step allocPd(Keys keys) {
        Ref<ProtectionDomain> pd = keys.declareNamed(Kind.PD, "pd");
        return Step.instant(
                player -> player.board().put(pd, player.application().host.allocPd()));
    }

    private static Step createCq(Keys keys) {
        Ref<Application.Cq> cq = keys.declare(Kind.CQ, keys.get(NAME));
        int depth = keys.optional(DEPTH).orElse(Application.DEFAULT_CQ_DEPTH);
        return Step.instant(
                player -> player.board().put(cq, player.application().createCq(depth)));
    }

    private static Step createSrq(Keys keys) {
        Ref<Application.Srq> ref = keys.declareNamed(Kind.SRQ, "srq");
        Ref<ProtectionDomain> pdRef = keys.ref(PD, Kind.PD, "pd");
        int depth = keys.optional(DEPTH).orElse(DEFAULT_SRQ_DEPTH);
        int limit = keys.optional(LIMIT).orElse(0);
        Optional<Ref<XrcDomain>> domain = keys.optionalRef(XRCD, Kind.XRCD);
        Ref<Application.Cq> cqRef = keys.ref(CQ, Kind.CQ, "recv_cq");
        if (keys.has(CQ) && domain.isEmpty()) {
            throw keys.error(CQ, "only an SRQ with an xrcd has a CQ of its own");
        }
        return Step.instant(player -> {
            ProtectionDomain pd = player.application().pd(pdRef);
            Application.Cq cq = player.application().cq(cqRef);
            Application.Srq srq = new Application.Srq(
                    domain.map(xrcd -> pd.createXrcSrq(depth, player.board().get(xrcd), cq.verbs()))
                            .orElseGet(() -> pd.createSrq(depth)),
                    pd);
            srq.cq = cq;
            srq.verbs.armLimit(limit);
            player.board().put(ref, srq);
        });
    }

    private static Step modifySrq(Keys keys) {
        Ref<Application.Srq> srq = keys.ref(NAME, Kind.SRQ, "srq");
        Optional<Integer> depth = keys.optional(DEPTH);
        Optional<Integer> limit = keys.optional(LIMIT);
        return Step.instant(player -> {
            depth.ifPresent(player.board().get(srq).verbs::resize);
            limit.ifPresent(player.board().get(srq).verbs::armLimit);
        });
    }

    private static Step createQp(Keys keys) {
        QpType type = keys.optional(TYPE).orElse(QpType.RC);
        if (type != QpType.RC && keys.scope.isIwarp() && !keys.has(ERRNO)) {
            throw keys.error(TYPE, Words.notOn(keys.scope.transport(), "QP type", Words.fold(type.name())));
        }
        QpState state = keys.optional(STATE).orElse(QpState.INIT);
        if (state.compareTo(QpState.INIT) > 0) {
            throw keys.error(STATE, "a new QP is in INIT or RESET");
        }
        Optional<Ref<XrcDomain>> domain = keys.optionalRef(XRCD, Kind.XRCD);
        Ref<Application.Qp> ref = keys.declareNamed(Kind.QP, "qp");
        Ref<ProtectionDomain> pd = keys.ref(PD, Kind.PD, "pd");
        Ref<Application.Cq> sendCq = keys.ref(SEND_CQ, Kind.CQ, "send_cq");
        Ref<Application.Cq> recvCq = keys.ref(RECV_CQ, Kind.CQ, "recv_cq");
        Optional<Ref<Application.Srq>> srqRef = keys.optionalRef(SRQ, Kind.SRQ);
        Optional<Integer> sendDepth = keys.optional(SEND_DEPTH);
        Optional<Integer> recvDepth = keys.optional(RECV_DEPTH);
        return Step.instant(player -> {
            Application application = player.application();
            Optional<Application.Srq> srq = srqRef.map(player.board()::get);
            Application.Qp qp = application.createQp(
                    ref.name(), application.pd(pd), application.cq(sendCq), application.cq(recvCq), defaults -> {
                        QpOptions typed = (state == QpState.RESET ? defaults.inReset() : defaults).withType(type);
                        QpOptions sized = domain.map(player.board()::get)
                                .map(typed::withXrcDomain)
                                .orElse(typed)
                                .withSendDepth(sendDepth.orElse(defaults.sendDepth()))
                                .withRecvDepth(recvDepth.orElse(defaults.recvDepth()));
                        return srq.map(shared -> sized.withSrq(shared.verbs)).orElse(sized);
                    });
            srq.ifPresent(shared -> shared.cq = qp.recvCq);
            player.board().put(ref, qp);
        });
    }

    /** The default QP is made anew at its next use. */
    private static Step destroyQp(Keys keys) {
        Ref<Application.Qp> ref = keys.ref(keys.oneOf(List.of(NAME, QP)).orElse(NAME), Kind.QP, "qp");
        return player -> {
            Call call = player.application().destroy(player.application().qp(ref));
            if (ref.isDefault()) {
                player.board().remove(ref);
            }
            return Activity.returnOf("destroy_qp", call);
        };
    }
}
