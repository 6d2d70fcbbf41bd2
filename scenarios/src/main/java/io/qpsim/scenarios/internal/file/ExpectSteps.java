package io.qpsim.scenarios.internal.file;

import static io.qpsim.scenarios.internal.file.CommonKeys.COUNT;
import static io.qpsim.scenarios.internal.file.CommonKeys.LOCAL;
import static io.qpsim.scenarios.internal.file.CommonKeys.QP;
import static io.qpsim.scenarios.internal.file.CommonKeys.STATE;
import static io.qpsim.scenarios.internal.file.Payloads.DATA;
import static io.qpsim.scenarios.internal.file.Payloads.HEX;
import static io.qpsim.scenarios.internal.file.Payloads.PATTERN;
import static io.qpsim.scenarios.internal.file.Payloads.ZEROS;

import io.qpsim.codes.AsyncEventType;
import io.qpsim.codes.TerminateCause;
import io.qpsim.scenarios.internal.run.Activity;
import io.qpsim.scenarios.internal.run.Application;
import io.qpsim.scenarios.internal.run.Contents;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.scenarios.internal.run.StepFailure;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.scenarios.internal.schema.Value;
import io.qpsim.verbs.AsyncEvent;
import io.qpsim.verbs.MemoryRegion;
import io.qpsim.verbs.QpState;
import io.qpsim.verbs.QueuePair;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The steps that wait for async events and QP states, and the one that looks at memory. */
final class ExpectSteps {
    private static final String NONE = "none";

    private static final Key<AsyncEventType> EVENT = Value.words(
                    "async_event", "event", AsyncEventType.values(), "IBV_EVENT_")
            .key("event", "The type of event.")
            .anyOf();
    private static final Value<String> CAUSE = Values.CAUSE.or(NONE, NONE);
    private static final Key<String> TERMINATE_SENT = CAUSE.key(
                    "terminate_sent", "The cause that the QP sent, such as 1/1/01, or none.")
            .anyOf();
    private static final Key<String> TERMINATE_RECEIVED = CAUSE.key(
                    "terminate_received", "The cause that the QP got, such as 1/1/01, or none.")
            .anyOf();
    private static final List<Key<Contents>> STORED = List.of(DATA, HEX, PATTERN, ZEROS);

    private ExpectSteps() {}

    static List<StepKind> kinds() {
        return List.of(
                StepKind.expectation(
                                "expect_async",
                                "Wait for the next async event, and check it.",
                                Form.of(EVENT, QP, COUNT),
                                ExpectSteps::asyncEvent)
                        .withShorthand(EVENT),
                StepKind.expectation(
                                "expect_qp",
                                "Wait for a QP to have a state or a Terminate.",
                                Form.of(QP, STATE.anyOf(), TERMINATE_SENT, TERMINATE_RECEIVED),
                                ExpectSteps::qpState)
                        .withShorthand(STATE),
                StepKind.expectation(
                        "expect_memory",
                        "Check what a region holds now.",
                        Form.of(LOCAL.required())
                                .and(STORED.stream().map(Key::anyOf).toList()),
                        ExpectSteps::memory));
    }

    private static Step asyncEvent(Keys keys) {
        Possible.checkAsyncEvent(keys, EVENT);
        Optional<Ref<Application.Qp>> qpRef = keys.optionalRef(QP, Kind.QP);
        Expected<AsyncEvent> matcher = new Expected<AsyncEvent>(keys).field(EVENT, AsyncEvent::type);
        long count = keys.optional(COUNT).orElse(1L);
        return player -> {
            Application application = player.application();
            Optional<QueuePair> qp = qpRef.map(ref -> application.qp(ref).verbs);
            return Activity.each(
                    count,
                    () -> "an async event " + matcher,
                    () -> application.asyncEvents.take(event -> qp.isEmpty() || qp.equals(event.qp())),
                    event -> {
                        matcher.require(event, event);
                        Stream.concat(event.qp().stream(), event.cq().stream().flatMap(application::usersOf))
                                .filter(qpOfEvent -> event.type().isError())
                                .forEach(player::observedFailureOf);
                    });
        };
    }

