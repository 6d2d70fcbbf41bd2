package io.qpsim.scenarios.internal.format;

import static io.qpsim.scenarios.internal.format.CommonKeys.CQ;
import static io.qpsim.scenarios.internal.format.CommonKeys.NAME;

import io.qpsim.scenarios.internal.run.Application;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.scenarios.internal.steps.ChannelStep;
import io.qpsim.scenarios.internal.steps.Expected;
import java.util.List;
import java.util.Optional;

/** Reads the steps of completion channels. One that names no CQ means that of the default QP's receives. */
final class ChannelReader {
    private static final Key<Boolean> SOLICITED =
            Values.FLAG.key("solicited", "Whether only a solicited or failed completion gives the event.");
    private static final Key<Long> FOUND = Values.COUNT
            .key("found", "How many completions the poll must find (any).")
            .anyOf();
    private static final Key<Boolean> UNLESS_POLLED = Values.FLAG.key(
            "unless_polled", "With true, do not wait if a completion has been polled that no step has expected yet.");

    private ChannelReader() {}

    static List<StepKind> kinds() {
        Form cq = Form.of(NAME, CQ);
        return List.of(
                StepKind.call("arm_cq", "Ask for one event on a CQ's channel, when the next completion comes.")
                        .reads(cq.and(SOLICITED), keys -> new ChannelStep.Arm(cq(keys), keys.getOr(SOLICITED, false))),
                StepKind.call("poll_cq", "Take what a CQ holds now, without waiting. Later steps may expect it.")
                        .reads(
                                cq.and(FOUND),
                                keys -> new ChannelStep.Poll(
                                        cq(keys), new Expected<>(List.of(keys.<Long>check(FOUND, count -> count))))),
                StepKind.expectation("expect_cq_event", "Wait for an event on a CQ's channel.")
                        .reads(
                                cq.and(UNLESS_POLLED),
                                keys -> new ChannelStep.AwaitEvent(cq(keys), keys.getOr(UNLESS_POLLED, false))));
    }

    private static Optional<Ref<Application.Cq>> cq(Keys keys) {
        return keys.optionalRef(keys.either(NAME, CQ), Kind.CQ);
    }
}
