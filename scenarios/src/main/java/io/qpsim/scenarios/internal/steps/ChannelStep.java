package io.qpsim.scenarios.internal.steps;

import io.qpsim.codes.WorkQueue;
import io.qpsim.scenarios.internal.run.Activity;
import io.qpsim.scenarios.internal.run.Application;
import io.qpsim.scenarios.internal.run.Player;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.scenarios.internal.run.StepFailure;
import java.util.Optional;

/** The steps with which an application sleeps until a completion comes, or by mistake, beyond that. */
public sealed interface ChannelStep extends Step {
    record Arm(Optional<Ref<Application.Cq>> cq, boolean solicitedOnly) implements ChannelStep, Instant {
        @Override
        public void run(Player player) {
            find(player, cq).verbs().arm(solicitedOnly);
        }
    }

    /** What it finds stays for the steps that expect completions. */
    record Poll(Optional<Ref<Application.Cq>> cq, Expected<Long> found) implements ChannelStep, Instant {
        @Override
        public void run(Player player) {
            found.difference(find(player, cq).completions().drain()).ifPresent(count -> {
                throw new StepFailure("expected the poll to give " + found + ", but got " + count);
            });
        }
    }

    record AwaitEvent(Optional<Ref<Application.Cq>> ref, boolean unlessPolled) implements ChannelStep {
        @Override
        public Activity start(Player player) {
            Application.Cq cq = find(player, ref);
            return unlessPolled && cq.completions().holdsAny()
                    ? Activity.DONE
                    : Activity.each(
                            1,
                            () -> "an event on the channel of "
                                    + ref.map(Ref::name).orElse("its receives' CQ")
                                    + ", which only a completion that comes after arm_cq gives",
                            cq.channel()::poll,
                            woken -> {});
        }
    }

    private static Application.Cq find(Player player, Optional<Ref<Application.Cq>> named) {
        Application host = player.application();
        return named.map(host::cq).orElseGet(() -> host.defaultCq(WorkQueue.RECV));
    }
}