    private static Step qpState(Keys keys) {
        Ref<Application.Qp> ref = keys.qp();
        if (Stream.of(STATE, TERMINATE_SENT, TERMINATE_RECEIVED).noneMatch(keys::has)) {
            throw keys.error("expect_qp needs one of state, terminate_sent and terminate_received");
        }
        Possible.check(keys, STATE, state -> keys.scope.mayMeanInfiniband() || state != QpState.RTR);
        // iWARP has one state for both.
        Expected<QueuePair> matcher = new Expected<QueuePair>(keys)
                .field(
                        STATE.map(state -> keys.scope.isIwarp() && state == QpState.RESET ? QpState.INIT : state),
                        QueuePair::state);
        Expected<QueuePair> settled = new Expected<>(keys);
        cause(keys, TERMINATE_SENT, QueuePair::terminateSent, matcher, settled);
        cause(keys, TERMINATE_RECEIVED, QueuePair::terminateReceived, matcher, settled);
        return player -> {
            QueuePair qp = player.application().qp(ref).verbs;
            return Activity.until(
                    () -> "its QP to have " + matcher
                            + matcher.difference(qp)
                                    .map(found -> ", but it has " + found)
                                    .orElse(""),
                    () -> {
                        settled.difference(qp).ifPresent(found -> {
                            throw new StepFailure("expected " + matcher + ", but the QP has " + found);
                        });
                        boolean matches = matcher.difference(qp).isEmpty();
                        boolean failed = qp.state() == QpState.ERR
                                || qp.terminateSent().or(qp::terminateReceived).isPresent()
                                || qp.state() == QpState.SQE;
                        if (matches && failed) {
                            player.observedFailureOf(qp);
                        }
                        return matches;
                    });
        };
    }

    /**
     * A stream has one Terminate each way, so a wrong cause is final and need not be waited out. {@code any} waits for
     * one.
     */
    private static void cause(
            Keys keys,
            Key<String> key,
            Function<QueuePair, Optional<TerminateCause>> actual,
            Expected<QueuePair> awaited,
            Expected<QueuePair> settled) {
        if (keys.has(key)) {
            List<String> allowed = keys.anyOf(key);
            Possible.check(keys, key, cause -> keys.scope.mayMeanIwarp() || cause.equals(NONE));
            Function<QueuePair, String> text =
                    qp -> actual.apply(qp).map(String::valueOf).orElse(NONE);
            awaited.anyOf(key, allowed, text);
            settled.check(
                    key,
                    allowed,
                    qp -> actual.apply(qp).map(String::valueOf).filter(cause -> !allowed.contains(cause)));
        }
    }

    private static Step memory(Keys keys) {
        References.Within<MemoryRegion> local = keys.get(LOCAL, text -> References.local(keys, text));
        if (keys.oneOf(STORED).isEmpty()) {
            throw keys.error("expect_memory needs one of data, hex, pattern and zeros");
        }
        Optional<Template> template = Template.withHoles(keys, List.of(DATA, HEX));
        if (template.isPresent()) {
            int length = template.get().length();
            return Step.instant(player -> template.get()
                    .require(
                            player,
                            References.regionHolding(player, local, length).read(local.offset(), length)));
        }
        List<Contents> contents = Payloads.anyOf(keys, STORED);
        return Step.instant(player -> {
            Optional<String> found = contents.isEmpty()
                    ? Optional.empty()
                    : Payloads.difference(contents, wanted -> {
                        MemoryRegion region = References.regionHolding(player, local, wanted.length());
                        return wanted.differenceFrom(region, local.offset());
                    });
            if (found.isPresent()) {
                throw new StepFailure("expected " + contents.get(0) + " at "
                                + local.ref().name() + "+" + local.offset() + ", but found " + found.get())
                        .ofWrongData();
            }
        });
    }
}
