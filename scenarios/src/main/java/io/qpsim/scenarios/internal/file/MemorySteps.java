package io.qpsim.scenarios.internal.file;

import static io.qpsim.scenarios.internal.file.CommonKeys.ERRNO;
import static io.qpsim.scenarios.internal.file.CommonKeys.LOCAL;
import static io.qpsim.scenarios.internal.file.CommonKeys.NAME;
import static io.qpsim.scenarios.internal.file.CommonKeys.PD;
import static io.qpsim.scenarios.internal.file.CommonKeys.QP;
import static io.qpsim.scenarios.internal.file.CommonKeys.SIGNALED;
import static io.qpsim.scenarios.internal.file.CommonKeys.SIZE;
import static io.qpsim.scenarios.internal.file.CommonKeys.WR_ID;

import io.qpsim.scenarios.internal.run.Application;
import io.qpsim.scenarios.internal.run.Contents;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Player;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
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
    private static final Key<Access> ACCESS =
            Values.ACCESS.key("access", "What the key allows.").list();
    private static final Key<Long> TYPE =
            Values.number(1, 2).key("type", "1 serves every QP of the PD; 2, the default, only the one that binds it.");
    private static final List<Key<Contents>> CONTENTS = List.of(Payloads.DATA, Payloads.HEX, Payloads.PATTERN);

    private MemorySteps() {}

    static List<StepKind> kinds() {
        Key<String> name = NAME.required();
        return List.of(
                StepKind.call(
                        "reg_mr",
                        "Register a memory region.",
                        Form.of(name, SIZE, ACCESS, PD).and(CONTENTS),
                        MemorySteps::register),
                StepKind.call("dereg_mr", "Deregister a memory region.", Form.of(name), MemorySteps::deregister),
                StepKind.call(
                        "alloc_mw", "Allocate a memory window.", Form.of(name, PD, TYPE), MemorySteps::allocWindow),
                StepKind.call(
                        "bind_mw",
                        "Bind a window to a part of a region.",
                        Form.of(name, LOCAL.required(), SIZE, ACCESS, QP, SIGNALED, WR_ID),
                        MemorySteps::bind),
                StepKind.call(
                        "invalidate",
                        "Revoke the key of a window or a region.",
                        Form.of(NAME, LOCAL, QP, SIGNALED, WR_ID),
                        MemorySteps::invalidate));
    }

    private static Set<Access> access(Keys keys, Set<Access> otherwise) {
        return keys.has(ACCESS) ? Set.copyOf(keys.each(ACCESS)) : otherwise;
    }

    private static Step register(Keys keys) {
        String name = keys.get(NAME);
        Ref<MemoryRegion> ref = keys.declare(Kind.REGION, name);
        Ref<RemoteAddress> exposed = keys.declare(Kind.MEMORY, name);
        Ref<ProtectionDomain> pd = keys.ref(PD, Kind.PD, "pd");
        Optional<Contents> contents = Payloads.read(keys, CONTENTS);
        long size = keys.has(SIZE) || contents.isEmpty()
                ? keys.get(SIZE)
                : contents.get().length();
        if (!keys.scope.variables().areIncomplete()
                && contents.filter(given -> given.length() > size).isPresent()) {
            throw keys.error(
                    SIZE, "the region is smaller than its " + contents.get().length() + " bytes of contents");
        }
        Set<Access> access = access(keys, Set.of(Access.LOCAL_WRITE));
        return Step.instant(player -> {
            MemoryRegion region =
                    player.application().buffers.add(player.application().pd(pd).register(name, size, access));
            contents.ifPresent(given -> region.fill(given.unit(), given.length()));
            player.board().put(ref, region);
            player.board().put(exposed, region.remote());
        });
    }

    private static Step deregister(Keys keys) {
        Ref<MemoryRegion> region = keys.ref(NAME, Kind.REGION);
        return Step.instant(player -> player.board().get(region).deregister());
    }

    private static Step allocWindow(Keys keys) {
        Ref<Application.Window> ref = keys.declare(Kind.WINDOW, keys.get(NAME));
        Ref<ProtectionDomain> pd = keys.ref(PD, Kind.PD, "pd");
        boolean ofOneQp = keys.optional(TYPE).orElse(2L) == 2;
        return Step.instant(player -> player.board()
                .put(ref, new Application.Window(player.application().pd(pd).allocWindow(), ofOneQp)));
    }

    private static Step bind(Keys keys) {
        Ref<Application.Window> ref = keys.ref(NAME, Kind.WINDOW);
        Ref<RemoteAddress> exposed = keys.declare(Kind.MEMORY, ref.name());
        Function<Player, Sge> range = WorkSteps.localSge(keys);
        Set<Access> access = access(keys, Set.of(Access.REMOTE_READ, Access.REMOTE_WRITE));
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
        Ref<RemoteAddress> memory = keys.ref(keys.oneOf(List.of(NAME, LOCAL)).orElse(NAME), Kind.MEMORY);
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
     * Posts the operation, and says so, if the step gives {@code signaled}; or if its QP is an InfiniBand QP in RTS and
     * it gives no {@code errno}. Otherwise it is a plain call, which needs no connection.
     */
    private static BiPredicate<Player, Operation> poster(Keys keys) {
        Ref<Application.Qp> ref = keys.qp();
        boolean always = keys.has(SIGNALED);
        boolean whenConnected = !keys.scope.isIwarp() && !keys.has(ERRNO);
        boolean signaled = keys.flag(SIGNALED, false);
        Optional<Long> wrId = keys.optional(WR_ID);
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
