package io.qpsim.scenarios.internal.file;

import io.qpsim.config.internal.Vocabulary;
import io.qpsim.scenarios.internal.run.Activity;
import io.qpsim.scenarios.internal.run.Application;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.Step;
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
    private static final Vocabulary<QpType> QP_TYPES =
            Vocabulary.of("QP type", List.of(QpType.values()), type -> Words.fold(type.name()), "IBV_QPT_");

    private ResourceSteps() {}

    static List<StepKind> kinds() {
        return List.of(
                StepKind.call("alloc_pd", "name", ResourceSteps::allocPd),
                StepKind.call("dealloc_pd", "name", keys -> {
                    Ref<ProtectionDomain> pd = keys.ref("name", Kind.PD, "pd");
                    return Step.instant(player -> player.application().pd(pd).dealloc());
                }),
                StepKind.call("create_cq", "name depth", ResourceSteps::createCq),
                StepKind.call("destroy_cq", "name", keys -> {
                    Ref<Application.Cq> cq = keys.ref("name", Kind.CQ, "send_cq");
                    return Step.instant(
                            player -> player.application().cq(cq).verbs().destroy());
                }),
                StepKind.call("create_srq", "name depth limit pd", ResourceSteps::createSrq)
                        .withInfiniband("xrcd cq"),
                StepKind.call("modify_srq", "name depth limit", ResourceSteps::modifySrq),
                StepKind.call(
                        "destroy_srq",
                        "name",
                        keys -> onNamed(keys.ref("name", Kind.SRQ, "srq"), srq -> srq.verbs.destroy())),
                StepKind.call(
                                "create_qp",
                                "name type state send_depth recv_depth send_cq recv_cq srq pd",
                                ResourceSteps::createQp)
                        .withInfiniband("xrcd"),
                StepKind.call("destroy_qp", "name qp", ResourceSteps::destroyQp),
                StepKind.call("open_xrcd", "name file exclusive", ResourceSteps::openXrcDomain)
                        .onInfiniband(),
                StepKind.call(
                                "close_xrcd",
                                "name",
                                keys -> onNamed(keys.ref("name", Kind.XRCD, "xrcd"), XrcDomain::close))
                        .onInfiniband(),
                StepKind.call("open_qp", "name qp xrcd", ResourceSteps::openQp).onInfiniband());
    }

    private static <T> Step onNamed(Ref<T> ref, Consumer<T> call) {
        return Step.instant(player -> call.accept(player.board().get(ref)));
    }

    private static Step openXrcDomain(Keys keys) {
        Ref<XrcDomain> ref = keys.declare(Kind.XRCD, name(keys, "xrcd"));
        String file = keys.optional("file", String::strip).orElse(ref.name());
        boolean exclusive = keys.flag("exclusive", false);
        return Step.instant(
                player -> player.board().put(ref, player.application().host.openXrcDomain(file, exclusive)));
    }

    private static Step openQp(Keys keys) {
        Ref<Application.Qp> ref = keys.declare(Kind.QP, keys.get("name", String::strip));
        Ref<Application.Qp> target = keys.qp();
        Ref<XrcDomain> domain = keys.ref("xrcd", Kind.XRCD, "xrcd");
        return Step.instant(player -> player.board()
                .put(
                        ref,
                        player.application()
                                .openQp(
                                        player.board().get(domain),
                                        player.application().qp(target))));
    }

    private static Step allocPd(Keys keys) {
        Ref<ProtectionDomain> pd = keys.declare(Kind.PD, name(keys, "pd"));
        return Step.instant(
                player -> player.board().put(pd, player.application().host.allocPd()));
    }

    private static Step createCq(Keys keys) {
        Ref<Application.Cq> cq = keys.declare(Kind.CQ, keys.get("name", String::strip));
        int depth = keys.optional("depth", Words::integer).orElse(Application.DEFAULT_CQ_DEPTH);
        return Step.instant(player -> player.board()
                .put(cq, new Application.Cq(player.application().host.createCq(depth))));
    }

    private static Step createSrq(Keys keys) {
        Ref<Application.Srq> ref = keys.declare(Kind.SRQ, name(keys, "srq"));
        Ref<ProtectionDomain> pdRef = keys.ref("pd", Kind.PD, "pd");
        int depth = keys.optional("depth", Words::integer).orElse(DEFAULT_SRQ_DEPTH);
        int limit = keys.optional("limit", Words::integer).orElse(0);
        Optional<Ref<XrcDomain>> domain = keys.optionalRef("xrcd", Kind.XRCD);
        Ref<Application.Cq> cqRef = keys.ref("cq", Kind.CQ, "recv_cq");
        if (keys.has("cq") && domain.isEmpty()) {
            throw keys.error("cq", "only an SRQ with an xrcd has a CQ of its own");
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
        Ref<Application.Srq> srq = keys.ref("name", Kind.SRQ, "srq");
        Optional<Integer> depth = keys.optional("depth", Words::integer);
        Optional<Integer> limit = keys.optional("limit", Words::integer);
        return Step.instant(player -> {
            depth.ifPresent(player.board().get(srq).verbs::resize);
            limit.ifPresent(player.board().get(srq).verbs::armLimit);
        });
    }

    private static Step createQp(Keys keys) {
        QpType type = keys.optional("type", QP_TYPES::parse).orElse(QpType.RC);
        if (type != QpType.RC && keys.scope.isIwarp() && !keys.has("errno")) {
            throw keys.error("type", Words.notOn(keys.scope.transport(), "QP type", Words.fold(type.name())));
        }
        QpState state = keys.optional("state", Words.STATES::parse).orElse(QpState.INIT);
        if (state.compareTo(QpState.INIT) > 0) {
            throw keys.error("state", "a new QP is in INIT or RESET");
        }
        Optional<Ref<XrcDomain>> domain = keys.optionalRef("xrcd", Kind.XRCD);
        Ref<Application.Qp> ref = keys.declare(Kind.QP, name(keys, "qp"));
        Ref<ProtectionDomain> pd = keys.ref("pd", Kind.PD, "pd");
        Ref<Application.Cq> sendCq = keys.ref("send_cq", Kind.CQ, "send_cq");
        Ref<Application.Cq> recvCq = keys.ref("recv_cq", Kind.CQ, "recv_cq");
        Optional<Ref<Application.Srq>> srqRef = keys.optionalRef("srq", Kind.SRQ);
        Optional<Integer> sendDepth = keys.optional("send_depth", Words::integer);
        Optional<Integer> recvDepth = keys.optional("recv_depth", Words::integer);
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
        Ref<Application.Qp> ref = keys.ref(keys.oneOf("name", "qp").orElse("name"), Kind.QP, "qp");
        return player -> {
            Call call = player.application().destroy(player.application().qp(ref));
            if (ref.isDefault()) {
                player.board().remove(ref);
            }
            return Activity.returnOf("destroy_qp", call);
        };
    }

    private static String name(Keys keys, String otherwise) {
        return keys.optional("name", String::strip).orElse(otherwise);
    }
}
