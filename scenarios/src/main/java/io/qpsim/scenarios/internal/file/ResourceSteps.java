package io.qpsim.scenarios.internal.file;

import io.qpsim.config.internal.Units;
import io.qpsim.config.internal.Vocabulary;
import io.qpsim.scenarios.internal.run.Activity;
import io.qpsim.scenarios.internal.run.Application;
import io.qpsim.scenarios.internal.run.Contents;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Player;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.verbs.Access;
import io.qpsim.verbs.Call;
import io.qpsim.verbs.MemoryRegion;
import io.qpsim.verbs.ProtectionDomain;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.verbs.QpOptions;
import io.qpsim.verbs.QpState;
import io.qpsim.verbs.RemoteAddress;
import io.qpsim.verbs.Sge;
import io.qpsim.verbs.SharedReceiveQueue;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The steps that make and destroy verbs objects. */
final class ResourceSteps {
    private static final int DEFAULT_SRQ_DEPTH = 128;
    private static final Vocabulary<String> QP_TYPES = Vocabulary.of(
            "QP type", List.of("rc", "uc", "ud", "xrc_send", "xrc_recv"), Function.identity(), "IBV_QPT_");

    private ResourceSteps() {}

    static List<StepKind> kinds() {
        return List.of(
                StepKind.call("alloc_pd", "name", ResourceSteps::allocPd),
                StepKind.call("reg_mr", "name size access pd data hex pattern", ResourceSteps::register),
                StepKind.call("dereg_mr", "name", ResourceSteps::deregister),
                StepKind.call("alloc_mw", "name pd type", ResourceSteps::allocWindow),
                StepKind.call("bind_mw", "name local size access qp", ResourceSteps::bind),
                StepKind.call("invalidate", "name local qp", ResourceSteps::invalidate),
                StepKind.call("create_cq", "name depth", ResourceSteps::createCq),
                StepKind.call("create_srq", "name depth limit pd", ResourceSteps::createSrq)
                        .withUnbuilt("xrcd cq"),
                StepKind.call("modify_srq", "name depth limit", ResourceSteps::modifySrq),
                StepKind.call(
                                "create_qp",
                                "name type state send_depth recv_depth send_cq recv_cq srq pd",
                                ResourceSteps::createQp)
                        .withUnbuilt("xrcd"),
                StepKind.call("destroy_qp", "name qp", ResourceSteps::destroyQp),
                StepKind.call(
                                "modify_qp",
                                "qp name state qp_access_flags max_rd_atomic max_dest_rd_atomic",
                                ResourceSteps::modifyQp)
                        .withShorthand("state")
                        .withUnbuilt(
                                "path_mtu qkey rq_psn sq_psn dest_qp_num pkey_index port_num min_rnr_timer timeout retry_cnt rnr_retry ah_attr en_sqd_async_notify"),
                StepKind.unbuilt("open_xrcd", "name"));
    }

    private static Step allocPd(Keys keys) {
        Ref<ProtectionDomain> pd = keys.declare(Kind.PD, name(keys, "pd"));
        return Step.instant(
                player -> player.board().put(pd, player.application().host.allocPd()));
    }

    private static Step register(Keys keys) {
        String name = keys.get("name", String::strip);
        Ref<MemoryRegion> ref = keys.declare(Kind.REGION, name);
        Ref<RemoteAddress> exposed = keys.declare(Kind.MEMORY, name);
        Ref<ProtectionDomain> pd = keys.ref("pd", Kind.PD, "pd");
        Optional<Contents> contents = Payloads.read(keys, "data", "hex", "pattern");
        long size = keys.has("size") || contents.isEmpty()
                ? keys.get("size", Words::size)
                : contents.get().length();
        if (contents.filter(given -> given.length() > size).isPresent()) {
            throw keys.error(
                    "size", "the region is smaller than its " + contents.get().length() + " bytes of contents");
        }
        Set<Access> access = access(keys, "access", Set.of(Access.LOCAL_WRITE));
        return Step.instant(player -> {
            MemoryRegion region =
                    player.application().buffers.add(player.application().pd(pd).register(size, access));
            contents.ifPresent(given -> region.fill(given.unit(), given.length()));
            player.board().put(ref, region);
            player.board().put(exposed, region.remote());
        });
    }

    private static Step deregister(Keys keys) {
        Ref<MemoryRegion> region = keys.get("name", name -> keys.need(new Ref<>(Kind.REGION, keys.scope.host(), name)));
        return Step.instant(player -> player.board().get(region).deregister());
    }

