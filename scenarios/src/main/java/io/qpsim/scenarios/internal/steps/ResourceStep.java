package io.qpsim.scenarios.internal.steps;

import io.qpsim.scenarios.internal.run.Activity;
import io.qpsim.scenarios.internal.run.Application;
import io.qpsim.scenarios.internal.run.Player;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.verbs.Call;
import io.qpsim.verbs.ProtectionDomain;
import io.qpsim.verbs.QpAttribute;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.verbs.QpOptions;
import io.qpsim.verbs.QpState;
import io.qpsim.verbs.QpType;
import io.qpsim.verbs.SharedReceiveQueue;
import io.qpsim.verbs.XrcDomain;
import java.util.Map;
import java.util.Optional;

/** The steps that make, change and destroy domains and queues. */
public sealed interface ResourceStep extends Step {
    record AllocPd(Ref<ProtectionDomain> pd) implements ResourceStep, Instant {
        @Override
        public void run(Player player) {
            player.board().put(pd, player.application().host.allocPd());
        }
    }

    record DeallocPd(Ref<ProtectionDomain> pd) implements ResourceStep, Instant {
        @Override
        public void run(Player player) {
            player.application().pd(pd).dealloc();
        }
    }

    record CreateCq(Ref<Application.Cq> cq, int depth) implements ResourceStep, Instant {
        @Override
        public void run(Player player) {
            player.board().put(cq, player.application().createCq(depth));
        }
    }

    record ResizeCq(Ref<Application.Cq> cq, int depth) implements ResourceStep, Instant {
        @Override
        public void run(Player player) {
            player.application().cq(cq).verbs().resize(depth);
        }
    }

    record DestroyCq(Ref<Application.Cq> cq) implements ResourceStep, Instant {
        @Override
        public void run(Player player) {
            player.application().destroy(player.application().cq(cq));
        }
    }

    record CreateSrq(
            Ref<Application.Srq> ref,
            Ref<ProtectionDomain> pd,
            int depth,
            int limit,
            Optional<Ref<XrcDomain>> xrcd,
            Ref<Application.Cq> cq)
            implements ResourceStep, Instant {
        @Override
        public void run(Player player) {
            ProtectionDomain domain = player.application().pd(pd);
            Application.Cq completions = player.application().cq(cq);
            SharedReceiveQueue verbs = xrcd.isEmpty()
                    ? domain.createSrq(depth)
                    : domain.createXrcSrq(depth, player.get(xrcd.get()), completions.verbs());
            Application.Srq srq = new Application.Srq(verbs, domain);
            srq.cq = completions;
            verbs.armLimit(limit);
            player.board().put(ref, srq);
        }
    }

    record ModifySrq(Ref<Application.Srq> srq, Optional<Integer> depth, Optional<Integer> limit)
            implements ResourceStep, Instant {
        @Override
        public void run(Player player) {
            depth.ifPresent(player.get(srq).verbs::resize);
            limit.ifPresent(player.get(srq).verbs::armLimit);
        }
    }

    record DestroySrq(Ref<Application.Srq> srq) implements ResourceStep, Instant {
        @Override
        public void run(Player player) {
            player.get(srq).verbs.destroy();
        }
    }

    record CreateQp(
            QpType type,
            QpState state,
            Optional<Ref<XrcDomain>> xrcd,
            Ref<Application.Qp> ref,
            Ref<ProtectionDomain> pd,
            Ref<Application.Cq> sendCq,
            Ref<Application.Cq> recvCq,
            Optional<Ref<Application.Srq>> srq,
            Optional<Integer> sendDepth,
            Optional<Integer> recvDepth,
            boolean signalsAll)
            implements ResourceStep, Instant {
        @Override
        public void run(Player player) {
            Application host = player.application();
            Application.Qp qp = host.createQp(
                    ref.name(), host.pd(pd), host.cq(sendCq), host.cq(recvCq), base -> options(player, base));
            srq.ifPresent(shared -> player.get(shared).cq = qp.recvCq);
            player.board().put(ref, qp);
        }

        private QpOptions options(Player player, QpOptions defaults) {
            QpOptions options = (state == QpState.RESET ? defaults.inReset() : defaults).withType(type);
            options = signalsAll ? options.signalingAll() : options;
            options = xrcd.map(player::get).map(options::withXrcDomain).orElse(options);
            options = sendDepth.map(options::withSendDepth).orElse(options);
            options = recvDepth.map(options::withRecvDepth).orElse(options);
            return srq.isEmpty() ? options : options.withSrq(player.get(srq.get()).verbs);
        }
    }

    /** The numbers join the attributes only now, since it is for the call to refuse one that is out of range. */
    record ModifyQp(Ref<Application.Qp> qp, Map<QpAttribute, Long> numbers, Operand<QpAttributes> others)
            implements ResourceStep {
        @Override
        public Activity start(Player player) {
            QpAttributes all = with(others.in(player), numbers);
            return Activity.returnOf("modify_qp", player.qp(qp).verbs.modify(all));
        }

        static QpAttributes with(QpAttributes base, Map<QpAttribute, Long> numbers) {
            return numbers.entrySet().stream()
                    .map(number -> QpAttributes.NONE.with(number.getKey(), number.getValue()))
                    .reduce(base, QpAttributes::and);
        }
    }

    /** The default QP is made anew at its next use. */
    record DestroyQp(Ref<Application.Qp> qp) implements ResourceStep {
        @Override
        public Activity start(Player player) {
            Call call = player.application().destroy(player.qp(qp));
            if (qp.isDefault()) {
                player.board().remove(qp);
            }
            return Activity.returnOf("destroy_qp", call);
        }
    }

    record OpenXrcd(Ref<XrcDomain> xrcd, String file, boolean exclusive) implements ResourceStep, Instant {
        @Override
        public void run(Player player) {
            player.board().put(xrcd, player.application().host.openXrcDomain(file, exclusive));
        }
    }

    record CloseXrcd(Ref<XrcDomain> xrcd) implements ResourceStep, Instant {
        @Override
        public void run(Player player) {
            player.get(xrcd).close();
        }
    }

    record OpenQp(Ref<Application.Qp> ref, Ref<Application.Qp> target, Ref<XrcDomain> xrcd)
            implements ResourceStep, Instant {
        @Override
        public void run(Player player) {
            player.board().put(ref, player.application().openQp(player.get(xrcd), player.qp(target)));
        }
    }
}
