package io.qpsim.scenarios.internal.steps;

import io.qpsim.scenarios.internal.run.Application;
import io.qpsim.scenarios.internal.run.Contents;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Player;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.verbs.Access;
import io.qpsim.verbs.MemoryRegion;
import io.qpsim.verbs.MemoryWindow;
import io.qpsim.verbs.Operation;
import io.qpsim.verbs.ProtectionDomain;
import io.qpsim.verbs.QpState;
import io.qpsim.verbs.QpType;
import io.qpsim.verbs.RegionOptions;
import io.qpsim.verbs.RemoteAddress;
import io.qpsim.verbs.SendRequest;
import io.qpsim.verbs.Sge;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The steps of regions and windows. */
public sealed interface MemoryStep extends Step.Instant {
    record Register(Ref<MemoryRegion> ref, Ref<ProtectionDomain> pd, Optional<Contents> contents, RegionOptions options)
            implements MemoryStep {
        @Override
        public void run(Player player) {
            Application host = player.application();
            MemoryRegion region = host.buffers.add(host.pd(pd).register(options));
            contents.ifPresent(given -> region.fill(given.unit(), given.length()));
            player.board().put(ref, region);
            player.board().put(ref.as(Kind.MEMORY), region.remote());
        }
    }

    record Reregister(Ref<MemoryRegion> region, Optional<Ref<ProtectionDomain>> pd, Set<Access> access)
            implements MemoryStep {
        @Override
        public void run(Player player) {
            MemoryRegion verbs = player.get(region);
            verbs.reregister(pd.map(player.application()::pd).orElse(verbs.pd()), access);
        }
    }

    record DeallocWindow(Ref<Application.Window> window) implements MemoryStep {
        @Override
        public void run(Player player) {
            player.get(window).verbs().dealloc();
        }
    }

    record Deregister(Ref<MemoryRegion> region) implements MemoryStep {
        @Override
        public void run(Player player) {
            player.get(region).deregister();
        }
    }

    record AllocWindow(Ref<Application.Window> ref, Ref<ProtectionDomain> pd, boolean ofOneQp) implements MemoryStep {
        @Override
        public void run(Player player) {
            MemoryWindow window = player.application().pd(pd).allocWindow();
            player.board().put(ref, new Application.Window(window, ofOneQp));
        }
    }

    record Bind(Ref<Application.Window> ref, Buffer.Range range, Set<Access> access, Posting posting)
            implements MemoryStep {
        @Override
        public void run(Player player) {
            player.board().put(ref.as(Kind.MEMORY), bind(player, player.get(ref), range.sge(player)));
        }

        private RemoteAddress bind(Player player, Application.Window window, Sge sge) {
            if (posting.post(player, new Operation.BindWindow(window.verbs(), sge, access, window.ofOneQp()))) {
                return window.verbs().remote();
            }
            return window.ofOneQp()
                    ? window.verbs().bind(sge, access, player.qp(posting.ref).verbs)
                    : window.verbs().bind(sge, access);
        }
    }

    record Invalidate(Ref<RemoteAddress> memory, Posting posting) implements MemoryStep {
        @Override
        public void run(Player player) {
            if (!posting.post(
                    player, new Operation.LocalInvalidate(player.get(memory).rkey()))) {
                Optional<MemoryWindow> window =
                        player.board().find(memory.as(Kind.WINDOW)).map(Application.Window::verbs);
                window.ifPresentOrElse(
                        MemoryWindow::invalidate,
                        () -> player.get(memory.as(Kind.REGION)).invalidate());
            }
        }
    }

    /** Whether an operation is posted to a QP. Otherwise it is a plain call, which needs no connection. */
    record Posting(
            Ref<Application.Qp> ref,
            boolean always,
            boolean inRts,
            boolean signaled,
            boolean fenced,
            Optional<Long> wrId) {
        boolean post(Player player, Operation operation) {
            boolean posts = always
                    || (inRts
                            && player.board()
                                    .find(ref)
                                    .filter(Posting::takesWork)
                                    .isPresent());
            if (posts) {
                Application.Qp qp = player.qp(ref);
                long id = wrId.orElse(signaled ? qp.sendsPosted + 1 : 0);
                Set<SendRequest.Flag> flags = EnumSet.noneOf(SendRequest.Flag.class);
                if (signaled) {
                    flags.add(SendRequest.Flag.SIGNALED);
                }
                if (fenced) {
                    flags.add(SendRequest.Flag.FENCE);
                }
                qp.verbs.post(new SendRequest(id, operation, List.of(), flags));
                qp.sendsPosted += signaled ? 1 : 0;
            }
            return posts;
        }

        private static boolean takesWork(Application.Qp qp) {
            return qp.verbs.state() == QpState.RTS && qp.verbs.type() != QpType.XRC_RECV;
        }
    }
}