    private static Step allocWindow(Keys keys) {
        Ref<Application.Window> ref = keys.declare(Kind.WINDOW, keys.get("name", String::strip));
        Ref<ProtectionDomain> pd = keys.ref("pd", Kind.PD, "pd");
        boolean ofOneQp =
                keys.optional("type", type -> Units.number(type, 1, 2)).orElse(2L) == 2;
        return Step.instant(player -> player.board()
                .put(ref, new Application.Window(player.application().pd(pd).allocWindow(), ofOneQp)));
    }

    private static Step bind(Keys keys) {
        Ref<Application.Window> ref =
                keys.get("name", name -> keys.need(new Ref<>(Kind.WINDOW, keys.scope.host(), name)));
        Ref<RemoteAddress> exposed = keys.declare(Kind.MEMORY, ref.name());
        Function<Player, Sge> range = WorkSteps.localSge(keys);
        Set<Access> access = access(keys, "access", Set.of(Access.REMOTE_READ, Access.REMOTE_WRITE));
        Ref<Application.Qp> qp = keys.qp();
        return Step.instant(player -> {
            Application.Window window = player.board().get(ref);
            player.board()
                    .put(
                            exposed,
                            window.ofOneQp()
                                    ? window.verbs()
                                            .bind(
                                                    range.apply(player),
                                                    access,
                                                    player.application().qp(qp).verbs)
                                    : window.verbs().bind(range.apply(player), access));
        });
    }

    private static Step invalidate(Keys keys) {
        keys.qp();
        return keys.get(keys.oneOf("name", "local").orElse("name"), name -> {
            Ref<Application.Window> window = new Ref<>(Kind.WINDOW, keys.scope.host(), name);
            if (keys.scope.symbols().has(window)) {
                keys.need(window);
                return Step.instant(player -> player.board().get(window).verbs().invalidate());
            }
            keys.need(new Ref<>(Kind.MEMORY, keys.scope.host(), name));
            return Step.instant(player -> player.board()
                    .get(new Ref<>(Kind.REGION, player.name(), name))
                    .invalidate());
        });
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
        return Step.instant(player -> {
            ProtectionDomain pd = player.application().pd(pdRef);
            SharedReceiveQueue srq = pd.createSrq(depth);
            srq.armLimit(limit);
            player.board().put(ref, new Application.Srq(srq, pd));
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
        keys.optional("type", QP_TYPES::parse)
                .filter(type -> !type.equals("rc"))
                .ifPresent(type -> {
                    throw keys.error("type", Words.notBuilt("QP type", type));
                });
        if (keys.optional("state", Words.STATES::parse).orElse(QpState.INIT).compareTo(QpState.INIT) > 0) {
            throw keys.error("state", "a new QP is in INIT or RESET");
        }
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
                        QpOptions sized = defaults.withSendDepth(sendDepth.orElse(defaults.sendDepth()))
                                .withRecvDepth(recvDepth.orElse(defaults.recvDepth()));
                        return srq.map(shared -> sized.withSrq(shared.verbs)).orElse(sized);
                    });
            srq.ifPresent(shared -> {
                shared.qps.add(qp.verbs);
                shared.cq = qp.recvCq;
            });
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

    private static Step modifyQp(Keys keys) {
        Ref<Application.Qp> qp = keys.ref(keys.oneOf("qp", "name").orElse("qp"), Kind.QP, "qp");
        QpAttributes none = keys.has("qp_access_flags")
                ? QpAttributes.NONE.withAccess(access(keys, "qp_access_flags", Set.of()))
                : QpAttributes.NONE;
        QpAttributes state =
                keys.optional("state", Words.STATES::parse).map(none::withState).orElse(none);
        QpAttributes ord = keys.optional("max_rd_atomic", Words::integer)
                .map(state::withOrd)
                .orElse(state);
        QpAttributes all = keys.optional("max_dest_rd_atomic", Words::integer)
                .map(ord::withIrd)
                .orElse(ord);
        return player ->
                Activity.returnOf("modify_qp", player.application().qp(qp).verbs.modify(all));
    }

    private static String name(Keys keys, String otherwise) {
        return keys.optional("name", String::strip).orElse(otherwise);
    }

    private static Set<Access> access(Keys keys, String key, Set<Access> otherwise) {
        return keys.has(key) ? Set.copyOf(keys.each(key, Words.ACCESS::parse)) : otherwise;
    }
}
