package io.qpsim.scenarios.internal.file;

import io.qpsim.config.internal.Units;
import io.qpsim.scenarios.internal.run.Application;
import io.qpsim.scenarios.internal.run.Contents;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Player;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.verbs.Access;
import io.qpsim.verbs.MemoryRegion;
import io.qpsim.verbs.Operation;
import io.qpsim.verbs.ProtectionDomain;
import io.qpsim.verbs.QpState;
import io.qpsim.verbs.QpType;
import io.qpsim.verbs.RemoteAddress;
import io.qpsim.verbs.SendRequest;
import io.qpsim.verbs.Sge;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;

/** The steps of regions and windows. */
final class MemorySteps {
    private MemorySteps() {}

    static List<StepKind> kinds() {
        return List.of(
                StepKind.call("reg_mr", "name size access pd data hex pattern", MemorySteps::register),
                StepKind.call("dereg_mr", "name", MemorySteps::deregister),
                StepKind.call("alloc_mw", "name pd type", MemorySteps::allocWindow),
                StepKind.call("bind_mw", "name local size access qp signaled wr_id", MemorySteps::bind),
                StepKind.call("invalidate", "name local qp signaled wr_id", MemorySteps::invalidate));
    }

    static Set<Access> access(Keys keys, String key, Set<Access> otherwise) {
        return keys.has(key) ? Set.copyOf(keys.each(key, Words.ACCESS::parse)) : otherwise;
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
        if (!keys.scope.variables().areIncomplete()
                && contents.filter(given -> given.length() > size).isPresent()) {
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
        BiPredicate<Player, Operation> post = poster(keys);
        return Step.instant(player -> {
            Application.Window window = player.board().get(ref);
            Sge sge = range.apply(player);
            if (post.test(player, new Operation.BindWindow(window.verbs(), sge, access, window.ofOneQp()))) {
                player.board().put(exposed, window.verbs().remote());
            } else {
                player.board()
                        .put(
                                exposed,
                                window.ofOneQp()
                                        ? window.verbs()
                                                .bind(
                                                        sge,
                                                        access,
                                                        player.application().qp(qp).verbs)
                                        : window.verbs().bind(sge, access));
            }
        });
    }

    private static Step invalidate(Keys keys) {
        Ref<RemoteAddress> memory = keys.get(
                keys.oneOf("name", "local").orElse("name"),
                name -> keys.need(new Ref<>(Kind.MEMORY, keys.scope.host(), name)));
        BiPredicate<Player, Operation> post = poster(keys);
        return Step.instant(player -> {
            if (!post.test(
                    player,
                    new Operation.LocalInvalidate(player.board().get(memory).rkey()))) {
                player.board()
                        .find(new Ref<>(Kind.WINDOW, memory.host(), memory.name()))
                        .ifPresentOrElse(
                                window -> window.verbs().invalidate(),
                                () -> player.board()
                                        .get(new Ref<>(Kind.REGION, memory.host(), memory.name()))
                                        .invalidate());
            }
        });
    }

    /**
     * Posts the operation, and says so, if the step gives {@code signaled}; or if its QP is an InfiniBand QP in RTS and it gives no {@code errno}. Otherwise it is a plain call, which needs no connection.
     */
    private static BiPredicate<Player, Operation> poster(Keys keys) {
        Ref<Application.Qp> ref = keys.qp();
        boolean always = keys.has("signaled");
        boolean whenConnected = !keys.scope.isIwarp() && !keys.has("errno");
        boolean signaled = keys.flag("signaled", false);
        Optional<Long> wrId = keys.optional("wr_id", Units::bits);
        return (player, operation) -> {
            boolean posts = always
                    || (whenConnected
                            && player.board()
                                    .find(ref)
                                    .filter(qp -> qp.verbs.state() == QpState.RTS && qp.verbs.type() != QpType.XRC_RECV)
                                    .isPresent());
            if (posts) {
                Application.Qp qp = player.application().qp(ref);
                qp.verbs.post(new SendRequest(
                        wrId.orElse(signaled ? qp.sendsPosted + 1 : 0),
                        operation,
                        List.of(),
                        signaled ? Set.of(SendRequest.Flag.SIGNALED) : Set.of()));
                qp.sendsPosted += signaled ? 1 : 0;
            }
            return posts;
        };
    }
}
